"""The one reader of plain text, Unicode and LaTeX: from characters to a tree of what was written."""
