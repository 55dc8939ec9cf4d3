"""Patterns that several parsers share."""

SECTION_NUMBER = r"\d+[A-Za-z]{0,4}(?:[-.]\d+[A-Za-z]{0,2}|-[A-Z])*"
