title: High Card
players: [2, 3]
kinds: [rank]
starter: {about: The highest card scores}
