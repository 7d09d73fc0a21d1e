"""Proofs in ordinary prose, checked line by line."""
