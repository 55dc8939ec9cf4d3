"""The indexes of editions, words and bills' sections."""
