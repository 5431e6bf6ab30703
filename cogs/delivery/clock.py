"""The time."""

import discord

HOUR = 3600


def now() -> float:
    """The time in Unix seconds, by the clock that SimCord can drive."""
    return discord.utils.utcnow().timestamp()
