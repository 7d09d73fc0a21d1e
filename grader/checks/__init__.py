"""One module for each kind of question: read the answer, then judge it."""
