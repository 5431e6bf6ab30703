"""/shiritori leaderboard and stats."""

from typing import Literal

import discord
from discord import app_commands

from cogs.common.buttons import on_press
from cogs.common.declare import command
from cogs.common.feature import Feature, Interaction, actor_of
from cogs.common.paging import Page, show_page
from cogs.common.replies import reply
from cogs.common.text import bold, counted, lines, member
from core.errors import WordplayError
from core.store import rankings
from core.store.rankings import Measure, Period

LEADERBOARD_PAGE = 10
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
PERIODS = {Period.WEEK: "this week", Period.MONTH: "this month", Period.ALL: "of all time"}


class Standings(Feature):
    """Who is doing well."""

    @command()
    @app_commands.describe(by="What to rank by", period="Weeks begin on Monday, in UTC")
    async def leaderboard(
        self,
        interaction: Interaction,
        by: Literal["points", "words", "wins"] = "points",
        period: Literal["week", "month", "all"] = "all",
    ) -> None:
        """Show this server's best players."""
        await self.show_leaderboard(interaction, by, period, "0")

    @on_press("leaderboard")
    async def show_leaderboard(self, interaction: Interaction, by: str, period: str, number: str) -> None:
        """Show one page, with the caller's own place."""
        actor, page = actor_of(interaction), Page.of(number, LEADERBOARD_PAGE)
        scope = (actor.guild_id, Measure(by), Period(period), actor.at, actor.user_id)
        board = await self.db.read(rankings.leaderboard, *scope, page.rows)
        unit = by.removesuffix("s")
        rows = (
            f"{MEDALS.get(place) or f'`{place}`'} {member(user_id)} · {counted(amount, unit)}"
            for place, user_id, amount in board.page
        )
        own = f"You have no {by} yet."
        if board.own:
            own = f"You are number {board.own.place:,} of {board.size:,}, with {counted(board.own.amount, unit)}."
        text = f"{lines(*rows) or 'Nobody is on this board yet.'}\n\n{own}"
        title = f"Most {by} {PERIODS[Period(period)]}"
        await show_page(interaction, title, text, page, board.size, ("leaderboard", by, period))

    @command()
    @app_commands.describe(
        player="Whose figures to show; yours if left out", server="Show the whole server's"
    )
    @app_commands.rename(player="member")
    async def stats(
        self, interaction: Interaction, player: discord.User | None = None, server: bool = False
    ) -> None:
        """Show a member's figures, or the server's."""
        user_id = None if server else (player or interaction.user).id
        stats = await self.db.read(rankings.stats, actor_of(interaction).guild_id, user_id)
        if stats is None:
            raise WordplayError(f"{'Nobody has' if server else 'That member has not'} played here yet.")
        tries = stats.words + stats.mistakes
        heading = f"**This server**, with {counted(stats.players, 'player')}" if server else member(user_id)
        text = lines(
            heading,
            f"{counted(stats.points, 'point')} · {counted(stats.words, 'word')} · {counted(stats.wins, 'win')}",
            f"Accuracy: {stats.words / tries:.1%} ({counted(stats.mistakes, 'mistake')})" if tries else "",
            stats.best_word and f"Best word: {bold(stats.best_word)}, {counted(stats.best_points, 'point')}",
            f"Longest chain: {counted(stats.longest, 'word')}",
            f"Streak: {counted(stats.streak, 'word')} without a mistake (best {stats.best_streak:,})",
        )
        await reply(interaction, text)
