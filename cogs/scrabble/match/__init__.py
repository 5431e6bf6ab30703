"""/match: a whole game of tiles."""
