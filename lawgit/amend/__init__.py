"""Amendatory instructions: read from a bill, resolved to the Code, and executed on a copy of it."""
