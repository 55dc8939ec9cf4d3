"""What the catalog records of where a text came from: its format, and which reader read it."""

# Source formats, best first.
FORMATS = ("uslm", "xml", "xhtml", "ascii", "text")
CFR_FORMATS = ANNUAL, ECFR = "annual", "ecfr"

# The revision of the readers. Raise it whenever a source would be stored differently, and teach
# `rereading.py` the corrections that change wording.
READER = 2
FIRST_READER = 1  # That of a source for which the catalog names none.
