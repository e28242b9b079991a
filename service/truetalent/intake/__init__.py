"""Files and frames to players. `reading.py` runs the steps: formats, tables, lines, joins, players."""
