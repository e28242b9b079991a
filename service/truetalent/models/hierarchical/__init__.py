"""The default method: `population` says what league it is, and `filter` learns it and predicts."""
