"""What the mailed pages and the web reader are both made of."""
