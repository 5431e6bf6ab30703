"""The buttons that several messages share: Set up, Play, Leaderboard, Join, and the link to a game."""

from collections.abc import Iterable

import discord

from cogs.common.buttons import Button, button, link_button, view_of
from cogs.common.replies import Message
from cogs.delivery.permissions import Place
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


def leaderboard_button() -> Button:
    """Make the Leaderboard button, which shows the week's ranking by stars."""
    return button(tr("Leaderboard"), "leaderboard")


def way_to(place: Place) -> Message:
    """Word the answer that leads a member to their game in another channel, with a button that opens it."""
    text = tr("Your game is in {thread}.", thread=f"<#{place.channel_id}>")
    return Message(text, view_of(link_button(tr("Go to the game"), place.link())))


def join_button(label: str, lobby: OpenLobby) -> Button:
    """A button that seats whoever presses it in a lobby, from outside that lobby's own message."""
    return button(label, "join-lobby", lobby.game, lobby.game_id, style=discord.ButtonStyle.success)
