"""Notebooks, modules, folders and LMS archives, read into submissions."""
