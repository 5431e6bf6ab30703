"""/daily puzzle and play, and the puzzle's panel."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import FIELD_LIMIT, button, on_press, view_of
from cogs.common.declare import command, cooldown
from cogs.common.interactions import Interaction, actor_anywhere
from cogs.common.replies import Message, conclude, reply, show_form
from cogs.delivery.background import Background
from cogs.scrabble.daily import text
from cogs.scrabble.daily.screens import PuzzleScreens
from cogs.scrabble.option_kinds import PLAY
from cogs.scrabble.panel import RackOrders, draw_panel, is_from_a_panel, open_panel, refusal_notice, word_form
from cogs.scrabble.previews import Preview, picked_from
from core.errors import StorageError, WordplayError
from core.lexicon.library import Library
from core.phrases import Phrase, tr
from core.rules.scrabble.board import Placing
from core.scrabble.daily import tries
from core.scrabble.daily.tries import Daily, Go
from core.scrabble.search.service import CHORES
from core.store.database import Database
from core.store.scrabble import puzzles

AHEAD_AFTER_SECONDS = 300


class DailyPuzzle(commands.Cog):
    """A member's tries, which only they see."""

    def __init__(self, db: Database, library: Library, background: Background, daily: Daily) -> None:
        self._db, self._library, self._background = db, library, background
        self._daily, self._orders = daily, RackOrders()

    def _screens(self, interaction: Interaction, go: Go) -> PuzzleScreens:
        rack = self._orders.arranged(interaction.user.id, go.puzzle.rack)
        return PuzzleScreens(go, rack, self._library, in_a_server=bool(interaction.guild_id))

    async def _go(self, interaction: Interaction, day: int) -> Go:
        return await self._db.read(self._daily.go, actor_anywhere(interaction), day)

    @asynccontextmanager
    async def _explaining(self, interaction: Interaction, day: int, typed: str = "") -> AsyncIterator[None]:
        """Give a refusal's reason in the panel, with the means to type the word again."""
        try:
            yield
        except StorageError:
            raise
        except WordplayError as error:
            screens = self._screens(interaction, await self._go(interaction, day))
            await draw_panel(interaction, screens.first(refusal_notice(interaction, error), typed))

    def _make_ahead(self, day: int) -> None:
        """Make a puzzle before anyone waits for it. The playground's page would stand still meanwhile."""

        async def make() -> None:
            with suppress(WordplayError):  # whoever asks for it will be told
                await self._daily.puzzle(day, CHORES)

        if not self._library.settings.playground and not self._background.is_set(("puzzle", day)):
            self._background.later(("puzzle", day), AHEAD_AFTER_SECONDS, lambda: self._background.run(make()))

    async def _prepared(self, interaction: Interaction, day: int | None) -> int:
        """A day, or else today, once its puzzle is made."""
        actor = actor_anywhere(interaction)
        if day is None:
            day = await self._db.read(tries.today_of, actor)
            self._make_ahead(day + 1)
        await self._db.read(tries.require_begun, actor, day)
        await open_panel(interaction)
        if is_from_a_panel(interaction) and not await self._db.read(puzzles.puzzle, day):
            await conclude(interaction, Phrase("I am making that puzzle, which takes a few seconds…"))
        await self._daily.puzzle(day, actor.user_id)
        return day

    @command()
    async def puzzle(self, interaction: Interaction) -> None:
        """See today's board and tiles, and find the best play in three tries."""
        await self.open_today(interaction)

    @on_press("daily")
    async def open_today(self, interaction: Interaction, _posted_on: int = 0) -> None:
        """Show today's puzzle, whichever day's post was pressed. The day in its id only tells posts apart."""
        await self.open_day(interaction, None)

    @on_press("daily-day")
    @cooldown(20, 30)
    async def open_day(self, interaction: Interaction, day: int | None) -> None:
        """Show a day's puzzle."""
        day = await self._prepared(interaction, day)
        go = await self._db.write(self._daily.visit, actor_anywhere(interaction), day)
        await draw_panel(interaction, self._screens(interaction, go).first())

    @on_press("daily-shuffle")
    async def shuffle(self, interaction: Interaction, day: int) -> None:
        """Show the rack in another order."""
        go = await self._go(interaction, day)
        self._orders.shuffle(interaction.user.id, go.puzzle.rack)
        await draw_panel(interaction, self._screens(interaction, go).first())

    @command(reads={"word": PLAY})
    @app_commands.describe(word="The whole word, or a square and a word: 8D WINDY")
    async def play(self, interaction: Interaction, word: app_commands.Range[str, 1, FIELD_LIMIT]) -> None:
        """Try a word in today's puzzle."""
        await self.preview(interaction, await self._prepared(interaction, None), word)

    @on_press("daily-play")
    async def open_form(self, interaction: Interaction, day: int, last_typed: str = "") -> None:
        """Ask for a word."""
        async with self._explaining(interaction, day):
            go = await self._db.read(self._daily.open_go, actor_anywhere(interaction), day)
            rack, tileset = self._screens(interaction, go).rack, self._daily.board(go.puzzle).tileset
            await show_form(interaction, partial(word_form, rack, tileset, last_typed, "daily-word", day))

    async def _placings(self, interaction: Interaction, day: int, typed: str) -> list[Placing]:
        return await self._db.read(self._daily.placings, actor_anywhere(interaction), day, typed)

    @on_press("daily-word")
    @cooldown(20, 30)
    async def preview(self, interaction: Interaction, day: int, typed: str) -> None:
        """Show the first place where it fits. No try is used until Confirm."""
        await self.show_place(interaction, day, typed, 0)

    @on_press("daily-place")
    async def show_place(self, interaction: Interaction, day: int, typed: str, picked: int) -> None:
        """Show one of its places."""
        async with self._explaining(interaction, day, typed):
            shown = Preview(await self._placings(interaction, day, typed), picked, shows_scores=False)
            screens = self._screens(interaction, await self._go(interaction, day))
            await draw_panel(interaction, screens.preview(shown, typed))

    @on_press("daily-try")
    async def confirm(self, interaction: Interaction, day: int, typed: str, picked: int) -> None:
        """Use a try on what is previewed."""
        async with self._explaining(interaction, day):
            placing = picked_from(await self._placings(interaction, day, typed), picked)
            go = await self._db.write(self._daily.attempt, actor_anywhere(interaction), day, placing)
            await draw_panel(interaction, self._screens(interaction, go).first())

    @on_press("daily-share")
    async def share(self, interaction: Interaction, day: int) -> None:
        """Tell the channel how it went."""
        go = await self._db.write(self._daily.share, actor_anywhere(interaction), day)
        try_it = ("daily-day", day) if day < go.today else ("daily", day)
        await reply(
            interaction,
            lambda: Message(text.shared(go, interaction.user.id), view_of(button(tr("Try it"), *try_it))),
        )
