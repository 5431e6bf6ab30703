"""Laid-out messages, in which a button can stand beside a line of text. Discord calls them Components V2.

Such a message has no ordinary content: its text is among its components. It can never be edited back into an ordinary
one.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import discord
from discord import ui

MOST_COMPONENTS = 40  # in one message; a row or a section counts, and so does each thing in it
ROW_LENGTH = 5
Part = ui.Item[Any]


def is_laid_out(message: discord.Message | None) -> bool:
    """True for a Components V2 message, whose text is among its components."""
    return bool(message and message.flags.components_v2)


def rows_of(buttons: Sequence[Part]) -> Iterator[Part]:
    """Yield the rows that hold these buttons in a laid-out message, five to a row."""
    for start in range(0, len(buttons), ROW_LENGTH):
        yield ui.ActionRow(*buttons[start : start + ROW_LENGTH])


def beside(text: str, button: Part) -> Part:
    """Make a section of a laid-out message: some text, with a button at its right."""
    return ui.Section(text, accessory=button)


def size_of(parts: Sequence[Part]) -> int:
    """How many of a laid-out message's MOST_COMPONENTS these texts, rows and sections use up."""
    return layout_of(parts).total_children_count


def layout_of(parts: Sequence[Part]) -> ui.LayoutView:
    """Make a laid-out message of these texts, rows and sections, from top to bottom."""
    layout = ui.LayoutView(timeout=None)
    for part in parts:
        layout.add_item(part)
    layout.stop()  # or discord.py would keep it in memory, waiting for presses
    return layout


def as_layout(text: str, view: ui.View | None) -> ui.LayoutView:
    """Convert an ordinary message's text and buttons to a layout, so that it can replace a laid-out message."""
    return layout_of([ui.TextDisplay(text), *rows_of(view.children if view else [])])
