"""A class as an LMS gives and takes it: downloads, rosters, groups and import files."""
