"""Print-and-play card decks, rulebooks and boxes from a YAML file."""
