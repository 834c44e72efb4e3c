"""Options, and building games and players from names and values."""
