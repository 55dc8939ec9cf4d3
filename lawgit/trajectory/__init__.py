"""Text reuse between bills: where each section came from, and what became of it."""
