"""Rows for people and for programs: terminal, TSV, CSV, JSON, plots and pages."""
