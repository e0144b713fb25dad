"""Layout files to a Layout."""
