"""Photos, SVGs, PDFs and QR codes, and how they sit in a frame."""
