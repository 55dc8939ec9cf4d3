"""Who wrote an opinion: read and split, remove the leaks, train, evaluate, attribute."""
