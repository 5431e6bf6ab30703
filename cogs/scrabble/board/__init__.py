"""/board: a score sheet for a game that is played elsewhere."""
