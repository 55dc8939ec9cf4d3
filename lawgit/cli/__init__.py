"""Argument parsing only: one module for each group of commands."""
