"""The answers that the /board commands share: the board with its totals, and the question before erasing a game."""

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
    """A view with the Review button, or None if no turn on the sheet has a known rack to review."""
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
    """Answer with `text`, the players' totals, and a picture of the board unless `with_board` is False.

    Once the game is over, there is a Review button too if any rack is known.
    """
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
    """Map each name on a score sheet to plain text: a mention to the member's display name, and others to themselves.

    A member whose name cannot be found is given as their id.
    """
    members = {user_id: name for name in sheet.totals if (user_id := mentioned_id(name))}
    known = await names.of(guild_id, members)
    called = {
        name: known[user_id].shown if user_id in known else str(user_id) for user_id, name in members.items()
    }
    return {name: called.get(name, name) for name in sheet.totals}


async def ask_before_erasing(
    interaction: Interaction, *button: str, file: discord.File | None = None
) -> None:
    """Ask privately whether to erase the game on this channel's board.

    `button` is the name and arguments of the handler that Erase it calls, and `file` is attached to the question.
    """
    question = Phrase(
        "This will erase the game on the board, and you can't undo it. To keep a copy, run `/board "
        "export` first."
    )
    await reply(interaction, confirmation(question, Phrase("Erase it"), *button), private=True, file=file)


async def close_question(interaction: Interaction, agreed: str) -> None:
    """Replace the question about erasing a game with a line that says it is done, if a member has answered it.

    `agreed` is the fingerprint of the game that they agreed to erase, or "" if they were not asked.
    """
    if agreed:
        await update(interaction, Phrase("The old game is erased."))
