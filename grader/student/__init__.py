"""The self-check that a handout runs."""
