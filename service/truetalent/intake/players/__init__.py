"""Lines to players: a season added up, its later part set aside, and the rest as history."""
