"""A Scrabble board in each channel."""
