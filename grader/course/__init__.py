"""The files that an instructor writes: config.yaml, assignment.yaml and key.py."""
