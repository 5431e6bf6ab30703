"""The one clock that the cogs read, so that tests can move it."""

import discord

HOUR, DAY = 3600, 86_400


def now() -> float:
    """The current time in Unix seconds, by discord.py's clock, which the SimCord simulator can move."""
    return discord.utils.utcnow().timestamp()
