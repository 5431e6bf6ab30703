"""Private news about requests for words: the answer for a member who asked, and a reminder for moderators.

Each follows the answer to that person's next command or press, so it needs no ping, no DM and no public post.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands

from cogs.common.buttons import button, view_of
from cogs.common.interactions import Interaction, actor_of
from cogs.common.replies import Message, reply
from cogs.common.text import bold, lines
from cogs.delivery.permissions import REQUEST_ERRORS
from core.errors import StorageError
from core.phrases import tr, trn
from core.servers import word_requests
from core.store.database import Database
from core.store.word_requests import WordAnswer


def _answer_line(answer: WordAnswer) -> str:
    """Tell a member what the moderators decided about a word that they asked for."""
    if answer.is_allowed:
        return tr(
            "✅ You asked for {word}, and a moderator allowed it. You can play it now.",
            word=bold(answer.word),
        )
    return tr("❌ You asked for {word}, but the moderators don't allow it.", word=bold(answer.word))


def _message(answers: Sequence[WordAnswer], waiting: int) -> Message:
    """Word a member's `answers`, and for a moderator the number of words `waiting`, with a button that lists them."""
    text = lines(*map(_answer_line, answers))
    if not waiting:
        return Message(text)
    reminder = trn(
        "🙋 Members want {count} word allowed in this server.",
        "🙋 Members want {count} words allowed in this server.",
        waiting,
    )
    return Message(lines(text, reminder), view_of(button(tr("See requests"), "words", 0)))


def _may_be_followed(interaction: Interaction) -> bool:
    """True if an interaction has had its answer, so that a private message can follow. An open form does not count."""
    has_answer = interaction.response.type not in (None, discord.InteractionResponseType.modal)
    return has_answer and "is_thinking" not in interaction.extras


class RequestNews(commands.Cog):
    """Tells members what became of the words that they asked for, and moderators that some are waiting."""

    def __init__(self, db: Database) -> None:
        self._db = db

    @commands.Cog.listener()
    async def on_answered(self, interaction: Interaction) -> None:
        """After a command or press in a server, privately give its member any news. News that fails to go is kept."""
        if not interaction.guild_id or not _may_be_followed(interaction):
            return
        actor = actor_of(interaction)
        with suppress(StorageError, *REQUEST_ERRORS):
            news = await self._db.read(word_requests.news_for, actor)
            if news.answers or news.waiting:
                await reply(interaction, partial(_message, *news), private=True)
                await self._db.write(word_requests.note_told, actor, news)
