"""Turns a deck into Drawings: fonts, text, pictures, card faces and sheets."""
