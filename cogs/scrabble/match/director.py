"""What follows each change in a match: the computer's move, the board, the ping, and then the clock."""

import secrets
from collections.abc import Awaitable, Callable
from functools import partial

from cogs.delivery.clock import now
from cogs.delivery.permissions import Place
from cogs.delivery.posts import Post
from cogs.runtime.courier import Debt
from cogs.runtime.scheduler import AT_ONCE, Deadline
from cogs.runtime.services import Services
from cogs.scrabble.match import public
from cogs.scrabble.match.lobby_message import LobbyMessages
from cogs.scrabble.match.panels import Panels
from cogs.scrabble.match.text import Scene
from core.rules.players import COMPUTER, Level
from core.scrabble import word_source
from core.scrabble.matches import arrivals, clock
from core.scrabble.matches.arrivals import Arrival
from core.scrabble.matches.umpire import Umpire
from core.scrabble.search import opponent
from core.scrabble.search.service import SearchService
from core.scrabble.search.solver import Scope, Solver
from core.store.owed import OwedPost
from core.store.scrabble import matches
from core.store.scrabble.matches import Header, StoredMatch


def _deadline(header: Header, at: float, action: Callable[[int, float], Awaitable[None]]) -> Deadline:
    dictionary = "" if header.finish else header.terms.dictionary
    return Deadline(f"match {header.id}", Place.of(header), at, partial(action, header.id), dictionary)


class Director:
    """Moves each match on to what it needs next. That can be read from the match, so a restart loses nothing."""

    def __init__(self, services: Services, umpire: Umpire, search: SearchService, panels: Panels) -> None:
        self._db, self._names = services.db, services.names
        self._scheduler, self._courier = services.scheduler, services.courier
        self._umpire, self._search, self._panels = umpire, search, panels
        self._outbox, self.lobby_messages = services.outbox, LobbyMessages(services)

    async def take_up(self) -> None:
        """Take up the stored matches, at the start."""
        for tileset in self._umpire.words.library.tilesets.values():
            await self._db.write(matches.give_tileset, tileset)
        for header in await self._db.read(matches.needing_us):
            self._scheduler.take_up(_deadline(header, header.next_tick or AT_ONCE, self._tick))
        await self._courier.take_up_stored("reminder", self._remind_again)

    def after_change(self, header: Header) -> None:
        """Do what a match needs next, now that a change is on disk. A turn's time runs only once it has been shown.

        Call it straight after the write, with nothing awaited in between, so that changes keep their order.
        """
        self._scheduler.clear(Place.of(header), f"match {header.id}")
        if header.on_turn == COMPUTER:
            self._scheduler.set(_deadline(header, AT_ONCE, self._move_for_computer))
        elif header.messages.board_step < header.step:
            self._panels.refresh(header)
            self._owe("board", header, public.board, arrivals.of_board, arrivals.without_board)
        elif header.announced < header.step:
            self._owe("ping", header, public.ping, arrivals.of_ping, arrivals.without_ping)
        elif header.next_tick is not None:
            self._scheduler.set(_deadline(header, header.next_tick, self._tick))

    def after_joining(self, header: Header) -> None:
        """Do what a match needs next, and rewrite its lobby, after someone has joined it from another message."""
        self.after_change(header)
        if not header.terms.opponent:
            self.lobby_messages.refresh(header)

    def after_leaving(self, header: Header) -> None:
        """The same, for a lobby or a match that someone has left or ended."""
        if header.is_lobby:
            self.lobby_messages.refresh(header)
        else:
            self.after_change(header)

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

    async def scene_of(self, stored: StoredMatch) -> Scene:
        """A match, with all that it takes to word it."""
        return await Scene.of(
            stored, self._names, await self._db.read(self._umpire.for_speech, stored.header)
        )

    def _owe(
        self,
        name: str,
        header: Header,
        compose: Callable[[Scene], Post],
        note_arrival: Callable[..., Arrival],
        note_refusal: Callable[..., Arrival],
    ) -> None:
        async def post() -> Post | None:
            if (stored := await self._unchanged(header)) is None or stored.header.announced == header.step:
                return None
            stored = stored._replace(header=clock.delayed(stored.header, now(), now() - header.changed_at))
            return compose(await self.scene_of(stored))

        arrived = partial(self._arrived, note_arrival, header)
        debt = Debt(
            f"{name} {header.id}",
            Place.of(header),
            header.changed_at,
            post,
            arrived,
            header.locale,
            about=header.step,
            on_giving_up=partial(self._refused, note_refusal, header),
        )
        self._courier.owe(debt)

    async def _refused(self, note_refusal: Callable[..., Arrival], header: Header) -> None:
        self._follow(header, await self._db.write(note_refusal, header.id, header.step, now()))

    async def _unchanged(self, header: Header) -> StoredMatch | None:
        # On the writer, so that it comes after any time that is being given back.
        stored = await self._db.write(self._umpire.by_id, header.id)
        return stored if stored and stored.header.step == header.step else None

    async def _arrived(self, note_arrival: Callable[..., Arrival], header: Header, message_id: int) -> None:
        self._follow(header, await self._db.write(note_arrival, header.id, header.step, message_id, now()))

    def _follow(self, header: Header, arrival: Arrival) -> None:
        if arrival.header:
            self.after_change(arrival.header)
        for message_id in filter(None, arrival.stale):
            self._outbox.delete(Place.of(header), message_id)

    async def move_board(self, header: Header, message_id: int) -> None:
        """Keep this copy of a match's board up to date, in place of the one that it had."""
        self._follow(header, await self._db.write(arrivals.of_copy, header.id, header.step, message_id))

    async def owe_board_again(self, place: Place) -> None:
        """A member who refused a reminder is owed the board, so that their clock waits even after a restart."""
        for header in await self._db.write(matches.note_unshown, place.channel_id, now()):
            self.after_change(header)

    async def _reminder(self, header: Header) -> Post | None:
        if (stored := await self._unchanged(header)) is None or stored.header.announced < header.step:
            return None
        return public.reminder(Scene(*stored, {}, await self._db.read(self._umpire.for_speech, header)))

    def _reminder_debt(self, header: Header, since: float) -> Debt:
        return Debt(
            f"reminder {header.id}",
            Place.of(header),
            since,
            partial(self._reminder, header),
            partial(self._arrived, arrivals.of_ping, header),
            header.locale,
            about=header.step,
            is_stored=True,
        )

    async def _remind_again(self, record: OwedPost) -> Debt | None:
        header = await self._db.read(matches.header, int(record.name.split()[1]))
        return self._reminder_debt(header, record.since) if header and header.step == record.about else None

    async def _tick(self, match_id: int, lost: float) -> None:
        header, is_reminder_due, expired = await self._db.write(self._umpire.tick, match_id, now(), lost)
        if expired:
            self.lobby_messages.refresh(expired)
        if header is None:
            return
        self.after_change(header)
        if is_reminder_due:
            self._courier.owe(self._reminder_debt(header, now()))
