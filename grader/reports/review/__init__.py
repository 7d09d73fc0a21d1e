"""The local page on which people mark answers."""
