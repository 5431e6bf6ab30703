"""Long lists, a page at a time."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import discord

from cogs.common.buttons import button, view_of
from cogs.common.interactions import Interaction
from cogs.common.replies import defer, reply, update
from cogs.common.text import lines, small
from cogs.common.voices import speak_publicly
from core.phrases import tr


class Page(NamedTuple):
    """A place in a list. `number` counts from 0."""

    number: int
    size: int

    @classmethod
    def of(cls, number: int, size: int, total: int | None = None) -> "Page":
        """The page that a button asked for, or the last one if the list is now shorter."""
        return cls(number if total is None else min(number, max(total - 1, 0) // size), size)

    @property
    def rows(self) -> range:
        """The indexes on it."""
        return range(self.number * self.size, (self.number + 1) * self.size)


def _is_someone_elses(interaction: Interaction) -> bool:
    origin = interaction.message and interaction.message.interaction_metadata
    return bool(origin and origin.user.id != interaction.user.id)


def speak_for_turn(interaction: Interaction, game_language: str = "") -> None:
    """A public list is in the channel's language, and so are the pages that its owner turns to."""
    if not (interaction.message and interaction.message.flags.ephemeral) and not _is_someone_elses(
        interaction
    ):
        speak_publicly(interaction, game_language)


async def show_page(
    interaction: Interaction,
    title: str,
    text: str,
    page: Page,
    total: int,
    turner: tuple[object, ...],
    *,
    private: bool = False,
    file: discord.File | None = None,
    extras: Sequence[discord.ui.Button[discord.ui.View]] = (),
) -> None:
    """Send a page, or turn to it. `turner` is a handler's name and arguments; the page number follows them."""
    text = lines(f"**{title}**", text)  # not an embed, in which a phone may show a mention as its bare id
    pages, view = ceil(total / page.size), view_of(*extras)
    if pages > 1 or page.number:
        text = lines(text, small(tr("Page {number} of {pages}", number=page.number + 1, pages=pages)))
        name, *args = map(str, turner)
        view = view_of(
            button(tr("Previous"), name, *args, page.number - 1, disabled=page.number == 0),
            button(tr("Next"), name, *args, page.number + 1, disabled=page.number + 1 >= pages),
            *extras,
        )
    if interaction.message is None or file:
        await reply(interaction, text, private=private, view=view, file=file)
    elif _is_someone_elses(interaction):  # they get a copy, so that no one's page is turned under them
        await reply(interaction, text, private=True, view=view)
    else:
        await update(interaction, text, view=view)


async def defer_turn(interaction: Interaction) -> None:
    """Buy time to turn a page."""
    speak_for_turn(interaction)
    await (
        defer(interaction, private=True) if _is_someone_elses(interaction) else interaction.response.defer()
    )
