"""The law in forms for other tools."""
