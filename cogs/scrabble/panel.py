"""Panels: the private messages in which a member plays a match or the daily puzzle. Each press rewrites the message."""

import random
from collections.abc import Callable, Hashable
from typing import NamedTuple

import discord
from cachetools import LRUCache

from cogs.common.buttons import form
from cogs.common.interactions import Interaction
from cogs.common.replies import Message, defer, drawn, explanation, log_refusal, update
from cogs.common.text import bold
from core.phrases import tr
from core.pictures.canvas import Picture
from core.rules.tiles import TileSet

ORDERS_KEPT = 5000


class Screen(NamedTuple):
    """What a player's private panel shows: functions that make its text and buttons, and its picture if it has one.

    They are called only as it is sent, so that they use that member's language.
    """

    message: Callable[[], Message]
    picture: Callable[[], Picture] | None = None


def is_from_a_panel(interaction: Interaction) -> bool:
    """True if an interaction is a press on a private message, or a form that was opened from one."""
    return bool(interaction.message and interaction.message.flags.ephemeral)


async def open_panel(interaction: Interaction) -> None:
    """Defer an interaction, so that its answer rewrites the private message that was pressed, or else is a new one."""
    if is_from_a_panel(interaction) and not interaction.response.is_done():
        await interaction.response.defer()
    await defer(interaction, private=True)


async def draw_panel(interaction: Interaction, screen: Screen) -> None:
    """Answer with a screen, privately. If a private message was pressed, the screen replaces all that it showed."""
    await open_panel(interaction)
    await update(
        interaction, screen.message, file=screen.picture and drawn(screen.picture), keeps_files=False
    )


def refusal_notice(interaction: Interaction, error: Exception) -> Callable[[], str]:
    """Log a refusal, and return a function that words it as a warning line for the player's private panel."""
    log_refusal(interaction, error)
    return lambda: f"⚠️ {explanation(error)}"


def rack_text(rack: str, tileset: TileSet) -> str:
    """A rack as spaced capitals, with ? for a blank: `A E I N R T ?`."""
    return " ".join(map(tileset.show, rack))


def your_tiles(rack: str, tileset: TileSet) -> str:
    """The line "Your tiles: …", for a player who cannot see the picture of their rack. Empty if the rack is."""
    return tr("Your tiles: {tiles}", tiles=bold(rack_text(rack, tileset))) if rack else ""


def word_form(rack: str, tileset: TileSet, last_typed: str, name: str, *args: object) -> discord.ui.Modal:
    """The form that asks for a word, with `last_typed` filled in. Its text goes to the handler `name`, after `args`.

    On a phone a form hides the board and rack, so its label repeats the rack.
    """
    label = tr("Your tiles: {tiles}", tiles=rack_text(rack, tileset))
    how = tr("Type the whole word, with any letters from the board. For a blank, type its letter.")
    return form(tr("Play a word"), label, how, name, *args, filled_in=last_typed)


class RackOrders:
    """The order into which each player last shuffled their rack. It is kept only in memory, so a restart resets it."""

    def __init__(self) -> None:
        self._orders = LRUCache[Hashable, str](ORDERS_KEPT)

    def arranged(self, whose: Hashable, rack: str) -> str:
        """A rack in the order last shuffled under the key `whose`, or as given if its tiles have changed since."""
        order = self._orders.get(whose, "")
        return order if sorted(order) == sorted(rack) else rack

    def shuffle(self, whose: Hashable, rack: str) -> None:
        """Remember a new random order for a rack under the key `whose`. It differs from the last, if any order can."""
        before = order = self.arranged(whose, rack)
        while order == before and len(set(rack)) > 1:
            order = "".join(random.sample(rack, len(rack)))
        self._orders[whose] = order
