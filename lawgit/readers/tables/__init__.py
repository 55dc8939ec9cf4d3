"""Reference tables: where laws went in the Code, and what they are called."""
