"""What a shop is to print, and the order for it. The `press` and `images` outputs write it."""
