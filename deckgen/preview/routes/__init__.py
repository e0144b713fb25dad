"""What the page can fetch and change. No request ever names a path."""
