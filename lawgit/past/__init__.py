"""The law between and before the editions held, rebuilt law by law."""
