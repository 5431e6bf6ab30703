"""Answering an interaction, and telling someone privately why not."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, ParamSpec

import discord
from discord import app_commands

from cogs.common.interactions import Interaction
from cogs.common.text import plain
from cogs.delivery.messages import attachment, clipped
from core.errors import StorageError, WordplayError
from core.phrases import spoken, tr
from core.pictures.canvas import Picture

P = ParamSpec("P")
log = logging.getLogger(__name__)


async def drawn(draw: Callable[P, Picture], *args: P.args, **kwargs: P.kwargs) -> discord.File:
    """Draw a picture away from the event loop."""
    return attachment("wordplay.png", *await asyncio.to_thread(draw, *args, **kwargs))


async def defer(interaction: Interaction, *, private: bool = False) -> None:
    """Buy time for something slow."""
    if not interaction.response.is_done():
        interaction.extras["thinking_aloud"] = not private
        await interaction.response.defer(ephemeral=private, thinking=True)


async def reply(interaction: Interaction, text: str = "", *, private: bool = False, **parts: Any) -> None:
    """Answer, whether or not the interaction was deferred."""
    parts = {name: part for name, part in (parts | {"content": clipped(text)}).items() if part}
    send = interaction.followup.send if interaction.response.is_done() else interaction.response.send_message
    await send(ephemeral=private, **parts)
    interaction.extras["thinking_aloud"] = False


def _explanation(error: Exception) -> str:
    if isinstance(error, StorageError):
        log.warning("%s", error)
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
    text = _explanation(error.original if isinstance(error, app_commands.CommandInvokeError) else error)
    with suppress(discord.HTTPException):  # the interaction may have expired
        # A follow-up would take the place of a public "thinking…", and be public too. So that is ended first.
        if thinking_aloud := interaction.extras.get("thinking_aloud"):
            await interaction.edit_original_response(content=tr("That didn't work."))
        await reply(interaction, text, private=True)
        if thinking_aloud:
            await interaction.delete_original_response()
