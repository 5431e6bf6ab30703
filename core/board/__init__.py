"""Scrabble tools over the board rules: notation, move search, leaves and GCG. Internal."""
