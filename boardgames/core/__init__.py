"""The protocol and what every game shares. Nothing here names a game."""
