"""The buttons that several messages share: Set up, Play, Table and Join."""

from collections.abc import Iterable

import discord

from cogs.common.buttons import Button, button
from cogs.lobby.offers import Offer, OpenLobby, PrivateOffer
from core.phrases import spoken, tr


def setup_button() -> Button:
    """Make the Set up button, which opens the form of /setup."""
    return button(tr("Set up"), "setup", style=discord.ButtonStyle.success)


def play_buttons(offers: Iterable[Offer | PrivateOffer]) -> list[Button]:
    """Make the Play button, which shows the menu of /play, and a shortcut for some of the games in `offers`.

    A game gets one if it is played privately and is marked `is_on_the_hub`, as the daily puzzle is.
    """
    own = [each for each in offers if isinstance(each, PrivateOffer) and each.is_on_the_hub]
    return [
        button(tr("Play"), "play", style=discord.ButtonStyle.primary),
        *(button(spoken(each.label), "play-game", each.name) for each in own),
    ]


def table_button() -> Button:
    """Make the Table button, which shows the week's ranking by stars."""
    return button(tr("Table"), "table", 0)


def join_button(label: str, lobby: OpenLobby) -> Button:
    """A button that seats whoever presses it in a lobby, from outside that lobby's own message."""
    return button(label, "join-lobby", lobby.game, lobby.game_id, style=discord.ButtonStyle.success)
