"""Carrying out one amendatory instruction on one section."""
