"""A build from start to finish: checking the deck, writing its outputs, and keeping its manifests and orders."""
