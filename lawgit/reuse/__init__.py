"""Probabilistic Text Reuse: the repeated ideas and form-letter campaigns in a set of texts."""
