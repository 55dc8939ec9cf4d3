"""One module per source format, each yielding the model."""
