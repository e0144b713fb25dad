"""A user's files to a Deck."""
