"""Measures of the law: its size, complexity, and the shape of its citations."""
