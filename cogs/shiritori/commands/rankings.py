"""/shiritori leaderboard and stats."""

from collections.abc import Iterator
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import on_press
from cogs.common.declare import command
from cogs.common.interactions import Interaction, actor_of
from cogs.common.names import Names
from cogs.common.paging import Page, show_page, speak_for_turn
from cogs.common.replies import reply
from cogs.common.text import bold, lines, member, points, rank, words
from cogs.common.voices import aloud
from core.errors import WordplayError
from core.phrases import tr, trn, voice
from core.store import rankings
from core.store.database import Database
from core.store.rankings import Measure, Period, Stats

LEADERBOARD_PAGE = 10


def _wins(count: int) -> str:
    return trn("{count} win", "{count} wins", count)


def _amount(measure: Measure, count: int) -> str:
    return {Measure.POINTS: points, Measure.WORDS: words, Measure.WINS: _wins}[measure](count)


def _title(measure: Measure, period: Period) -> str:
    most = {Measure.POINTS: tr("Most points"), Measure.WORDS: tr("Most words"), Measure.WINS: tr("Most wins")}
    span = {Period.WEEK: tr("this week"), Period.MONTH: tr("this month"), Period.ALL: tr("all time")}
    return f"{most[measure]} · {span[period]}"


def _figures(stats: Stats) -> Iterator[str]:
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
    """Who is doing well."""

    def __init__(self, db: Database, names: Names) -> None:
        self._db, self._names = db, names

    @command()
    @app_commands.describe(by="What to rank by", period="Weeks begin on Monday, in UTC")
    @aloud
    async def leaderboard(
        self,
        interaction: Interaction,
        by: Literal["points", "words", "wins"] = "points",
        period: Literal["week", "month", "all"] = "all",
    ) -> None:
        """Show this server's best players."""
        await self.show_leaderboard(interaction, Measure(by), Period(period), 0)

    @on_press("leaderboard")
    async def show_leaderboard(
        self, interaction: Interaction, measure: Measure, period: Period, number: int
    ) -> None:
        """Show one page, with the caller's own place."""
        speak_for_turn(interaction)
        actor, page = actor_of(interaction), Page.of(number, LEADERBOARD_PAGE)
        scope = (actor.guild_id, measure, period, actor.at, actor.user_id)
        ranking = await self._db.read(rankings.leaderboard, *scope, page.rows)
        rows = (
            f"{rank(place)} {member(user_id)} · {_amount(measure, amount)}"
            for place, user_id, amount in ranking.page
        )
        own = tr("You are not on it yet.")
        if ranking.own:
            amount = _amount(measure, ranking.own.amount)
            own = tr(
                "You are number {place} of {size}, with {amount}.",
                place=ranking.own.place,
                size=ranking.size,
                amount=amount,
            )
        table = await self._names.spelled_out(actor.guild_id, lines(*rows)) or tr(
            "Nobody is on this board yet."
        )
        title = _title(measure, period)
        await show_page(
            interaction, title, f"{table}\n\n{own}", page, ranking.size, ("leaderboard", measure, period)
        )

    @command()
    @app_commands.describe(
        player="Whose figures to show; yours if left out", server="Show the whole server's"
    )
    @app_commands.rename(player="member")
    @aloud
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
        heading = bold(user.display_name)
        if server:
            heading = trn(
                "**This server**, with {count} player", "**This server**, with {count} players", stats.players
            )
        await reply(interaction, lines(heading, *_figures(stats)))
