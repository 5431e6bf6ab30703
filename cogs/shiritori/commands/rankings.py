"""/shiritori leaderboard and stats."""

from collections.abc import Callable, Iterator
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.declare import command
from cogs.common.interactions import Interaction, actor_of
from cogs.common.options import whose_figures
from cogs.common.replies import reply
from cogs.common.text import bold, lines, points, words
from cogs.lobby.game_module import Ranking
from cogs.lobby.leaderboard import Leaderboards
from core.errors import WordplayError
from core.phrases import Phrase, tr, trn, voice
from core.servers.stars import day_of
from core.servers.words import ServerWords
from core.store.database import Connection, Database
from core.store.leaderboards import Leaderboard, Period
from core.store.shiritori import games, rankings
from core.store.shiritori.rankings import Measure, Stats


def _wins(count: int) -> str:
    """A count of wins in the reader's language: "1 win", "2 wins"."""
    return trn("{count} win", "{count} wins", count)


def _ranking(measure: Measure, label: Phrase, amount: Callable[[int], str]) -> Ranking:
    """Describe one of the chains' measures for the leaderboard. Only points get a button under the other rankings."""

    def read(
        db: Connection, guild_id: int, period: Period, now: float, user_id: int, rows: range
    ) -> Leaderboard:
        return rankings.leaderboard(db, guild_id, measure, period, day_of(db, guild_id, now), user_id, rows)

    return Ranking(measure.value, label, amount, read, has_a_button=measure is Measure.POINTS)


RANKINGS = (
    _ranking(Measure.POINTS, Phrase("Points"), points),
    _ranking(Measure.WORDS, Phrase("Words"), words),
    _ranking(Measure.WINS, Phrase("Wins"), _wins),
)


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
        by="What to rank by; stars if left out",
        period="This week, this month or all time; this week if left out",
    )
    async def leaderboard(
        self,
        interaction: Interaction,
        by: Literal["stars", "points", "words", "wins"] = "stars",
        period: Literal["week", "month", "all"] = "week",
    ) -> None:
        """Show this server's best players."""
        language = await self._chains_language(interaction)
        await Leaderboards.of(interaction).show(interaction, by, Period(period), language)

    @command()
    @whose_figures
    async def stats(
        self, interaction: Interaction, player: discord.User | None = None, server: bool = False
    ) -> None:
        """Show your word chain stats, or another member's."""
        user = player or interaction.user
        stats = await self._db.read(
            rankings.stats, actor_of(interaction).guild_id, None if server else user.id
        )
        if stats is None:
            if server:
                raise WordplayError("Nobody has played a word chain here yet. /play shows the games.")
            raise WordplayError(
                "There are no stats yet. They begin with a player's first word in a word chain. /play shows the games."
            )
        if stats.best_word:
            stats = stats._replace(
                best_word=await self._db.read(self._words.masked, interaction.guild_id, stats.best_word)
            )
        name = None if server else user.display_name
        language = await self._chains_language(interaction)
        await reply(interaction, lambda: lines(*_figures(stats, name)), language=language)
