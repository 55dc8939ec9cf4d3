"""The only code that knows git or SQLite."""
