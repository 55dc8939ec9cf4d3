"""`lawgit serve`: a web reader that only reads."""
