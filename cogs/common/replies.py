"""Answering an interaction, and telling someone privately why not.

A handler passes its wording untranslated, as a `Phrase` or a function. It is translated here, into the language of
those who will see it. A handler may name its game's language, which `Voices` weighs against the server's.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from typing import NamedTuple, ParamSpec, TypeAlias

import discord
from discord import app_commands
from discord.utils import MISSING

from cogs.common.interactions import Interaction, bot_of
from cogs.common.layouts import as_layout, is_laid_out
from cogs.common.text import lines, plain, small
from cogs.delivery.messages import attachment, clipped, pinging, uploads_are_off
from cogs.delivery.posts import Drawing
from core.errors import StorageError, WordplayError
from core.phrases import Phrase, speaking, spoken, tr
from core.pictures.canvas import Picture

P = ParamSpec("P")
log = logging.getLogger(__name__)
_OUT_OF_DATE = app_commands.CommandNotFound | app_commands.CommandSignatureMismatch


class Message(NamedTuple):
    """Text, and the buttons under it."""

    text: str
    view: discord.ui.View | None = None


Wording: TypeAlias = Phrase | Callable[[], str | Message]


class FormattedError(WordplayError):
    """A WordplayError whose text is already Markdown, as for a link, and so is shown without escaping."""


def drawn(draw: Callable[P, Picture], *args: P.args, **kwargs: P.kwargs) -> Drawing:
    """Wrap `draw(*args, **kwargs)` as a picture to attach, which is drawn in a thread when its message is sent."""

    async def file() -> discord.File:
        return attachment("wordplay.png", *await asyncio.to_thread(draw, *args, **kwargs))

    return file


async def defer(interaction: Interaction, *, private: bool = False) -> None:
    """Show "thinking…" before slow work, since Discord waits three seconds for an answer. Once answered, do nothing."""
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=private, thinking=True)
        interaction.extras.update(is_thinking=True, is_private=private)


async def _send(
    interaction: Interaction,
    send: Callable[[Message, list[discord.File]], Awaitable[object]],
    wording: Wording,
    attached: discord.File | Drawing | None,
    private: bool,
    language: str,
    pings: Collection[int] = (),
) -> None:
    """Build the answer to an interaction in its readers' language, and pass it to `send` with any file.

    Mentions become plain names, except those of the users in `pings`. If the server takes no uploads, it is sent again
    without the file.
    """
    bot = bot_of(interaction)
    with speaking(bot.voices.answering(interaction, private, language)):
        worded = wording() if callable(wording) else spoken(wording)
        text, view = Message(worded) if isinstance(worded, str) else worded
        file = await attached() if callable(attached) else attached
        if isinstance(file, str):
            text, file = lines(text, file), None
        text = await bot.names.spelled_out(interaction.guild_id, text, pings)
        try:
            await send(Message(clipped(text), view), [file] if file else [])
        except discord.HTTPException as error:
            if file is None or not uploads_are_off(error):
                raise
            text = lines(text, small(tr("This server has uploads turned off, so I can't attach the file.")))
            await send(Message(clipped(text), view), [])


async def update(
    interaction: Interaction,
    wording: Wording,
    *,
    file: discord.File | Drawing | None = None,
    language: str = "",
    keeps_files: bool = True,
) -> None:
    """Rewrite our answer to an interaction, or the message whose button was pressed.

    A `file` replaces the message's files. With none, they stay unless `keeps_files` is False. A laid-out message,
    such as the menu of /play, can be given only text and buttons.
    """
    has_its_own_answer = "is_private" in interaction.extras

    async def edit(message: Message, files: list[discord.File]) -> None:
        is_done = interaction.response.is_done()
        method = interaction.edit_original_response if is_done else interaction.response.edit_message
        if is_laid_out(interaction.message) and not has_its_own_answer:
            await method(view=as_layout(*message))
        else:
            attachments = MISSING if keeps_files and not file else files
            await method(content=message.text, view=message.view, attachments=attachments)

    if file and not interaction.response.is_done():
        await interaction.response.defer()
    private = interaction.extras.get(
        "is_private", interaction.message and interaction.message.flags.ephemeral
    )
    await _send(interaction, edit, wording, file, bool(private), language)
    interaction.extras.pop("is_thinking", None)


async def conclude(interaction: Interaction, wording: Wording) -> None:
    """Rewrite the message whose button was pressed with some last words, removing its buttons and picture."""
    await update(interaction, wording, keeps_files=False)


async def reply(
    interaction: Interaction,
    wording: Wording,
    *,
    private: bool = False,
    file: discord.File | Drawing | None = None,
    pings: Collection[int] = (),
    language: str = "",
) -> None:
    """Answer an interaction with a message, even if it was deferred or answered before.

    Only the users in `pings` are notified. `language` is the code of a game's language, which a public answer is in
    unless the server has chosen one.
    """

    async def send(message: Message, files: list[discord.File]) -> None:
        method = (
            interaction.followup.send if interaction.response.is_done() else interaction.response.send_message
        )
        await method(
            message.text,
            ephemeral=private,
            files=files or MISSING,
            view=message.view or MISSING,
            allowed_mentions=pinging(*pings),
        )

    if file:
        await defer(interaction, private=private)
    if "is_thinking" in interaction.extras:
        await update(interaction, wording, file=file, language=language)
    else:
        await _send(interaction, send, wording, file, private, language, pings)


async def show_form(interaction: Interaction, make: Callable[[], discord.ui.Modal]) -> None:
    """Answer with a form, which only the one who asked will see."""
    with speaking(bot_of(interaction).voices.answering(interaction, is_private=True)):
        await interaction.response.send_modal(make())


async def show_layout(interaction: Interaction, make: Callable[[], discord.ui.LayoutView]) -> None:
    """Answer privately with a laid-out message, in which buttons can stand beside lines of text."""
    with speaking(bot_of(interaction).voices.answering(interaction, is_private=True)):
        await interaction.response.send_message(view=make(), ephemeral=True)


def explanation(error: Exception) -> str:
    """What to tell a member about an error, as Markdown: a WordplayError's own text, or else a general line."""
    if isinstance(error, FormattedError):
        return spoken(error.phrase)
    if isinstance(error, WordplayError):
        return plain(spoken(error.phrase))
    if isinstance(error, _OUT_OF_DATE):
        return tr("That command has changed. Reload Discord, and try again.")
    if isinstance(error, discord.HTTPException):
        return tr("Discord wouldn't show my answer. It may still have worked, so check before you try again.")
    return tr("Something went wrong on my side. Try again. If it keeps happening, tell the bot's owner.")


