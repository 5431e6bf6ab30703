"""Judging what a channel's players typed while Discord was not telling us.

A channel falls behind when we start, identify afresh, lose sight of it, or its queue overflows. It then catches up
before any live word is judged:

    CURRENT -> MAYBE_BEHIND or BEHIND -> CATCHING_UP (read, replay, finish) -> CURRENT
"""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from enum import Enum, auto
from functools import partial

import discord

from cogs.delivery.clock import now
from cogs.delivery.outbox import Reaction
from cogs.delivery.permissions import Place
from cogs.runtime.services import Services
from cogs.shiritori.live import history
from cogs.shiritori.live.announcer import Announcer
from cogs.shiritori.live.channels import GameChannels
from cogs.shiritori.live.queue import BATCH, Queue, forgiven
from core.errors import WordplayError
from core.rules.shiritori.state import Verdict
from core.shiritori.referee import Referee
from core.store.shiritori import chains, channels
from core.store.shiritori.games import StoredGame

UNTICKED_SECONDS = 60  # words stored this shortly before the last stop may never have got their reaction
UNTICKED_DEPTH = 100  # one page of history


class State(Enum):
    """How far a channel's game can be trusted to have seen its messages."""

    CURRENT = auto()
    MAYBE_BEHIND = auto()  # the server is about to be sent to us whole, and its last message id will tell
    BEHIND = auto()  # only the history can tell
    CATCHING_UP = auto()


class CatchUp:
    """Holds each channel's `State`. Nothing else changes it."""

    def __init__(
        self, services: Services, referee: Referee, channels: GameChannels, announcer: Announcer
    ) -> None:
        self._client, self._db, self._places = services.client, services.db, services.places
        self._background, self._outbox = services.background, services.outbox
        self._referee, self._channels, self._announcer = referee, channels, announcer
        self._states: dict[Place, State] = {}  # CURRENT is left out
        self._maybe_unticked: dict[int, list[int]] = {}  # message ids, by channel

    # 1. Falling behind

    async def begin_after_a_start(self) -> None:
        """Every channel may have missed words, and its last few may lack their ✅."""
        self.note_gap(self._channels.places(), State.MAYBE_BEHIND)
        self._maybe_unticked = await self._db.read(chains.latest_messages, UNTICKED_SECONDS)

    def note_gap(self, places: Iterable[Place], state: State) -> None:
        """Note that Discord may not have sent us everything."""
        self._states.update(dict.fromkeys(places, state))

    def is_behind(self, place: Place) -> bool:
        """True if the channel must catch up before its next event."""
        return self._states.get(place) in (State.MAYBE_BEHIND, State.BEHIND)

    # 2. Waiting for a turn. A channel in which somebody types skips this.

    def work_through(self, places: Iterable[Place], take_turn: Callable[[Place], Awaitable[None]]) -> None:
        """Give each that is behind its turn, as a chore. `take_turn` calls `run` on the channel's queue."""

        async def if_still_behind(place: Place) -> None:
            if not self.is_behind(place):
                return
            if place.cached(self._client) and place.rights(self._client).see:
                await take_turn(place)
            else:  # if it is hidden or archived, it waits until it is back, while its last message id goes stale
                self.note_gap([place], State.BEHIND)
                await self._places.notice_if_deleted(place)

        for place in filter(self.is_behind, places):
            self._background.chore(("catch up", place), partial(if_still_behind, place))

    # 3. Catching up

    async def run(self, queue: Queue) -> None:
        """Catch one channel up. Its queue takes in live events meanwhile, and judges none."""
        place = queue.place
        was, self._states[place] = self._states.get(place, State.CURRENT), State.CATCHING_UP
        try:
            backlog = await self._read(place, was)
            verdicts = await self._replay(queue, backlog)
            await self._finish(queue, backlog, verdicts)
        except WordplayError:  # the database failed; what is not stored is still in the history
            self._states[place] = State.BEHIND
            raise
        finally:
            if self._states[place] is State.CATCHING_UP:  # or else a new gap has opened since
                del self._states[place]

    async def _read(self, place: Place, was: State) -> history.Backlog:
        after = (await self._db.read(channels.judged, place.channel_id)).latest
        if was is State.MAYBE_BEHIND and not place.had_messages_after(self._client, after):
            return history.Backlog([])
        return await history.read_after(
            self._client, place, after, self._channels.language_in(place.channel_id)
        )

    async def _replay(self, queue: Queue, backlog: history.Backlog) -> Counter[Verdict]:
        """Judge the missed words at no risk, in order with any live ones that fall between them."""
        live = {said.message_id: said for said in queue.words()}
        missed = {said.message_id: said for said in backlog.words if said.message_id not in live}
        last_missed = max(missed, default=0)
        # Those live ones stay in the queue, where they will be passed over as judged.
        words = [forgiven(said) for each, said in sorted((live | missed).items()) if each <= last_missed]
        verdicts: Counter[Verdict] = Counter()
        for start in range(0, len(words), BATCH):
            batch = words[start : start + BATCH]
            for report in await self._db.write(self._referee.judge, queue.place.channel_id, batch, now()):
                if report.message_id in missed:
                    verdicts[report.rulings[0].verdict] += 1
                    self._announcer.publish_late(report)
                else:
                    self._announcer.publish(report)
        return verdicts

    async def _finish(self, queue: Queue, backlog: history.Backlog, verdicts: Counter[Verdict]) -> None:
        """Note how far we have read, start the clock again, and tell the channel once."""
        place = queue.place
        read_to = min([backlog.read_to, *(said.message_id - 1 for said in queue.words())])
        stored = await self._db.write(self._referee.resume, place.channel_id, read_to, now())
        if backlog.capped or backlog.failed or verdicts[Verdict.ACCEPTED] < verdicts.total():
            queue.forgive_waiting()  # their players may have been following a word that did not count
        self._channels.track(place, stored)
        if channel := self._channels.get(place.channel_id):
            channel.note_near_moves(backlog.near_moves)
        if stored:
            is_reply_lost = await self._ends_on_a_players_word(stored)
            await self._announcer.caught_up(
                stored, verdicts, capped=backlog.capped, failed=backlog.failed, is_reply_lost=is_reply_lost
            )
        if (unsure := self._maybe_unticked.pop(place.channel_id, None)) and place.rights(self._client).react:
            self._outbox.when_idle(place, partial(self._tick_again, place, unsure))

    async def _ends_on_a_players_word(self, stored: StoredGame) -> bool:
        """In versus, that means that the computer's answer was stored and never posted."""
        last = getattr(Place.of(stored).cached(self._client), "last_message_id", None)
        is_answered = stored.game.rules.traits.computer_answers and last is not None
        return is_answered and last == await self._db.read(chains.latest_message, stored.id)

    async def _tick_again(self, place: Place, message_ids: list[int]) -> None:
        """A crash can fall between a word's commit and its reaction."""
        after = discord.Object(min(message_ids) - 1)
        async for message in place.messageable(self._client).history(after=after, limit=UNTICKED_DEPTH):
            if message.id in message_ids and not any(reaction.me for reaction in message.reactions):
                self._outbox.react_when_idle(place, Reaction(message.id, message.author.id, history.TICK))
