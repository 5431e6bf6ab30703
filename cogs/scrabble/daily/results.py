"""/daily results: a server's ranking at today's puzzle, and over this week."""

from functools import partial

from discord.ext import commands

from cogs.common.buttons import on_press
from cogs.common.declare import command
from cogs.common.interactions import Interaction, actor_anywhere, actor_of
from cogs.common.pages import Page, show_page
from cogs.common.replies import defer
from cogs.scrabble.daily import text
from core.lexicon.library import Library
from core.scrabble.daily import tables
from core.store.database import Database

TABLE_PAGE = 15


class DailyResults(commands.Cog):
    """The command and buttons that privately show a server's ranking at the puzzle, for today or this week."""

    def __init__(self, db: Database, library: Library) -> None:
        self._db, self._library = db, library

    @command()
    async def results(self, interaction: Interaction) -> None:
        """See who did best at today's puzzle, and yesterday's answer."""
        await self.turn_results(interaction, 0)

    @on_press("daily-table")
    async def open_results(self, interaction: Interaction) -> None:
        """Handle Results under a puzzle: send today's ranking as a new private message, so that the puzzle stays."""
        await defer(interaction, private=True)
        await self.turn_results(interaction, 0)

    @on_press("daily-results")
    async def turn_results(self, interaction: Interaction, number: int) -> None:
        """Show page `number`, from 0, of today's puzzle ranking, with the member's streak and yesterday's answer."""
        actor = actor_anywhere(interaction)
        results = await self._db.read(tables.results, actor)
        page = Page.of(number, TABLE_PAGE, total := len(results.table))
        rows = await self._db.read(tables.standings, results.table, results.day, page.rows)
        content = partial(text.results, results, rows, self._library, in_a_server=bool(actor.guild_id))
        await show_page(interaction, content, page, total, ("daily-results",), private=True)

    @on_press("daily-week")
    async def turn_week(self, interaction: Interaction, number: int) -> None:
        """Show page `number`, counting from 0, of the server's ranking over this week's puzzles."""
        table = await self._db.read(tables.week_table, actor_of(interaction))
        page = Page.of(number, TABLE_PAGE, len(table))
        rows = table[page.rows.start : page.rows.stop]
        await show_page(
            interaction, partial(text.week, rows), page, len(table), ("daily-week",), private=True
        )
