"""The only code that reads what a user typed: editions, sections, bills, laws and Acts."""
