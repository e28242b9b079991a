"""Several files to one set of lines, each in its season and under its man."""
