"""Runs student code in a confined child of a warm server, and brings back plain data."""
