"""The buttons that lead into the lobby, wherever they are shown."""

import discord

from cogs.common.buttons import Button, button
from core.phrases import tr


def setup_button() -> Button:
    """Opens the form of /setup."""
    return button(tr("Set up"), "setup", style=discord.ButtonStyle.success)


def play_button() -> Button:
    """Shows the menu of /play."""
    return button(tr("Play"), "play", style=discord.ButtonStyle.primary)


def daily_button() -> Button:
    """Shows today's puzzle."""
    return button(tr("Daily puzzle"), "play-game", "daily")


def table_button() -> Button:
    """Shows the week's stars."""
    return button(tr("Table"), "table", 0)
