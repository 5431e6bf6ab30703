"""Scrabble over its rules: stored boards and matches, notation, GCG and reviews. Internal."""
