"""The terminal edge, over the same core as the cogs. Its commands are public; its functions are internal."""
