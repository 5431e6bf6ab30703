"""/match stats: a member's wins and losses in matches, or a server's ranking."""

import discord
from discord.ext import commands

from cogs.common.buttons import on_press
from cogs.common.declare import command
from cogs.common.interactions import Interaction, actor_of
from cogs.common.options import whose_figures
from cogs.common.pages import Content, Page, show_page
from cogs.common.replies import reply
from cogs.common.text import bold, lines, member, rank, small
from core.errors import WordplayError
from core.phrases import tr
from core.scrabble.matches import records
from core.servers.words import ServerWords
from core.store.database import Database
from core.store.scrabble import match_results
from core.store.scrabble.match_results import MatchStats, WinRecord

TABLE_PAGE = 10


def _best_play(stats: MatchStats) -> str | None:
    """The line that names the highest-scoring play in some matches and its player. Nothing if there was no play."""
    return stats.best_word and tr(
        "Best word: {word} for {score} points, by {player}",
        word=bold(stats.best_word),
        score=stats.best_score,
        player=member(stats.best_by),
    )


def _figures(stats: MatchStats) -> str:
    """A member's figures as text: matches won, drawn and lost, average score, and best play."""
    return lines(
        tr(
            "Matches {matches} · won {wins} · drawn {draws} · lost {losses}",
            matches=stats.matches,
            wins=stats.wins,
            draws=stats.draws,
            losses=stats.losses,
        ),
        tr("Average score: {score}", score=round(stats.average)),
        _best_play(stats),
    )


def _row(table: list[WinRecord], at: int) -> str:
    """The line for index `at` in a server's ranking of matches. Members with equal wins and losses share a place."""
    user_id, wins, draws, losses, average = table[at]
    place = [(each.wins, each.losses) for each in table].index((wins, losses)) + 1
    figures = tr(
        "won {wins} · drawn {draws} · lost {losses} · average {score}",
        wins=wins,
        draws=draws,
        losses=losses,
        score=round(average),
    )
    return f"{rank(place)} {member(user_id)}: {figures}"


class MatchStatistics(commands.Cog):
    """/match stats, which shows a member's results in matches, or ranks a server's members by their wins."""

    def __init__(self, db: Database, words: ServerWords) -> None:
        self._db, self._words = db, words

    async def _stats(self, guild_id: int, user_id: int | None) -> MatchStats:
        """Load a member's figures, or with no `user_id` the server's, hiding a best word that the bot may not say.

        Raises WordplayError if there is no finished match to count.
        """
        if (found := await self._db.read(match_results.stats, guild_id, user_id)) is None:
            raise WordplayError(
                "There are no stats yet, because no match has been finished. Start one with /play."
            )
        if not found.best_word:
            return found
        return found._replace(best_word=await self._db.read(self._words.masked, guild_id, found.best_word))

    @command()
    @whose_figures
    async def stats(
        self, interaction: Interaction, player: discord.User | None = None, server: bool = False
    ) -> None:
        """Show your tile match stats: wins, average score and best word."""
        if server:
            await self.turn_table(interaction, 0)
            return
        user = player or interaction.user
        found = await self._stats(
            actor_of(interaction).guild_id if player else interaction.guild_id or 0, user.id
        )
        await reply(interaction, lambda: lines(bold(user.display_name), _figures(found)))

    @on_press("match-stats")
    async def turn_table(self, interaction: Interaction, number: int) -> None:
        """Show page `number`, counting from 0, of the server's members ranked by their wins in matches."""
        guild_id = actor_of(interaction).guild_id
        overall, table = await self._stats(guild_id, None), await self._db.read(records.table, guild_id)
        page = Page.of(number, TABLE_PAGE, len(table))

        def content() -> Content:
            rows = (_row(table, at) for at in page.rows if at < len(table))
            played = small(tr("Matches finished: {count}", count=overall.matches))
            return Content(tr("This server"), lines(*rows, _best_play(overall), played))

        await show_page(interaction, content, page, len(table), ("match-stats",))
