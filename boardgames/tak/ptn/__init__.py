"""Portable Tak Notation, as people and programs write it."""
