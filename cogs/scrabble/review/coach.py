"""Making the review of a game, and the buttons that turn its pages and download it."""

import re
from collections.abc import Callable
from functools import partial

import discord
from discord.ext import commands

from cogs.common.buttons import on_press
from cogs.common.declare import cooldown
from cogs.common.interactions import Interaction, actor_anywhere
from cogs.common.names import Names
from cogs.common.pages import defer_page
from cogs.common.replies import Message, drawn, reply, update
from cogs.common.text import lines, member, mentioned_id, plain
from cogs.delivery.clock import now
from cogs.delivery.messages import attachment
from cogs.scrabble.review import text
from cogs.scrabble.review.pages import ReviewPage, View
from cogs.scrabble.text import player
from core.phrases import Phrase
from core.rules.scrabble.scoresheet import ScoreSheet
from core.rules.vocabulary import Vocabulary
from core.scrabble import word_source
from core.scrabble.review import shelf
from core.scrabble.review.findings import Finding, findings_on, settled
from core.scrabble.review.shelf import Review
from core.scrabble.review.turns import reviewable
from core.scrabble.search.service import SearchService
from core.scrabble.search.solver import Scope
from core.servers.words import ServerWords
from core.store.database import Database
from core.store.scrabble import reviews

PROGRESS_EVERY = 1.5  # seconds
_MARKDOWN = re.compile(r"\\(.)|\*\*|^-# |\u200b", re.M)


def _every_turn(review: Review, vocabulary: Vocabulary) -> str:
    """A whole review as Markdown, for its download: each turn's rack, the move made, and any better ones."""

    def told(finding: Finding) -> str:
        """One turn as text: its player and rack, the move made, and the better and strongest moves."""
        turn, tileset = finding.turn, review.tileset
        return lines(
            f"{player(turn.player, vocabulary)} · {text.which_turn(turn)} · {plain(tileset.show(turn.rack))}",
            text.played(turn, tileset, vocabulary),
            text.better(finding, tileset, vocabulary),
            text.strongest(finding, tileset, vocabulary) if text.has_stronger(finding) else "",
        )

    return "\n\n".join(map(told, review.findings)) + "\n"


class Coach(commands.Cog):
    """Reviews a game by comparing each turn with the best move. The review is stored, so its pages need no search."""

    def __init__(self, db: Database, words: ServerWords, names: Names, search: SearchService) -> None:
        self._db, self._words, self._names, self._search = db, words, names, search

    async def _vocabulary(self, interaction: Interaction, review: Review) -> Vocabulary:
        """Load the `Vocabulary` that says which of a review's words the bot may show in this server."""
        return await self._db.read(word_source.for_speech, self._words, interaction.guild_id, review.tileset)

    async def review(
        self,
        interaction: Interaction,
        scope: Scope,
        sheet: ScoreSheet,
        *,
        heading: Callable[[], str] = str,
        own_seat: str | None = None,
    ) -> None:
        """Compare each turn on a score sheet with the best move, store the results, and answer with a summary.

        The interaction must be deferred, and shows progress meanwhile. `scope` has the words that may be suggested, and
        `heading` words any text to go on top. If `own_seat` gives the asker's name on the sheet, only their turns are
        reviewed. Turns whose racks are unknown are left out.
        """
        turns, left_out = reviewable(sheet, own_seat)
        if not turns:
            nothing = Phrase(
                "I can't review this game, because I don't know the players' tiles. Next time, fill in rack "
                "with each /board play."
            )
            await update(interaction, lambda: lines(heading(), nothing))
            return
        asker, findings = interaction.user.id, list[Finding]()
        if own_seat is not None:
            turns = [turn._replace(player=member(asker)) for turn in turns]
        players = [turn.player for turn in turns]
        named = set(filter(None, map(mentioned_id, players)))
        review_id = await self._db.write(reviews.begin, actor_anywhere(interaction), named)

        async def show_progress() -> float:
            """Rewrite the answer with how many turns have been reviewed, and return the time at which that was done."""
            await update(interaction, lambda: lines(heading(), text.progress(len(findings), len(turns))))
            return now()

        shown_at = await show_progress()
        async for finding in findings_on(turns, sheet.tileset, scope, partial(self._search.ask, asker)):
            findings.append(finding)
            if now() - shown_at >= PROGRESS_EVERY and len(findings) < len(turns):
                shown_at = await show_progress()
        review = Review(sheet.tileset, settled(findings), left_out)
        await self._db.write(shelf.keep, review_id, review)
        first = players.index(member(asker)) if asker in named else 0
        vocabulary = await self._vocabulary(interaction, review)
        await self._show(interaction, ReviewPage(review_id, review, first, View.SUMMARY, vocabulary), heading)

    async def _show(
        self, interaction: Interaction, page: ReviewPage, heading: Callable[[], str] = str
    ) -> None:
        """Rewrite the answer as one page of a review, with its picture, under any `heading`."""

        def message() -> Message:
            body, buttons = page.message()
            return Message(lines(heading(), body), buttons)

        await update(interaction, message, file=drawn(page.picture))

    @on_press("review")
    @cooldown(60, 30)
    async def turn_page(self, interaction: Interaction, review_id: int, at: int, view: View) -> None:
        """Show the page of a stored review that a button leads to: this `view` of the turn at index `at`.

        Someone who presses on another member's review gets a private copy of their own.
        """
        review = await self._db.read(shelf.find, review_id)
        await defer_page(interaction, private=True)
        vocabulary = await self._vocabulary(interaction, review)
        await self._show(interaction, ReviewPage(review_id, review, at, view, vocabulary))

    @on_press("review-file")
    @cooldown(5, 60)
    async def download(self, interaction: Interaction, review_id: int) -> None:
        """Handle Download under a review: privately send all of its turns as a plain text file."""
        review = await self._db.read(shelf.find, review_id)

        async def file() -> discord.File:
            every_turn = _every_turn(review, await self._vocabulary(interaction, review))
            told = await self._names.spelled_out(interaction.guild_id, every_turn)
            return attachment("review.txt", _MARKDOWN.sub(r"\1", told).encode())

        await reply(interaction, Phrase("Here is the whole review, as a file."), private=True, file=file)
