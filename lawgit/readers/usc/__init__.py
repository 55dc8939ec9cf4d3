"""Titles of the US Code, a module for each format."""
