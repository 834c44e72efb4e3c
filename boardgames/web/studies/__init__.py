"""The analysis board: copies of games, with branches, comments, reviews and practice."""
