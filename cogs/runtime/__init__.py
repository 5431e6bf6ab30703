"""What everything on a clock shares: whether a place can play, deadlines, and owed posts. It knows no game."""
