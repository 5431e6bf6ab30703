"""Going over a game: each turn against the best that its rack allowed."""
