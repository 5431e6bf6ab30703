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
    """Make a match's timer for the time `at`. A match has only one, so setting this replaces any other.

    It calls `action` with the match's id, and the seconds for which the timer was paused because no one could play.
    """
    dictionary = "" if header.finish else header.terms.dictionary
    return Deadline(f"match {header.id}", Place.of(header), at, partial(action, header.id), dictionary)


class Director:
    """Does what each match needs after a change: moves for the computer, posts the board and ping, runs the clock.

    What comes next is always read from the stored match, so a restart loses nothing.
    """

    def __init__(self, services: Services, umpire: Umpire, search: SearchService, panels: Panels) -> None:
        self._db, self._names = services.db, services.names
        self._scheduler, self._courier = services.scheduler, services.courier
        self._umpire, self._search, self._panels = umpire, search, panels
        self._outbox, self.lobby_messages = services.outbox, LobbyMessages(services)

    async def take_up(self) -> None:
        """Resume the stored matches as the bot starts: set their timers, and send any reminders that are still unsent.

        A match that has no stored copy of its tile set is given one first.
        """
        for tileset in self._umpire.words.library.tilesets.values():
            await self._db.write(matches.give_tileset, tileset)
        for header in await self._db.read(matches.needing_us):
            self._scheduler.take_up(_deadline(header, header.next_tick or AT_ONCE, self._tick))
        await self._courier.take_up_stored("reminder", self._remind_again)

    def after_change(self, header: Header) -> None:
        """Start the next thing that a changed match needs: the computer's move, the board, the ping or the clock.

        Each of those calls this again when it is done, so a turn's time runs only once the turn has been shown. Call it
        straight after the write, with nothing awaited in between, so that changes keep their order.
        """
        self._scheduler.clear(Place.of(header), f"match {header.id}")
        if header.on_turn == COMPUTER:
            self._scheduler.set(_deadline(header, AT_ONCE, self._move_for_computer))
        elif header.messages.board_step < header.step:
            self._panels.refresh(header)
            self._owe("board", header, public.board, arrivals.of_board, arrivals.without_board)
        elif header.is_unannounced:
            self._owe("ping", header, public.ping, arrivals.of_ping, arrivals.without_ping)
        elif header.next_tick is not None:
            self._scheduler.set(_deadline(header, header.next_tick, self._tick))

    def after_joining(self, header: Header) -> None:
        """After someone joins a match from outside its lobby's message, as from /play, start what it needs next.

        The lobby's message is also rewritten, unless the match is against the computer.
        """
        self.after_change(header)
        if not header.terms.opponent:
            self.lobby_messages.refresh(header)

    def after_leaving(self, header: Header) -> None:
        """Tell the channel that someone has left or ended a match: rewrite its lobby's message, or post its news."""
        if header.is_lobby:
            self.lobby_messages.refresh(header)
        else:
            self.after_change(header)

    async def _move_for_computer(self, match_id: int, _lost: float) -> None:
        """Take the computer's turn in a match: challenge or accept the last play if need be, then search and move."""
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
        """The tile set and words that a search may use for a match: its dictionary, with the server's own words."""
        header, tileset = stored.header, stored.match.sheet.tileset
        source = await self._db.read(
            word_source.chosen, self._umpire.words, header.guild_id or None, tileset, header.terms.dictionary
        )
        return source.scope()

    async def scene_of(self, stored: StoredMatch) -> Scene:
        """Gather what is needed to describe a match: the match, its players' names, and which words may be shown."""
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
        """Post a match's board, or the ping that calls the next player, and retry until it arrives.

        `name` is "board" or "ping", and `compose` builds the post. It is dropped if the match has changed since
        `header` was read, or has been announced meanwhile. `note_arrival` is the database write that stores the
        message's id, and `note_refusal` the one to run if Discord refuses the post for good.
        """

        async def post() -> Post | None:
            """Make the post as it would be now, showing the turn's time from now. None if it is no longer needed."""
            if (stored := await self._unchanged(header)) is None or not stored.header.is_unannounced:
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
        """Store that Discord has refused a match's board or ping for good, and carry the match on without it."""
        self._follow(header, await self._db.write(note_refusal, header.id, header.step, now()))

    async def _unchanged(self, header: Header) -> StoredMatch | None:
        """Load a match, or return None if it is gone or has changed since `header` was read."""
        # On the writer, so that it comes after any time that is being given back.
        stored = await self._db.write(self._umpire.by_id, header.id)
        return stored if stored and stored.header.step == header.step else None

    async def _arrived(self, note_arrival: Callable[..., Arrival], header: Header, message_id: int) -> None:
        """Store the id of a match's board, ping or reminder that has just been posted, and carry the match on."""
        self._follow(header, await self._db.write(note_arrival, header.id, header.step, message_id, now()))

    def _follow(self, header: Header, arrival: Arrival) -> None:
        """After a match's message has been posted or given up on, do what `arrival` says is left to do.

        That is to start what the match needs next, if anything, and to delete the older messages that are now replaced.
        """
        if arrival.header:
            self.after_change(arrival.header)
        for message_id in filter(None, arrival.stale):
            self._outbox.delete(Place.of(header), message_id)

    async def move_board(self, header: Header, message_id: int) -> None:
        """Adopt `message_id`, which /match show has just posted, as the board message that the bot keeps up to date.

        The old one is deleted. Nothing changes if the match is over, or has changed since `header` was read.
        """
        self._follow(header, await self._db.write(arrivals.of_copy, header.id, header.step, message_id))

    async def owe_board_again(self, place: Place) -> None:
        """Stop the clocks of the matches in a DM that refuses our messages, until their boards can be posted again.

        The matches are stored as not yet shown, so their clocks go on waiting after a restart.
        """
        for header in await self._db.write(matches.note_unshown, place.channel_id, now()):
            self.after_change(header)

    async def _reminder(self, header: Header) -> Post | None:
        """Build the post that warns the player on turn that their time is short.

        None if the match has changed since `header` was read, or the channel has not yet been told of this turn.
        """
        if (stored := await self._unchanged(header)) is None or stored.header.is_unannounced:
            return None
        return public.reminder(Scene(*stored, {}, await self._db.read(self._umpire.for_speech, header)))

    def _reminder_debt(self, header: Header, since: float) -> Debt:
        """A match's reminder as a `Debt`: a post that the courier stores, and retries until it arrives."""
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
        """Rebuild a reminder that was unsent when the bot stopped. None if its match is gone or has moved on."""
        header = await self._db.read(matches.header, int(record.name.split()[1]))
        return self._reminder_debt(header, record.since) if header and header.step == record.about else None

    async def _tick(self, match_id: int, lost: float) -> None:
        """Handle a match's timer: record the time used, remind or time out the player on turn, or close an old lobby.

        `lost` is the seconds for which no one could play in the channel, as in an outage. The player gets them back.
        """
        header, is_reminder_due, expired = await self._db.write(self._umpire.tick, match_id, now(), lost)
        if expired:
            self.lobby_messages.refresh(expired)
        if header is None:
            return
        self.after_change(header)
        if is_reminder_due:
            self._courier.owe(self._reminder_debt(header, now()))
