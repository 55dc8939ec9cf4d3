"""The repository itself: its catalog, commits and refs."""
