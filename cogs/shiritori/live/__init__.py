"""Games under way. A word goes from the listener to its channel's inbox, the referee and the announcer."""
