"""Photos, SVGs and QR codes, and how they sit in a frame."""
