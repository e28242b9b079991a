"""A table to checked lines, each of one man and counted once."""
