"""Sums of money: finding them, what each is for, and which became which."""
