"""The data that passes between the stages: a Deck, its Layouts and settings, and the Drawings made of it."""
