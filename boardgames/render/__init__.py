"""Pictures, wording and terminal output that all games share."""
