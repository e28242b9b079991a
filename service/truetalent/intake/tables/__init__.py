"""A file to its one table, with each column placed."""
