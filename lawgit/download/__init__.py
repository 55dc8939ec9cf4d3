"""Downloading from the official sites."""
