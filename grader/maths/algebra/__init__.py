"""Typed terms, and all that is done with them: calculus, evaluation, comparison and printing."""
