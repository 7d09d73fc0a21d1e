"""From the text of a proof to its clauses. Nothing here knows what is true."""
