"""The methods of Jiang and Zhang (2010) and their sources, for batting averages."""
