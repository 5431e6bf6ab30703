"""What a game does with the messages of a channel that it listens to, and the queue in which they wait for it."""

from collections import deque
from collections.abc import Awaitable, Callable, Container, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from cogs.delivery.permissions import Place
from cogs.runtime.history import CAP, Backlog, RawMessage
from core.errors import WordplayError
from core.store.database import Connection

BATCH = 6  # moves in one job, so that a flood in one channel cannot hold up the others

# What is to be done on the event loop once a change is on disk, such as posting it or setting a clock.
FollowUp = Callable[[], None]


class Typed(Protocol):
    """A game's own record of a message that may be a move. The inbox needs only its `message_id`."""

    @property
    def message_id(self) -> int:
        """The id of the message, by which moves are put in order."""


M = TypeVar("M", bound=Typed)


class Listener(Generic[M]):
    """The base class by which a game that is played by typing gets its channel's messages from the `Inbox`.

    `M` is the game's own type for a move. A game must write `move_in`, `judged_up_to` and `judge`; the rest have
    defaults. A method that takes a connection runs on a database thread, so it must not touch Discord: for that it
    returns callbacks, which are run after the commit.
    """

    def move_in(self, place: Place, message: RawMessage) -> M | None:
        """Read a new message as a move, or give None for chat. It gets bots' messages too, our own included."""
        raise NotImplementedError

    def missed_moves(self, place: Place, messages: Sequence[RawMessage]) -> list[M]:
        """Read the moves in messages that come from the channel's history, oldest first."""
        return [move for message in messages if (move := self.move_in(place, message))]

    def judged_up_to(self, db: Connection, channel_id: int) -> int:
        """The id of the last message that the game has dealt with. The history is read from there."""
        raise NotImplementedError

    def judge(self, db: Connection, place: Place, moves: Sequence[M], now: float) -> Sequence[FollowUp]:
        """Judge some moves in order, and store the result together with their message ids.

        Returns the callbacks to run after the commit, such as sending reactions. It must skip a move that is judged
        already, since one message can come both live and from the history, and any move by a member whom moderators
        have barred.
        """
        raise NotImplementedError

    def replay(
        self, db: Connection, place: Place, moves: Sequence[M], now: float, missed: Container[int]
    ) -> Sequence[FollowUp]:
        """Judge moves while catching up on a channel's history. By default, this is the same as `judge`.

        `missed` has the message ids of those that were typed while the bot was not listening. Returns the callbacks to
        run after the commit.
        """
        return self.judge(db, place, moves, now)

    def excused(self, move: M) -> M:
        """Return a copy of a move, marked so that a mistake in it costs nothing. By default, the move itself.

        The inbox uses it for moves that were typed while players could not see the verdicts before them.
        """
        return move

    def owes_a_prompt(self, place: Place) -> bool:
        """True while the bot has yet to show the players what they must answer.

        Mistakes in their queued moves then cost nothing.
        """
        return False

    async def caught_up(self, place: Place, backlog: Backlog) -> None:
        """Called once the moves that a channel missed have all been judged, for instance to post a summary.

        `backlog` has the messages that were read from its history. By default, this does nothing.
        """

    async def time_up(self, place: Place, due: float, lost: float) -> None:
        """Act on the deadline `due`, which was given to `Inbox.set_clock`, after every move that came before it.

        `lost` is the seconds for which players could not play. If it is not 0, give them back with a new deadline.
        """

    def stalled(self, place: Place, error: WordplayError) -> None:
        """Tell the channel why its moves have to wait, as when the disk is full. They are kept, and tried again."""


class Errand(NamedTuple):
    """Work that must keep its place among a channel's moves, such as noting that a message was deleted."""

    run: Callable[[], Awaitable[object]]


@dataclass
class TimeUp:
    """A queued event: a channel's deadline has come, or its clock has started again after standing still."""

    due: float
    lost: float  # seconds that must cost no one
    has_looked: bool = False  # in the history, for a move that the gateway did not bring


def is_a_move(event: object) -> bool:
    """True if a queued event is a player's move, and not a timeout (`TimeUp`) or other work (`Errand`)."""
    return not isinstance(event, (Errand, TimeUp))


class Queue:
    """One channel's events in order: players' moves, timeouts, and other work that must keep its place among them.

    An event leaves only once it has been dealt with.
    """

    def __init__(self, place: Place, listener: Listener[Any]) -> None:
        self.place, self.listener = place, listener
        self.events: deque[Any] = deque()
        self.is_busy = False  # a step is under way or about to be
        self.is_stalled = False  # the database failed, and the channel has been told

    @property
    def is_full(self) -> bool:
        """True if the queue holds CAP events. Further ones are dropped, and moves are later read from the history."""
        return len(self.events) >= CAP

    def moves(self) -> list[Typed]:
        """The players' moves that are waiting in this queue, in order, without its other events."""
        return list(filter(is_a_move, self.events))

    def leading_moves(self) -> list[Typed]:
        """The moves at the head of the queue, up to BATCH of them, stopping at the first event that is not a move."""
        batch: list[Typed] = []
        for event in self.events:
            if not is_a_move(event) or len(batch) == BATCH:
                break
            batch.append(event)
        return batch

    def excuse_moves(self) -> None:
        """Replace each queued move with its `Listener.excused` copy, so that a mistake in it costs nothing."""
        self.events = deque(self.listener.excused(each) if is_a_move(each) else each for each in self.events)
