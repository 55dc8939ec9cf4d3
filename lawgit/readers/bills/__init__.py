"""Bills, laws and their metadata."""
