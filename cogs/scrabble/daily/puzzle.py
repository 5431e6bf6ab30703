"""/daily puzzle, play and results."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import FIELD_LIMIT, button, on_press, view_of
from cogs.common.declare import command, cooldown
from cogs.common.interactions import Interaction, actor_anywhere
from cogs.common.pages import Page, show_page
from cogs.common.replies import Message, defer, drawn, reply, show_form, update
from cogs.scrabble.daily import text
from cogs.scrabble.option_kinds import PLAY
from cogs.scrabble.previews import picked_from, show_placings, word_form
from core.phrases import tr
from core.pictures import board_picture
from core.rules.scrabble.board import Placing
from core.scrabble.daily import tries
from core.scrabble.daily.tries import Daily, Go
from core.servers.words import ServerWords
from core.store.database import Database

TABLE_PAGE = 15


class DailyPuzzle(commands.Cog):
    """A member's tries, which only they see."""

    def __init__(self, db: Database, words: ServerWords, daily: Daily) -> None:
        self._db, self._library, self._daily = db, words.library, daily

    async def _today(self, interaction: Interaction) -> int:
        """Today, once its puzzle is made."""
        await defer(interaction, private=True)
        day = await self._db.read(tries.today_of, actor_anywhere(interaction))
        await self._daily.puzzle(day, interaction.user.id)
        return day

    async def _show(self, interaction: Interaction, go: Go) -> None:
        board = self._daily.board(go.puzzle)
        best = board.place(go.puzzle.answer) if go.is_over else None
        picture = drawn(board_picture.draw, best.board if best else board, best)
        await update(
            interaction, lambda: Message(text.progress(go, self._library), text.next_step(go)), file=picture
        )

    @command()
    async def puzzle(self, interaction: Interaction) -> None:
        """See today's board and tiles, and find the best play in three tries."""
        await self.open_today(interaction)

    @on_press("daily")
    @cooldown(10, 30)
    async def open_today(self, interaction: Interaction, _posted_on: int = 0) -> None:
        """Show today's puzzle, whichever day's post was pressed. The day in its id only tells posts apart."""
        day = await self._today(interaction)
        await self._show(
            interaction, await self._db.write(self._daily.visit, actor_anywhere(interaction), day)
        )

    @command(reads={"word": PLAY})
    @app_commands.describe(word="The whole word, or a square and a word: 8D WINDY")
    async def play(self, interaction: Interaction, word: app_commands.Range[str, 1, FIELD_LIMIT]) -> None:
        """Try a word in today's puzzle."""
        await self.preview(interaction, await self._today(interaction), word)

    @on_press("daily-play")
    async def open_form(self, interaction: Interaction, day: int) -> None:
        """Ask for a word."""
        go = await self._db.read(self._daily.open_go, actor_anywhere(interaction), day)
        tileset = self._daily.board(go.puzzle).tileset
        await show_form(interaction, lambda: word_form(go.puzzle.rack, tileset, "daily-word", day))

    async def _placings(self, interaction: Interaction, day: int, typed: str) -> list[Placing]:
        return await self._db.read(self._daily.placings, actor_anywhere(interaction), day, typed)

    @on_press("daily-word")
    @cooldown(20, 30)
    async def preview(self, interaction: Interaction, day: int, typed: str) -> None:
        """Show where it fits. No try is used until Confirm."""
        placings = await self._placings(interaction, day, typed)
        await defer(interaction, private=True)
        await show_placings(interaction, placings, 0, "daily-pick", "daily-confirm", day, typed)

    @on_press("daily-pick")
    async def pick(self, interaction: Interaction, day: int, typed: str, picked: int) -> None:
        """Preview another of those places."""
        placings = await self._placings(interaction, day, typed)
        await interaction.response.defer()
        await show_placings(interaction, placings, picked, "daily-pick", "daily-confirm", day, typed)

    @on_press("daily-confirm")
    async def confirm(self, interaction: Interaction, day: int, typed: str, picked: int) -> None:
        """Use a try on what is previewed."""
        placing = picked_from(await self._placings(interaction, day, typed), picked)
        go = await self._db.write(self._daily.attempt, actor_anywhere(interaction), day, placing)
        await interaction.response.defer()
        await self._show(interaction, go)

    @on_press("daily-share")
    async def share(self, interaction: Interaction, day: int) -> None:
        """Tell the channel how it went."""
        go = await self._db.write(self._daily.share, actor_anywhere(interaction), day)
        await reply(
            interaction,
            lambda: Message(text.shared(go, interaction.user.id), view_of(button(tr("Try it"), "daily"))),
        )

    @command()
    async def results(self, interaction: Interaction) -> None:
        """See today's table, streaks, and yesterday's answer."""
        await self.turn_results(interaction, 0)

    @on_press("daily-results")
    async def turn_results(self, interaction: Interaction, number: int) -> None:
        """One page of the table."""
        actor = actor_anywhere(interaction)
        results = await self._db.read(self._daily.results, actor)
        page = Page.of(number, TABLE_PAGE, total := len(results.table))
        rows = await self._db.read(tries.standings, results.table, results.day, page.rows)
        content = partial(text.results, results, rows, self._library, in_a_server=bool(actor.guild_id))
        await show_page(interaction, content, page, total, ("daily-results",), private=True)
