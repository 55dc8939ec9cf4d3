"""The reader’s pages. Each is a function from a `Visit` to a `View`."""
