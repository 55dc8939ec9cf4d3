"""Names, sections, editions and bills, and their one text form. No I/O."""
