"""Stand-ins for Discord and for a player, which the tests and the tools share. Internal."""
