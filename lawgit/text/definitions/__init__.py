"""Finding the definitions in a section: their terms, their words and their scope."""
