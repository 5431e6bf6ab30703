"""The coach, which goes over a game a turn at a time."""
