"""Answering an interaction, and telling someone privately why not."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto
from typing import ParamSpec

import discord
from discord import app_commands

from cogs.common.interactions import Interaction
from cogs.common.text import lines, plain, small
from cogs.common.voices import speak_privately
from cogs.delivery.messages import attachment, clipped, pinging, uploads_are_off
from core.errors import StorageError, WordplayError
from core.phrases import spoken, tr
from core.pictures.canvas import Picture

P = ParamSpec("P")
log = logging.getLogger(__name__)


async def drawn(draw: Callable[P, Picture], *args: P.args, **kwargs: P.kwargs) -> discord.File:
    """Draw a picture away from the event loop."""
    return attachment("wordplay.png", *await asyncio.to_thread(draw, *args, **kwargs))


class FormattedError(WordplayError):
    """A refusal whose text is ours and already Markdown, as for a link."""


class _Thinking(Enum):
    """Who can see that we have deferred an answer."""

    ALOUD = auto()
    PRIVATELY = auto()


async def defer(interaction: Interaction, *, private: bool = False) -> None:
    """Buy time for something slow: Discord waits three seconds, uploads included."""
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=private, thinking=True)
        interaction.extras["thinking"] = _Thinking.PRIVATELY if private else _Thinking.ALOUD


async def _with_or_without(
    send: Callable[[str, list[discord.File]], Awaitable[object]], text: str, file: discord.File | None
) -> None:
    """Send a message, without its file if the server takes none."""
    try:
        await send(clipped(text), [file] if file else [])
    except discord.HTTPException as error:
        if file is None or not uploads_are_off(error):
            raise
        await send(
            clipped(
                lines(text, small(tr("This server has uploads turned off, so I can't attach the file.")))
            ),
            [],
        )


async def update(
    interaction: Interaction,
    text: str,
    *,
    view: discord.ui.View | None = None,
    file: discord.File | None = None,
) -> None:
    """Rewrite our answer, or the message whose button was pressed. A file takes the place of any other."""

    async def edit(content: str, files: list[discord.File]) -> None:
        attachments = files if file else discord.utils.MISSING
        if interaction.response.is_done():
            await interaction.edit_original_response(content=content, view=view, attachments=attachments)
        else:
            await interaction.response.edit_message(content=content, view=view, attachments=attachments)

    if file and not interaction.response.is_done():
        await interaction.response.defer()
    await _with_or_without(edit, text, file)
    interaction.extras.pop("thinking", None)


async def conclude(interaction: Interaction, text: str) -> None:
    """Put a last line in place of a private message, with its buttons and picture."""
    await interaction.response.edit_message(content=text, view=None, attachments=[])


async def reply(
    interaction: Interaction,
    text: str,
    *,
    private: bool = False,
    view: discord.ui.View | None = None,
    file: discord.File | None = None,
    ping: int | None = None,
) -> None:
    """Answer, whether or not the interaction was deferred or has been answered before."""

    async def send(content: str, files: list[discord.File]) -> None:
        method = (
            interaction.followup.send if interaction.response.is_done() else interaction.response.send_message
        )
        await method(
            content,
            ephemeral=private,
            files=files or discord.utils.MISSING,
            view=view or discord.utils.MISSING,
            allowed_mentions=pinging(ping),
        )

    if file:
        await defer(interaction, private=private)
    if "thinking" in interaction.extras:
        await update(interaction, text, view=view, file=file)
    else:
        await _with_or_without(send, text, file)


def explanation(error: Exception) -> str:
    """What to tell someone of an error, as Markdown. A fault of ours is logged too."""
    if isinstance(error, StorageError):
        log.warning("%s", error)
    if isinstance(error, FormattedError):
        return spoken(error.phrase)
    if isinstance(error, WordplayError):
        return plain(spoken(error.phrase))
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        return tr("That command has changed. Reload Discord, and try again.")
    if isinstance(error, discord.HTTPException):
        log.warning("Discord refused a request: %s", error)
        return tr("Discord refused my answer. What you asked for may have been done all the same.")
    log.error("A command failed", exc_info=error)
    return tr("Something went wrong on my side. The bot's owner will find the details in its log.")


async def refuse(interaction: Interaction, error: Exception) -> None:
    """Name the cause of an error, to the one who asked."""
    speak_privately(interaction)
    text = explanation(error.original if isinstance(error, app_commands.CommandInvokeError) else error)
    with suppress(discord.HTTPException):  # the interaction may have expired
        # A follow-up would take the place of a public "thinking…", and be public too. So that is ended first.
        if thinking_aloud := interaction.extras.get("thinking") is _Thinking.ALOUD:
            await update(interaction, tr("That didn't work."))
        await reply(interaction, text, private=True)
        if thinking_aloud:
            await interaction.delete_original_response()
