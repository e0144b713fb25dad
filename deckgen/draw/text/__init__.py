"""Text: fonts, shaping, line breaking and fitting."""
