"""What is recorded and asked of a player: each side's declaration, and players as checked columns."""
