"""Tak on the command line."""
