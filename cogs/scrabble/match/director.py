"""What follows each change in a match: the computer's move, the turn's message, and the clock."""

import logging
import secrets
from functools import partial

from discord.ext import commands

from cogs.common.names import Name
from cogs.common.replies import drawn
from cogs.common.services import Services
from cogs.delivery.clocks import Clocks, now
from cogs.delivery.permissions import Place
from cogs.delivery.posts import Post
from cogs.scrabble.match import text
from core.errors import WordplayError
from core.phrases import speak_in
from core.pictures import board_picture
from core.rules.players import COMPUTER, Level, is_person
from core.scrabble import word_source
from core.scrabble.matches import clock
from core.scrabble.matches.umpire import Umpire
from core.scrabble.search import opponent
from core.scrabble.search.service import SearchService
from core.scrabble.search.solver import Scope, Solver
from core.store import matches
from core.store.database import Connection
from core.store.matches import Header, StoredMatch

log = logging.getLogger(__name__)

RETRY_SECONDS = 30


class Director(commands.Cog):
    """It keeps nothing that a restart would lose: what is owed to a match can be read from the match."""

    def __init__(self, services: Services, umpire: Umpire, search: SearchService) -> None:
        self._db, self._names, self._outbox = services.db, services.names, services.outbox
        self._background, self._voices, self._serves = (
            services.background,
            services.voices,
            services.settings.serves,
        )
        self._umpire, self._search = umpire, search
        self._clocks = Clocks(self._background, lambda match_id: self._background.run(self._tick(match_id)))
        self._thinking: set[int] = set()
        self._has_started = False
        self._down_since: dict[int, float] = {}  # by shard

    def after_change(self, stored: StoredMatch) -> None:
        """Do what a match is owed, now that a change is on disk."""
        self.watch(stored.header)
        self._background.run(self._carry_on(stored))

    def watch(self, header: Header) -> None:
        """Set a match's clock."""
        if self._serves(header.guild_id):
            self._clocks.set(header.id, header.next_tick)

    async def _carry_on(self, stored: StoredMatch) -> None:
        match_id = stored.header.id
        if stored.on_turn != COMPUTER:
            await self._announce(stored)
        elif match_id not in self._thinking:
            self._thinking.add(match_id)
            try:
                after = await self._move_for_computer(match_id)
            except WordplayError as error:
                log.warning("Could not move in match %d, and will try again: %s", match_id, error)
                self._clocks.set(match_id, now() + RETRY_SECONDS)
                return
            finally:
                self._thinking.discard(match_id)
            if after:
                self.after_change(after)

    async def _move_for_computer(self, match_id: int) -> StoredMatch | None:
        stored = await self._db.write(self._umpire.computer_answers_play, match_id, now())
        if stored is None or stored.on_turn != COMPUTER:
            return stored
        header, match = stored
        level = header.terms.opponent or Level.NORMAL
        scope = await self.scope_of(stored)
        if tier := opponent.VOCABULARY[level]:
            scope = scope._replace(tier=tier, allowed=())
        seen = (match.sheet.board.rows, match.racks[match.turn])
        move = await self._search.ask(COMPUTER, scope, Solver.move_as, level, *seen, secrets.randbits(32))
        return await self._db.write(self._umpire.computer_moves, stored, move, now())

    async def scope_of(self, stored: StoredMatch) -> Scope:
        """The words that a search may offer in a match."""
        header, tileset = stored.header, stored.match.sheet.tileset
        source = await self._db.read(
            word_source.chosen, self._umpire.words, header.guild_id or None, tileset, header.terms.dictionary
        )
        return source.scope()

    async def names_in(self, header: Header) -> dict[int, Name]:
        """What the players are called, as far as Discord says."""
        return await self._names.of(header.guild_id, filter(is_person, header.players))

    def _speak_to(self, header: Header) -> None:
        """A match in a DM has no server's language, so it keeps that of the move which led here."""
        if header.guild_id:
            speak_in(self._voices.public(header.guild_id))

    async def _announce(self, stored: StoredMatch) -> None:
        header, sheet = stored.header, stored.match.sheet
        self._speak_to(header)
        post = Post(
            text.turn_message(stored, await self.names_in(header)),
            ping=stored.on_turn,
            view=text.turn_buttons(stored),
            picture=drawn(board_picture.draw, sheet.board, sheet.last_play),
            once_sent=partial(self._db.write, matches.note_announced, header.id, header.step),
        )
        self._outbox.post(Place.of(header), post)

    async def _settle_up(self, header: Header) -> None:
        """Make a move, or post a message, that a crash or a refusal has left owing."""
        self.watch(header)
        if header.announced < header.step and (stored := await self._db.read(self._umpire.by_id, header.id)):
            await self._carry_on(stored)

    async def _tick(self, match_id: int) -> None:
        try:
            if (header := await self._db.read(matches.header, match_id)) is None:
                return
            excused = bool(self._down_since) or not self._outbox.can_speak(Place.of(header))
            header, changed, reminder = await self._db.write(self._umpire.tick, match_id, now(), excused)
            if changed:
                self.after_change(changed)
            elif header:
                await self._settle_up(header)
        except WordplayError as error:
            log.warning("Could not check the clock of match %d, and will try again: %s", match_id, error)
            self._clocks.set(match_id, now() + RETRY_SECONDS)
            return
        if reminder:
            self._speak_to(reminder.header)
            post = Post(
                "⏰ " + text.prompt(reminder), ping=reminder.on_turn, view=text.turn_buttons(reminder)
            )
            self._outbox.post(Place.of(reminder.header), post)

    async def _give_back_time(self, lost: float | None) -> list[Header]:
        def job(db: Connection) -> list[Header]:
            for header in matches.needing_us(db):
                if self._serves(header.guild_id):
                    clock.give_back(db, header, at, lost)
            return [header for header in matches.needing_us(db) if self._serves(header.guild_id)]

        at = now()
        return await self._db.write(job)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Take up the stored matches, once."""
        if not self._has_started:
            self._has_started = True
            for header in await self._give_back_time(None):
                self._background.run(self._settle_up(header))

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        """Players cannot reach us, so their time must not run."""
        self._down_since.setdefault(shard_id, now())

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard_id: int) -> None:
        """Give back the time for which we were away."""
        if since := self._down_since.pop(shard_id, None):
            for header in await self._give_back_time(now() - since):
                self.watch(header)
