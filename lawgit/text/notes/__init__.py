"""Amendment notes: what they say that each law did to a section, and how to take it back."""
