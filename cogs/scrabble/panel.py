"""The private panel in which a turn or a puzzle is played. It is one message, which each press rewrites."""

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
    """What a panel shows. Both parts are made only as it is sent, in its member's language."""

    message: Callable[[], Message]
    picture: Callable[[], Picture] | None = None


def is_from_a_panel(interaction: Interaction) -> bool:
    """True for a press on a private message, or for a form that was opened from one."""
    return bool(interaction.message and interaction.message.flags.ephemeral)


async def open_panel(interaction: Interaction) -> None:
    """Buy time to rewrite the panel that was pressed, or else to send a new one."""
    if is_from_a_panel(interaction) and not interaction.response.is_done():
        await interaction.response.defer()
    await defer(interaction, private=True)


async def draw_panel(interaction: Interaction, screen: Screen) -> None:
    """Show a screen, in place of whatever the panel had."""
    await open_panel(interaction)
    await update(
        interaction, screen.message, file=screen.picture and drawn(screen.picture), keeps_files=False
    )


def refusal_notice(interaction: Interaction, error: Exception) -> Callable[[], str]:
    """Turn a request down with a line in the panel, in place of a message of its own."""
    log_refusal(interaction, error)
    return lambda: f"⚠️ {explanation(error)}"


def rack_text(rack: str, tileset: TileSet) -> str:
    """A E I N R T ?."""
    return " ".join(map(tileset.show, rack))


def your_tiles(rack: str, tileset: TileSet) -> str:
    """The rack as text, which is there even where pictures are not."""
    return tr("Your tiles: {tiles}", tiles=bold(rack_text(rack, tileset))) if rack else ""


def word_form(rack: str, tileset: TileSet, last_typed: str, name: str, *args: object) -> discord.ui.Modal:
    """The form that asks for a word. It hides the panel on a phone, so it repeats the rack."""
    label = tr("Your tiles: {tiles}", tiles=rack_text(rack, tileset))
    how = tr("Type the whole word, with any letters from the board. For a blank, type its letter.")
    return form(tr("Play a word"), label, how, name, *args, filled_in=last_typed)


class RackOrders:
    """How each player last shuffled their tiles. A restart forgets it, which costs only a tap."""

    def __init__(self) -> None:
        self._orders = LRUCache[Hashable, str](ORDERS_KEPT)

    def arranged(self, whose: Hashable, rack: str) -> str:
        """A rack as it was last shuffled, or as it is given if its tiles have changed since."""
        order = self._orders.get(whose, "")
        return order if sorted(order) == sorted(rack) else rack

    def shuffle(self, whose: Hashable, rack: str) -> None:
        """Put a rack in another order, if it has one."""
        before = order = self.arranged(whose, rack)
        while order == before and len(set(rack)) > 1:
            order = "".join(random.sample(rack, len(rack)))
        self._orders[whose] = order
