"""From files to commits."""
