"""Finding the person in a photo, when it is added to a deck. A build never comes here."""
