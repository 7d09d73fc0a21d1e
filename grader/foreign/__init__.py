"""Reads assignments that were written for other graders, one module for each format, into our own."""
