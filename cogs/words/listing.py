"""/words list, and the buttons with which members ask for a word to be allowed and moderators answer."""

from collections.abc import Iterator, Sequence

import discord
from discord.ext import commands

from cogs.common.buttons import Button, button, on_press
from cogs.common.declare import command
from cogs.common.interactions import Interaction, actor_of
from cogs.common.pages import Content, Page, show_page
from cogs.common.replies import reply
from cogs.common.text import bold, lines, member, plain, small
from cogs.lobby.game_module import Games
from core.phrases import Phrase, tr
from core.rules.languages import ENGLISH
from core.servers import word_requests
from core.servers.words import ServerWords
from core.store import server_words
from core.store.database import Database
from core.store.server_words import ServerWord
from core.store.word_requests import WordRequest, note_shown, waiting

WORDS_PAGE = 15
REQUESTS_SHOWN = 4  # each has a row of buttons, and the fifth row turns the page
LABEL_LETTERS = 30


def _in_language(word: str, code: str) -> str:
    """A word followed by its language's code in brackets, unless that is English."""
    return word if code == ENGLISH.code else f"{word} ({code})"


def _row(own: ServerWord) -> str:
    """One line of /words list: an allowed word with a tick, or a blocked one behind a spoiler."""
    return _in_language(f"✅ {plain(own.word)}" if own.allowed else f"🚫 ||{plain(own.word)}||", own.language)


def _request_lines(requests: Sequence[WordRequest]) -> Iterator[str]:
    """Yield a line for each of the first few words that members have asked for, and then a count of the rest."""
    for each in requests[:REQUESTS_SHOWN]:
        word = _in_language(bold(each.word), each.language)
        asked = tr("{player} asks for {word}", player=member(each.user_id), word=word)
        yield f"🙋 {asked} (+{each.askers - 1})" if each.askers > 1 else f"🙋 {asked}"
    if len(requests) > REQUESTS_SHOWN:
        yield small(tr("{count} more", count=len(requests) - REQUESTS_SHOWN))


def _request_buttons(requests: Sequence[WordRequest]) -> Iterator[Button]:
    """Yield a row of Allow and Refuse buttons for each of the first few words that members have asked for."""
    for row, each in enumerate(requests[:REQUESTS_SHOWN], 1):
        word = each.word[:LABEL_LETTERS]
        about = ("answer-request", each.language, word_requests.handle_of(each.word))
        yield button(tr("Allow {word}", word=word), *about, True, row=row, style=discord.ButtonStyle.success)
        yield button(tr("Refuse {word}", word=word), *about, False, row=row)


class WordListing(commands.Cog):
    """/words list, which shows a server's allowed and blocked words, and the buttons for members' requests."""

    def __init__(self, db: Database, words: ServerWords, games: Games) -> None:
        self._db, self._words, self._games = db, words, games

    @command(name="list")
    async def list_words(self, interaction: Interaction) -> None:
        """See this server's allowed and blocked words, and members' requests."""
        await self._show(interaction, 0)

    @on_press("words")
    async def show_words(self, interaction: Interaction, number: int) -> None:
        """Turn /words list to page `number`, counting from 0."""
        await self._show(interaction, number)

    async def _show(self, interaction: Interaction, number: int, news: str = "") -> None:
        """Privately show page `number` of a server's allowed and blocked words, under any line of `news`.

        On the first page, a moderator also gets the waiting requests, with buttons to answer them.
        """
        actor = actor_of(interaction)
        own = await self._db.read(server_words.words, actor.guild_id)
        page = Page.of(number, WORDS_PAGE, len(own))
        requests = (
            await self._db.read(waiting, actor.guild_id) if actor.is_moderator and not page.number else []
        )

        def content() -> Content:
            rows = lines(*_request_lines(requests), *map(_row, own[page.rows.start : page.rows.stop]))
            text = lines(
                small(news),
                rows or tr("No words are allowed or blocked yet. A moderator can add one with /words allow."),
            )
            return Content(tr("This server's words"), text, list(_request_buttons(requests)))

        await show_page(interaction, content, page, len(own), ("words",), private=True)
        if requests:
            await self._db.write(note_shown, actor.guild_id, actor.at)

    @on_press("ask-for-word")
    async def ask(self, interaction: Interaction, code: str, typed: str) -> None:
        """Store a member's request that moderators allow the `typed` word in the language `code`, and confirm it."""
        word = await self._db.write(word_requests.ask, self._words, actor_of(interaction), code, typed)
        asked = Phrase(
            "I'll ask the moderators to allow {word}. Once they answer, I'll tell you when you next use a command "
            "or a button.",
            word=bold(word),
        )
        await reply(interaction, asked, private=True)

    @on_press("answer-request")
    async def answer(self, interaction: Interaction, code: str, handle: str, allowed: bool) -> None:
        """Handle a moderator's Allow or Refuse on a requested word, and show the requests that are left.

        `code` is the word's language, and `handle` the word itself, or a digest if it is too long for a button's id.
        If an allowed word had ended a game, the moderator is also offered it back.
        """
        actor = actor_of(interaction)
        word = await self._db.read(word_requests.word_behind, actor.guild_id, handle)
        was_waiting = await self._db.write(word_requests.answer, self._words, actor, code, word, allowed)
        if not was_waiting:
            news = Phrase("The request for {word} has already been answered or removed.", word=bold(word))
        elif allowed:
            news = Phrase("Allowed in this server: {words}.", words=bold(word))
        else:
            news = Phrase("You said no to {word}.", word=bold(word))
        await self._show(interaction, 0, news)
        if was_waiting and allowed:
            for offer in await self._db.read(self._games.offers_to_undo, actor, code, [word]):
                await reply(interaction, offer, private=True)
