"""From a tree of what was written to a typed term, under the declarations of a question."""
