"""The daily puzzle: making it, playing it, and when to post it."""
