"""Turns Drawings into files. There is one painter: every picture is a raster of our own PDF."""
