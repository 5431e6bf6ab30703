"""Panels: the private messages in which a member plays a match or the daily puzzle. Each press rewrites the message."""

import random
from collections.abc import Awaitable, Callable, Hashable, Sequence
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache
from discord import ui

from cogs.common.buttons import FIELD_LIMIT, form
from cogs.common.interactions import Interaction
from cogs.common.layouts import is_laid_out
from cogs.common.replies import Message, defer, drawn, explanation, log_refusal, update
from cogs.common.text import bold
from core.errors import WordplayError
from core.phrases import tr
from core.pictures.canvas import Picture
from core.rules.tiles import BLANK, TileSet

ORDERS_KEPT = 5000


class Screen(NamedTuple):
    """What a player's private panel shows: functions that make its text and buttons, and its picture if it has one.

    They are called only as it is sent, so that they use that member's language.
    """

    message: Callable[[], Message]
    picture: Callable[[], Picture] | None = None


def is_from_a_panel(interaction: Interaction) -> bool:
    """True if an interaction is a press on a private message, or a form that was opened from one.

    The laid-out menu of /play does not count, since it cannot be turned into a panel.
    """
    message = interaction.message
    return bool(message and message.flags.ephemeral) and not is_laid_out(message)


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


def warning(error: Exception | None) -> str:
    """A refusal as a line that begins with ⚠️, for a panel or a form; or "" if there is none."""
    return f"⚠️ {explanation(error)}" if error else ""


async def refusal_of(check: Awaitable[object]) -> WordplayError | None:
    """Await a check, such as whether a word can be played, and return its error, or None if it passes."""
    try:
        await check
    except WordplayError as error:
        return error
    return None


def refusal_notice(interaction: Interaction, error: Exception) -> Callable[[], str]:
    """Log a refusal, and return a function that words it as a warning line for the player's private panel."""
    log_refusal(interaction, error)
    return partial(warning, error)


def rack_text(rack: str, tileset: TileSet) -> str:
    """A rack as spaced capitals, with ? for a blank: `A E I N R T ?`."""
    return " ".join(map(tileset.show, rack))


def your_tiles(rack: str, tileset: TileSet) -> str:
    """The line "Your tiles: …", for a player who cannot see the picture of their rack. Empty if the rack is."""
    return tr("Your tiles: {tiles}", tiles=bold(rack_text(rack, tileset))) if rack else ""


def word_form(reminder: str, last_typed: str, name: str, *args: object) -> ui.Modal:
    """The form that asks for a word, with `last_typed` filled in. Its text goes to the handler `name`, after `args`.

    On a phone a form hides the board, so `reminder` is shown above the field: the rack, and whatever else may help.
    """
    field = ui.TextInput[ui.Modal](
        custom_id="text", max_length=FIELD_LIMIT, default=last_typed[:FIELD_LIMIT] or None
    )
    how = tr(
        "Type the whole word, with any letters from the board. For a blank (?), type the letter you want."
    )
    asked = ui.Label[ui.Modal](text=tr("Your word"), description=how, component=field)
    return form(tr("Play a word"), [ui.TextDisplay(reminder), asked], name, *args)


def exchange_form(rack: str, tileset: TileSet, name: str, *args: object) -> ui.Modal:
    """The form in which a player ticks the tiles to exchange. The handler `name` gets `args`, then what was ticked.

    `ticked_tiles` reads that. A rack has at most nine tiles, and Discord allows ten boxes.
    """
    boxes = ui.CheckboxGroup[ui.Modal](custom_id="tiles", min_values=1, max_values=len(rack))
    for at, tile in enumerate(rack):
        # The place makes the values of two like tiles differ, as Discord requires.
        boxes.add_option(label=tr("? (blank)") if tile == BLANK else tileset.show(tile), value=f"{at}{tile}")
    cost = tr("You get new tiles for these, and your turn ends.")
    asked = ui.Label[ui.Modal](text=tr("Tick the tiles to put back"), description=cost, component=boxes)
    return form(tr("Exchange tiles"), [asked], name, *args)


def ticked_tiles(values: Sequence[str]) -> str:
    """The tiles that were ticked in an `exchange_form`, from the `values` of its boxes."""
    return "".join(value[1:] for value in values)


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
