"""What a press needs of a PDF: CMYK, an ink limit and no transparency."""
