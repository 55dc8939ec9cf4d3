"""Amendatory language: from the sections of a bill to its instructions."""
