"""Definitions in a code: where each holds, and what it refers to."""
