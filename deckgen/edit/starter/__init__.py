"""`deckgen new`: a deck to edit, which builds as it stands."""
