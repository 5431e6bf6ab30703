"""What follows each change in a match: the computer's move, the turn's message, and then the clock."""

import secrets
from collections.abc import Awaitable, Callable
from functools import partial

from cogs.common.names import Name
from cogs.common.replies import drawn
from cogs.delivery.clock import now
from cogs.delivery.permissions import Place
from cogs.delivery.posts import Post
from cogs.runtime.courier import Debt
from cogs.runtime.scheduler import AT_ONCE, Deadline
from cogs.runtime.services import Services
from cogs.scrabble.match import text
from core.pictures import board_picture
from core.rules.players import COMPUTER, Level, is_person
from core.scrabble import word_source
from core.scrabble.matches import clock
from core.scrabble.matches.umpire import Umpire
from core.scrabble.search import opponent
from core.scrabble.search.service import SearchService
from core.scrabble.search.solver import Scope, Solver
from core.store import matches
from core.store.matches import Header, StoredMatch


def _deadline(header: Header, at: float, action: Callable[[int, float], Awaitable[None]]) -> Deadline:
    dictionary = "" if header.finish else header.terms.dictionary
    return Deadline(f"match {header.id}", Place.of(header), at, partial(action, header.id), dictionary)


class Director:
    """Moves each match on to what it needs next. That can be read from the match, so a restart loses nothing."""

    def __init__(self, services: Services, umpire: Umpire, search: SearchService) -> None:
        self._db, self._names = services.db, services.names
        self._scheduler, self._courier = services.scheduler, services.courier
        self._umpire, self._search = umpire, search
        services.outbox.on_dm_refused.append(self._owe_again)

    async def take_up(self) -> None:
        """Take up the stored matches, at the start."""
        for tileset in self._umpire.words.library.tilesets.values():
            await self._db.write(matches.give_tileset, tileset)
        for header in await self._db.read(matches.needing_us):
            self._scheduler.take_up(_deadline(header, header.next_tick or AT_ONCE, self._tick))

    def after_change(self, header: Header, *, may_have_been_shown: bool = False) -> None:
        """Do what a match needs next, now that a change is on disk. A turn's time runs only once it has been shown.

        Call it straight after the write, with nothing awaited in between, so that changes keep their order.
        """
        self._scheduler.clear(Place.of(header), f"match {header.id}")
        if header.on_turn == COMPUTER:
            self._scheduler.set(_deadline(header, AT_ONCE, self._move_for_computer))
        elif header.announced < header.step:
            debt = Debt(
                f"board {header.id}",
                Place.of(header),
                header.changed_at,
                partial(self._board, header),
                partial(self._start_clock, header),
                header.locale,
            )
            self._courier.owe(debt, may_have_arrived=may_have_been_shown)
        elif header.next_tick is not None:
            self._scheduler.set(_deadline(header, header.next_tick, self._tick))

    async def _move_for_computer(self, match_id: int, _lost: float) -> None:
        stored = await self._db.write(self._umpire.computer_answers_play, match_id, now())
        if stored and stored.header.on_turn == COMPUTER:
            level, match = stored.header.terms.opponent or Level.NORMAL, stored.match
            scope = (await self.scope_of(stored))._replace(tier=opponent.VOCABULARY[level])
            seen = (match.sheet.board.rows, match.racks[match.turn])
            move = await self._search.ask(COMPUTER, scope, Solver.move_as, level, *seen, secrets.randbits(32))
            stored = await self._db.write(self._umpire.computer_moves, stored, move, now())
        if stored:
            self.after_change(stored.header)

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

    async def _unchanged(self, header: Header) -> StoredMatch | None:
        # On the writer, so that it comes after any time that is being given back.
        stored = await self._db.write(self._umpire.by_id, header.id)
        return stored if stored and stored.header.step == header.step else None

    async def _board(self, header: Header) -> Post | None:
        if (stored := await self._unchanged(header)) is None or stored.header.announced == header.step:
            return None
        stored = stored._replace(header=clock.delayed(stored.header, now(), now() - header.changed_at))
        return Post(
            text.turn_message(stored, await self.names_in(stored.header)),
            ping=stored.header.on_turn,
            view=text.turn_buttons(stored),
            picture=drawn(board_picture.draw, stored.match.sheet.board, stored.match.sheet.last_play),
        )

    async def _start_clock(self, header: Header) -> None:
        if started := await self._db.write(clock.start_when_shown, header.id, header.step, now()):
            self.after_change(started)

    async def _owe_again(self, place: Place) -> None:
        """A member who refused a reminder is owed the board, so that their clock waits even after a restart."""
        for header in await self._db.write(matches.note_unshown, place.channel_id, now()):
            self.after_change(header)

    async def _reminder(self, header: Header) -> Post | None:
        if (stored := await self._unchanged(header)) is None or stored.header.announced < header.step:
            return None
        return Post("⏰ " + text.prompt(stored), ping=header.on_turn, view=text.turn_buttons(stored))

    async def _tick(self, match_id: int, lost: float) -> None:
        header, is_reminder_due = await self._db.write(self._umpire.tick, match_id, now(), lost)
        if header is None:
            return
        self.after_change(header, may_have_been_shown=bool(lost))
        if is_reminder_due:
            reminder = partial(self._reminder, header)
            self._courier.owe(
                Debt(f"reminder {match_id}", Place.of(header), now(), reminder, language=header.locale)
            )
