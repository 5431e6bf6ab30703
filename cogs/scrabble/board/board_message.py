"""Answering with a channel's board."""

from collections.abc import Callable

import discord

from cogs.common.buttons import button, confirmation, view_of
from cogs.common.interactions import Interaction
from cogs.common.names import Names
from cogs.common.replies import Message, defer, drawn, reply, update
from cogs.common.text import lines, mentioned_id
from cogs.scrabble.text import totals
from core.phrases import Phrase, tr
from core.pictures import board_picture
from core.rules.scrabble.scoresheet import ScoreSheet
from core.rules.vocabulary import Vocabulary


def review_button(sheet: ScoreSheet) -> discord.ui.View | None:
    """Review, if a rack has been entered."""
    has_racks = any(entry.turn.rack for entry in sheet.entries)
    return view_of(button(tr("Review"), "board-review")) if has_racks else None


async def show_sheet(
    interaction: Interaction,
    sheet: ScoreSheet,
    vocabulary: Vocabulary,
    text: Callable[[], str],
    *,
    with_board: bool = True,
) -> None:
    """Answer with the totals and the board, and once the game is over with a button to review it."""
    await defer(interaction)
    picture = (
        drawn(board_picture.draw, sheet.board, sheet.last_play, vocabulary.masked) if with_board else None
    )
    await reply(
        interaction,
        lambda: Message(
            lines(text(), totals(sheet, vocabulary)), review_button(sheet) if sheet.is_counted else None
        ),
        file=picture,
    )


async def shown_names(names: Names, guild_id: int | None, sheet: ScoreSheet) -> dict[str, str]:
    """What each of a sheet's players is called, as bare text."""
    members = {user_id: name for name in sheet.totals if (user_id := mentioned_id(name))}
    known = await names.of(guild_id, members)
    called = {
        name: known[user_id].shown if user_id in known else str(user_id) for user_id, name in members.items()
    }
    return {name: called.get(name, name) for name in sheet.totals}


async def ask_before_erasing(
    interaction: Interaction, *button: str, file: discord.File | None = None
) -> None:
    """Ask privately whether the game on the board may go."""
    question = Phrase("That would erase the game on this board, for good. `/board export` saves it first.")
    await reply(interaction, confirmation(question, Phrase("Erase it"), *button), private=True, file=file)


async def close_question(interaction: Interaction) -> None:
    """Take the buttons off that question, if it was asked."""
    if interaction.message:
        await update(interaction, Phrase("Erased."))
