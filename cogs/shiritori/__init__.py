"""Shiritori in a channel. A word goes from the desk to its channel's inbox, the referee, the announcer and out."""
