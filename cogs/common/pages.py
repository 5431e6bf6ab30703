"""Long lists, a page at a time."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

import discord

from cogs.common.buttons import button, view_of
from cogs.common.interactions import Interaction
from cogs.common.layouts import is_laid_out
from cogs.common.replies import Message, defer, reply, update
from cogs.common.text import lines, small
from core.phrases import tr


class Page(NamedTuple):
    """One page of a list: its `number`, counting from 0, and the `size` of a full page in rows."""

    number: int
    size: int

    @classmethod
    def of(cls, number: int, size: int, total: int | None = None) -> "Page":
        """The page with this number, or the last page if the list, of `total` rows, no longer reaches that far."""
        return cls(number if total is None else min(number, max(total - 1, 0) // size), size)

    @property
    def rows(self) -> range:
        """The indexes in the whole list of this page's rows."""
        return range(self.number * self.size, (self.number + 1) * self.size)


class Content(NamedTuple):
    """A page's title, text and own buttons. `show_page` adds Previous and Next."""

    title: str
    text: str
    buttons: Sequence[discord.ui.Button[discord.ui.View]] = ()


def _needs_a_copy(interaction: Interaction) -> bool:
    """True for a press on a message that a page must not replace.

    That is our answer to another member's command, a post that answers no command, or the laid-out menu of /play.
    """
    if interaction.message is None:
        return False
    origin = interaction.message.interaction_metadata
    return origin is None or origin.user.id != interaction.user.id or is_laid_out(interaction.message)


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
    """Answer with one page of a list of `total` rows, with Previous and Next if it has more.

    `turner` is the name and arguments of the handler that those buttons call, with the page's number added. A press
    rewrites the member's own message, and on anyone else's gets them a private copy.
    """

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
    elif _needs_a_copy(interaction):  # they get a copy, so that no one's page is turned under them
        await reply(interaction, message, private=True)
    else:
        await update(interaction, message, language=language)


async def defer_page(interaction: Interaction, *, private: bool) -> None:
    """Acknowledge an interaction now, before slow work, so that `show_page` can answer it later.

    A command, or a press on someone else's message, shows "thinking…" for a new message. A press on the member's own
    message shows nothing, since that message will be edited.
    """
    if interaction.message is None or _needs_a_copy(interaction):
        await defer(interaction, private=private or bool(interaction.message))
    else:
        await interaction.response.defer()
