"""Layouts drawn with their values: cards, tokens, box panels and covers."""
