"""Pages of cards and tokens: home sheets, the test sheet and the proof."""
