"""Spider's solver: a beam search for each row of the stock."""
