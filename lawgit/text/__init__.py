"""What needs no repository: tokens, pairing, redlines, citations, and edits to a section."""
