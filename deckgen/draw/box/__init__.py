"""Tuck boxes: their size, their flat net, their art, and the sheets they are cut from."""
