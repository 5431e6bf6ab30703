"""/shiritori leaderboard and stats."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import on_press
from cogs.common.declare import command
from cogs.common.interactions import Interaction, actor_of
from cogs.common.leaderboard import LEADERBOARD_PAGE, ranking_text
from cogs.common.options import whose_figures
from cogs.common.pages import Content, Page, show_page
from cogs.common.replies import reply
from cogs.common.text import bold, lines, points, stars, words
from core.errors import WordplayError
from core.phrases import tr, trn, voice
from core.servers.stars import table as star_table
from core.servers.words import ServerWords
from core.store.database import Database
from core.store.leaderboards import Leaderboard, Period
from core.store.shiritori import games, rankings
from core.store.shiritori.rankings import Measure, Stats


def _wins(count: int) -> str:
    """A count of wins in the reader's language: "1 win", "2 wins"."""
    return trn("{count} win", "{count} wins", count)


def _leaderboard(ranking: Leaderboard, measure: Measure, period: Period) -> Content:
    """Word one page of /shiritori leaderboard, under a title that names its measure and period."""
    most, amount = {
        Measure.POINTS: (tr("Most points"), points),
        Measure.WORDS: (tr("Most words"), words),
        Measure.WINS: (tr("Most wins"), _wins),
        Measure.STARS: (tr("Most stars"), stars),
    }[measure]
    span = {Period.WEEK: tr("this week"), Period.MONTH: tr("this month"), Period.ALL: tr("all time")}
    return Content(f"{most} · {span[period]}", ranking_text(ranking, amount))


def _figures(stats: Stats, name: str | None) -> Iterator[str]:
    """Yield the lines of /shiritori stats, for the member called `name`, or with None for the whole server."""
    server = trn(
        "**This server**, with {count} player", "**This server**, with {count} players", stats.players
    )
    yield bold(name) if name else server
    yield f"{points(stats.points)} · {words(stats.words)} · {_wins(stats.wins)}"
    if tries := stats.words + stats.mistakes:
        share = voice().percent(stats.words / tries, 1)
        yield trn(
            "Accuracy: {share} ({count} mistake)",
            "Accuracy: {share} ({count} mistakes)",
            stats.mistakes,
            share=share,
        )
    if stats.best_word:
        yield tr("Best word: {word}, {points} points", word=bold(stats.best_word), points=stats.best_points)
    yield tr("Longest chain: {words}", words=words(stats.longest))
    yield tr(
        "Streak: {words} without a mistake (best {best})", words=words(stats.streak), best=stats.best_streak
    )


class Rankings(commands.Cog):
    """The cog of /shiritori leaderboard and /shiritori stats."""

    def __init__(self, db: Database, server_words: ServerWords) -> None:
        self._db, self._words = db, server_words

    async def _chains_language(self, interaction: Interaction) -> str:
        """The code of the language of the game in an interaction's channel, to answer in; or "" if there is none."""
        stored = await self._db.read(games.live, actor_of(interaction).channel_id)
        return stored.language if stored else ""

    @command()
    @app_commands.describe(
        by="What to rank by", period="Weeks begin on Monday: in UTC, or for stars in this server's time zone"
    )
    async def leaderboard(
        self,
        interaction: Interaction,
        by: Literal["points", "words", "wins", "stars"] = "points",
        period: Literal["week", "month", "all"] = "all",
    ) -> None:
        """Show this server's best players."""
        await self.show_leaderboard(interaction, Measure(by), Period(period), 0)

    @on_press("leaderboard")
    async def show_leaderboard(
        self, interaction: Interaction, measure: Measure, period: Period, number: int
    ) -> None:
        """Show the page `number` of the server's ranking by `measure` over `period`, with the asker's own place."""
        actor, page = actor_of(interaction), Page.of(number, LEADERBOARD_PAGE)
        scope = (period, actor.at, actor.user_id, page.rows)
        if measure is Measure.STARS:
            ranking = await self._db.read(star_table, actor.guild_id, *scope)
        else:
            ranking = await self._db.read(rankings.leaderboard, actor.guild_id, measure, *scope)
        content = partial(_leaderboard, ranking, measure, period)
        language = await self._chains_language(interaction)
        await show_page(
            interaction, content, page, ranking.size, ("leaderboard", measure, period), language=language
        )

    @command()
    @whose_figures
    async def stats(
        self, interaction: Interaction, player: discord.User | None = None, server: bool = False
    ) -> None:
        """Show a member's figures, or the server's."""
        user = player or interaction.user
        stats = await self._db.read(
            rankings.stats, actor_of(interaction).guild_id, None if server else user.id
        )
        if stats is None:
            if server:
                raise WordplayError("Nobody has played here yet.")
            raise WordplayError("That member has not played here yet.")
        if stats.best_word:
            stats = stats._replace(
                best_word=await self._db.read(self._words.masked, interaction.guild_id, stats.best_word)
            )
        name = None if server else user.display_name
        language = await self._chains_language(interaction)
        await reply(interaction, lambda: lines(*_figures(stats, name)), language=language)
