"""Judging what a channel's players typed while Discord was not telling us.

A channel falls behind when we start, identify afresh, lose sight of it, or its queue overflows. It then catches up
before any live move is judged:

    CURRENT -> MAYBE_BEHIND or BEHIND -> CATCHING_UP (read, replay, finish) -> CURRENT
"""

from collections.abc import Awaitable, Callable, Iterable
from enum import Enum, auto
from functools import partial

import discord

from cogs.delivery.background import Background
from cogs.delivery.clock import now
from cogs.delivery.permissions import Place
from cogs.runtime import history
from cogs.runtime.history import Backlog
from cogs.runtime.listener import BATCH, Queue
from cogs.runtime.places import Places
from core.errors import WordplayError
from core.store.database import Database


class Lag(Enum):
    """Whether a channel may have messages that its game has not seen, as after a restart or a lost connection."""

    CURRENT = auto()
    MAYBE_BEHIND = auto()  # the server is about to be sent to us whole, and its last message id will tell
    BEHIND = auto()  # only the history can tell
    CATCHING_UP = auto()


class CatchUp:
    """Knows which channels may have missed messages, and reads their history back to their games."""

    def __init__(self, client: discord.Client, db: Database, background: Background, places: Places) -> None:
        self._client, self._db, self._background, self._places = client, db, background, places
        self._lags: dict[Place, Lag] = {}  # CURRENT is left out

    def note_gap(self, places: Iterable[Place], lag: Lag) -> None:
        """Mark channels as having perhaps missed messages, so that their history is read before their next move.

        `lag` is BEHIND if the history must be read, or MAYBE_BEHIND if the channel's last message id may show that
        there is no need.
        """
        self._lags.update(dict.fromkeys(places, lag))

    def is_behind(self, place: Place) -> bool:
        """True if a channel may have missed messages, and has not yet begun to catch up on them."""
        return self._lags.get(place) in (Lag.MAYBE_BEHIND, Lag.BEHIND)

    def work_through(self, places: Iterable[Place], take_turn: Callable[[Place], Awaitable[None]]) -> None:
        """For each of `places` that may have missed messages, queue a low-priority call of `take_turn` to read them.

        A channel that is hidden or archived stays marked for later. One in which somebody types does not wait for this
        call: its history is read before that message is judged.
        """

        async def if_still_behind(place: Place) -> None:
            if not self.is_behind(place):
                return
            if place.cached(self._client) and place.rights(self._client).see:
                await take_turn(place)
            else:  # if it is hidden or archived, it waits until it is back, while its last message id goes stale
                self.note_gap([place], Lag.BEHIND)
                await self._places.notice_if_deleted(place)

        for place in filter(self.is_behind, places):
            self._background.chore(("catch up", place), partial(if_still_behind, place))

    async def run(self, queue: Queue) -> None:
        """Read the messages that a queue's channel has missed, and have its game judge them.

        Live events wait in the queue meanwhile. If the database fails, this raises WordplayError and the channel stays
        behind.
        """
        place = queue.place
        was, self._lags[place] = self._lags.get(place, Lag.CURRENT), Lag.CATCHING_UP
        try:
            backlog = await self._read(queue, was)
            await self._replay(queue, backlog)
            await self._finish(queue, backlog)
        except WordplayError:  # the database failed; what is not stored is still in the history
            self._lags[place] = Lag.BEHIND
            raise
        finally:
            if self._lags[place] is Lag.CATCHING_UP:  # or else a new gap has opened since
                del self._lags[place]

    async def _read(self, queue: Queue, lag: Lag) -> Backlog:
        """Fetch a channel's messages since the last one judged, unless its last message id shows there are none."""
        after = await self._db.read(queue.listener.judged_up_to, queue.place.channel_id)
        if lag is Lag.MAYBE_BEHIND and not queue.place.had_messages_after(self._client, after):
            return Backlog()
        return await history.read_after(self._client, queue.place, after)

    async def _replay(self, queue: Queue, backlog: Backlog) -> None:
        """Have a channel's game judge the moves in `backlog`, the messages that it missed, in the order typed.

        Queued moves that were typed before the last missed one are judged with them. No mistake among any of these
        costs its player anything.
        """
        place, listener = queue.place, queue.listener
        live = {move.message_id: move for move in queue.moves()}
        found = listener.missed_moves(place, backlog.messages)
        missed = {move.message_id: move for move in found if move.message_id not in live}
        last_missed = max(missed, default=0)
        # Those live ones stay in the queue, where they will be passed over as judged.
        moves = [
            listener.excused(move) for each, move in sorted((live | missed).items()) if each <= last_missed
        ]
        for start in range(0, len(moves), BATCH):
            batch = moves[start : start + BATCH]
            for follow_up in await self._db.write(listener.replay, place, batch, now(), missed):
                follow_up()

    async def _finish(self, queue: Queue, backlog: Backlog) -> None:
        """Tell a channel's game that its missed messages have been judged, and up to which message id.

        That id stays below any move that is still queued. If some of the history could not be read, mistakes in the
        queued moves will cost nothing.
        """
        read_to = min([backlog.read_to, *(move.message_id - 1 for move in queue.moves())])
        await queue.listener.caught_up(queue.place, backlog._replace(read_to=read_to))
        if backlog.capped or backlog.failed:  # players may be following a move that we never saw
            queue.excuse_moves()
