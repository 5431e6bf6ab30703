"""The time."""

import discord

HOUR, DAY = 3600, 86_400


def now() -> float:
    """The time in Unix seconds, by the clock that SimCord can drive."""
    return discord.utils.utcnow().timestamp()
