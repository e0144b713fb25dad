"""A deck file to a Deck."""
