"""Typed mathematics: reading it, deciding it, and checking proofs written in it."""