def log_refusal(interaction: Interaction, cause: BaseException) -> None:
    """Log, at debug level, an interaction's id and the type of the error that refused it, but none of its text."""
    log.debug("Refused interaction %d: %s", interaction.id, type(cause).__name__)


async def refuse(interaction: Interaction, error: Exception) -> None:
    """Tell whoever sent an interaction, privately, why it failed. An error that is not theirs is also logged.

    If the reason names a command to use next, such as /play, a button under it runs that.
    """
    cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error

    def message() -> Message:
        text = explanation(cause)
        return Message(text, bot_of(interaction).next_steps.under(text, interaction))

    log_refusal(interaction, cause)
    if isinstance(cause, StorageError | discord.HTTPException):
        log.warning("Could not answer a command: %s", cause)
    elif not isinstance(cause, WordplayError | _OUT_OF_DATE):
        log.error("A command failed", exc_info=cause)
    with suppress(discord.HTTPException):  # the interaction may have expired
        # A follow-up would take the place of a public "thinking…", and be public too. So that is ended first.
        if is_thinking_aloud := "is_thinking" in interaction.extras and not interaction.extras["is_private"]:
            await update(interaction, Phrase("That didn't work."))
        await reply(interaction, message, private=True)
        if is_thinking_aloud:
            await interaction.delete_original_response()
