"""/daily puzzle and /daily play, and the buttons of the private message in which a member plays the puzzle."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import FIELD_LIMIT, button, on_press, view_of
from cogs.common.declare import command, cooldown
from cogs.common.interactions import Interaction, actor_anywhere
from cogs.common.next_steps import as_next_step
from cogs.common.replies import Message, conclude, reply, show_form
from cogs.delivery.background import Background
from cogs.delivery.clock import now
from cogs.scrabble.daily import text
from cogs.scrabble.daily.screens import PuzzleScreens
from cogs.scrabble.option_kinds import PLAY
from cogs.scrabble.panel import (
    RackOrders,
    draw_panel,
    is_from_a_panel,
    open_panel,
    refusal_notice,
    refusal_of,
    word_form,
)
from cogs.scrabble.previews import Preview, picked_from
from core.actor import Actor
from core.errors import StorageError, WordplayError
from core.lexicon.library import Library
from core.phrases import Phrase, tr
from core.rules.scrabble.board import Placing
from core.rules.scrabble.puzzle import time_of_try
from core.scrabble.daily import tries
from core.scrabble.daily.tries import Daily, Go
from core.scrabble.search.service import CHORES
from core.store.database import Database
from core.store.scrabble import puzzles

AHEAD_AFTER_SECONDS = 300


def _as_of(interaction: Interaction, begun_at: int) -> Actor:
    """The member who sent an interaction, at the time by which a try that they began at `begun_at` is dated."""
    actor = actor_anywhere(interaction)
    return actor._replace(at=time_of_try(begun_at, actor.at))


class DailyPuzzle(commands.Cog):
    """The commands and buttons with which a member plays the daily puzzle, in a private message: their panel."""

    def __init__(self, db: Database, library: Library, background: Background, daily: Daily) -> None:
        self._db, self._library, self._background = db, library, background
        self._daily, self._orders = daily, RackOrders()

    def _screens(self, interaction: Interaction, go: Go) -> PuzzleScreens:
        """Return the object that builds a member's puzzle messages from `go`, their progress at the puzzle.

        It shows the rack as they last shuffled it.
        """
        rack = self._orders.arranged(interaction.user.id, go.puzzle.rack)
        return PuzzleScreens(go, rack, self._library, in_a_server=bool(interaction.guild_id))

    async def _go(self, interaction: Interaction, day: int) -> Go:
        """Load the member's progress at a day's puzzle: their tries and their streak.

        Raises WordplayError if the puzzle is not made yet, or they may not play it, as when its day is still to come.
        """
        return await self._db.read(self._daily.go, actor_anywhere(interaction), day)

    @asynccontextmanager
    async def _explaining(self, interaction: Interaction, day: int, typed: str = "") -> AsyncIterator[None]:
        """Catch a WordplayError from the block, and show its reason as a line under the member's puzzle.

        `typed` is the refused word, which Try another then fills in. A StorageError is raised as usual.
        """
        try:
            yield
        except StorageError:
            raise
        except WordplayError as error:
            screens = self._screens(interaction, await self._go(interaction, day))
            await draw_panel(interaction, screens.first(refusal_notice(interaction, error), typed))

    def _make_ahead(self, day: int) -> None:
        """Have a day's puzzle made in the background in a few minutes, so that no one has to wait for it.

        Does nothing if that is scheduled already, or in the playground, the local demo whose page would freeze
        meanwhile.
        """

        async def make() -> None:
            with suppress(WordplayError):  # whoever asks for it will be told
                await self._daily.puzzle(day, CHORES)

        if not self._library.settings.playground and not self._background.is_set(("puzzle", day)):
            self._background.later(("puzzle", day), AHEAD_AFTER_SECONDS, lambda: self._background.run(make()))

    async def _prepared(self, interaction: Interaction, day: int | None) -> int:
        """Defer the answer, make the puzzle for `day` if it is not stored yet, and return the day. None means today.

        Raises WordplayError if that puzzle is not open to the member.
        """
        actor = actor_anywhere(interaction)
        if day is None:
            day = await self._db.read(tries.today_of, actor)
            self._make_ahead(day + 1)
        await self._db.read(tries.require_begun, actor, day)
        await open_panel(interaction)
        if is_from_a_panel(interaction) and not await self._db.read(puzzles.puzzle, day):
            await conclude(interaction, Phrase("I'm making that puzzle. It takes a few seconds…"))
        await self._daily.puzzle(day, actor.user_id)
        return day

    @command()
    @as_next_step(Phrase("Today's puzzle"))
    async def puzzle(self, interaction: Interaction) -> None:
        """Play today's puzzle: find the highest-scoring word in three tries."""
        await self.open_today(interaction)

    @on_press("daily")
    async def open_today(self, interaction: Interaction, _posted_on: int = 0) -> None:
        """Show a member today's puzzle privately, whichever day's post they pressed.

        The day in the button's id only tells posts apart, and is ignored.
        """
        await self.open_day(interaction, None)

    @on_press("daily-day")
    @cooldown(20, 30)
    async def open_day(self, interaction: Interaction, day: int | None) -> None:
        """Privately show a member the puzzle of a `day`, or with None today's, and their tries at it so far."""
        day = await self._prepared(interaction, day)
        go = await self._db.write(self._daily.visit, actor_anywhere(interaction), day)
        await draw_panel(interaction, self._screens(interaction, go).first())

    @on_press("daily-shuffle")
    async def shuffle(self, interaction: Interaction, day: int) -> None:
        """Handle Shuffle under a day's puzzle: redraw it with the rack in another order."""
        go = await self._go(interaction, day)
        self._orders.shuffle(interaction.user.id, go.puzzle.rack)
        await draw_panel(interaction, self._screens(interaction, go).first())

    @command(reads={"word": PLAY})
    @app_commands.describe(word="Your word, such as WINDY. I'll show you where it fits")
    async def play(self, interaction: Interaction, word: app_commands.Range[str, 1, FIELD_LIMIT]) -> None:
        """Try a word in today's puzzle."""
        begun_at = int(now())
        await self.preview(interaction, await self._prepared(interaction, None), begun_at, word)

    @on_press("daily-play")
    async def open_form(self, interaction: Interaction, day: int, last_typed: str) -> None:
        """Open the form in which a member types a word for a day's puzzle, with `last_typed` filled in.

        If that word cannot be played, the form says why.
        """
        async with self._explaining(interaction, day):
            go = await self._db.read(self._daily.open_go, actor_anywhere(interaction), day)
            refused = await refusal_of(self._placings(interaction, day, last_typed)) if last_typed else None
            screens, route = self._screens(interaction, go), ("daily-word", day, int(now()))
            await show_form(interaction, lambda: word_form(screens.reminder(refused), last_typed, *route))

    async def _placings(self, interaction: Interaction, day: int, typed: str) -> list[Placing]:
        """Each place where a typed word fits in a day's puzzle. Raises WordplayError if there is none."""
        return await self._db.read(self._daily.placings, actor_anywhere(interaction), day, typed)

    @on_press("daily-word")
    @cooldown(20, 30)
    async def preview(self, interaction: Interaction, day: int, begun_at: int, typed: str) -> None:
        """Show a word typed for a day's puzzle in the first place where it fits. No try is used until Confirm.

        `begun_at` is when the member opened the form, by which the try will be dated.
        """
        await self.show_place(interaction, day, begun_at, typed, 0)

    @on_press("daily-place")
    async def show_place(
        self, interaction: Interaction, day: int, begun_at: int, typed: str, picked: int
    ) -> None:
        """Preview a typed word on a day's puzzle, without its score, or say why it fits nowhere.

        `picked` is an index among the places where it fits, and `begun_at` is when the member began this try.
        """
        async with self._explaining(interaction, day, typed):
            shown = Preview(await self._placings(interaction, day, typed), picked, shows_scores=False)
            go = await self._db.read(self._daily.go, _as_of(interaction, begun_at), day)
            await draw_panel(interaction, self._screens(interaction, go).preview(shown, begun_at, typed))

    @on_press("daily-try")
    async def confirm(
        self, interaction: Interaction, day: int, begun_at: int, typed: str, picked: int
    ) -> None:
        """Handle Confirm under a day's puzzle: use a try on the previewed word, and show its score.

        `picked` is an index among the places where the `typed` word fits, and `begun_at` is when the try was begun.
        """
        async with self._explaining(interaction, day):
            placing = picked_from(await self._placings(interaction, day, typed), picked)
            await self._db.write(self._daily.attempt, _as_of(interaction, begun_at), day, placing)
            await draw_panel(
                interaction, self._screens(interaction, await self._go(interaction, day)).first()
            )

    @on_press("daily-share")
    async def share(self, interaction: Interaction, day: int) -> None:
        """Handle Share: post a member's finished puzzle in the channel as coloured squares, which spoil nothing."""
        go = await self._db.write(self._daily.share, actor_anywhere(interaction), day)
        try_it = ("daily-day", day) if day < go.today else ("daily", day)
        await reply(
            interaction,
            lambda: Message(text.shared(go, interaction.user.id), view_of(button(tr("Try it"), *try_it))),
        )
