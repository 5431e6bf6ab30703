"""Long lists, a page at a time."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

import discord

from cogs.common.buttons import button, view_of
from cogs.common.interactions import Interaction
from cogs.common.replies import Message, defer, reply, update
from cogs.common.text import lines, small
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


class Content(NamedTuple):
    """What is on a page, apart from the means to turn it."""

    title: str
    text: str
    buttons: Sequence[discord.ui.Button[discord.ui.View]] = ()


def _is_someone_elses(interaction: Interaction) -> bool:
    """True for a press on another member's answer, or on a post, which is everyone's."""
    if interaction.message is None:
        return False
    origin = interaction.message.interaction_metadata
    return origin is None or origin.user.id != interaction.user.id


async def show_page(
    interaction: Interaction,
    content: Callable[[], Content],
    page: Page,
    total: int,
    turner: tuple[object, ...],
    *,
    private: bool = False,
    file: discord.File | None = None,
    language: str = "",
) -> None:
    """Send a page, or turn to it. `turner` is a handler's name and arguments; the page number follows them."""

    def message() -> Message:
        title, text, buttons = content()
        text = lines(f"**{title}**", text)  # not an embed, in which a phone may show a mention as its bare id
        if (pages := ceil(total / page.size)) <= 1 and not page.number:
            return Message(text, view_of(*buttons))
        name, *args = map(str, turner)
        view = view_of(
            button(tr("Previous"), name, *args, page.number - 1, disabled=page.number == 0),
            button(tr("Next"), name, *args, page.number + 1, disabled=page.number + 1 >= pages),
            *buttons,
        )
        return Message(
            lines(text, small(tr("Page {number} of {pages}", number=page.number + 1, pages=pages))), view
        )

    if interaction.message is None or file:
        await reply(interaction, message, private=private, file=file, language=language)
    elif _is_someone_elses(interaction):  # they get a copy, so that no one's page is turned under them
        await reply(interaction, message, private=True)
    else:
        await update(interaction, message, language=language)


async def defer_page(interaction: Interaction, *, private: bool) -> None:
    """Buy time to send a page, or to turn one."""
    if interaction.message is None or _is_someone_elses(interaction):
        await defer(interaction, private=private or bool(interaction.message))
    else:
        await interaction.response.defer()
