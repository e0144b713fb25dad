"""Pages of cards and tokens: home sheets, a copy shop's sheets, the test sheet and the proof."""
