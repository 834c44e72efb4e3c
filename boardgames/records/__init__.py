"""The record of a game, and its file formats."""
