"""Which division, account and section of one bill became which of another."""
