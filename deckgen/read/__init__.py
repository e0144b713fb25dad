"""Reads a user's files into a Deck."""
