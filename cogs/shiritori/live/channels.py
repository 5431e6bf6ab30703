"""Knows which channels have a game, and gives each busy one an inbox. An idle game is just its ids here."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from cogs.common.feature import now
from cogs.delivery.clocks import Clocks
from cogs.delivery.outbox import Outbox
from cogs.delivery.permissions import Place
from cogs.shiritori.live.announcer import Announcer
from cogs.shiritori.live.history import said_live
from cogs.shiritori.live.inbox import Deadline, Event, Inbox, Seen
from cogs.shiritori.live.roles import Roles
from core.shiritori.referee import LATE_SECONDS, Report
from core.store import chains, channels
from core.store.games import StoredGame

if TYPE_CHECKING:
    from cogs.client import WordplayBot

CATCH_UP_WORKERS = 2  # so that reading history leaves most of Discord's rate limit to live games
NOTE_CHAT_EVERY = 200  # messages, so that a catch-up never has to read far back through chat that we saw
UNTICKED_SECONDS = 60  # words stored this shortly before the last stop may never have got their reaction
PAUSE_SECONDS = LATE_SECONDS + 10  # so the referee starts the clock afresh


class Desk:
    """Where every event of every game arrives."""

    def __init__(self, bot: "WordplayBot") -> None:
        self._bot = bot
        self.is_open = True
        self.watched: dict[int, Place] = {}
        # Channels whose history may hold words that we have not seen, and whether their last message id will tell.
        self.behind: dict[int, bool] = {}
        self.inboxes: dict[int, Inbox] = {}
        self.outbox = Outbox(bot)
        self.roles = Roles(bot)
        self.announcer = Announcer(bot, self.outbox, self.roles)
        self.maybe_unticked: dict[int, list[int]] = {}  # message ids by channel, from before the last stop
        self._clocks = Clocks(bot.background, lambda channel_id: self.submit(channel_id, Deadline()))
        self._by_guild: dict[int, set[Place]] = defaultdict(set)
        self._to_catch_up: set[Place] = set()
        self._latest_notice: dict[int, int] = {}
        self._chat: Counter[int] = Counter()
        self._workers = 0
        self._called_up: list[Inbox] | None = None  # None while no task is working through them

    async def open(self) -> None:
        """Take up the games that are stored for this process's servers."""
        for channel_id, guild_id in await self._bot.db.read(channels.live_channels):
            if self._bot.serves(guild_id):
                self._watch(Place(guild_id, channel_id))
        self.fall_behind(self.watched.values(), until_guild_create=True)
        self.maybe_unticked = await self._bot.db.read(chains.latest_messages, UNTICKED_SECONDS)
        await self.roles.load()

    def _watch(self, place: Place) -> None:
        self.watched[place.channel_id] = place
        self._by_guild[place.guild_id].add(place)

    def places_in(self, guild_id: int) -> list[Place]:
        """A server's game channels."""
        return list(self._by_guild.get(guild_id, ()))

    def places_on(self, shard_id: int) -> list[Place]:
        """A shard's game channels."""
        count = self._bot.shard_count or 1
        return [place for place in self.watched.values() if (place.guild_id >> 22) % count == shard_id]

    def follow(self, place: Place, stored: StoredGame | None) -> None:
        """Note which game, if any, a commit has just left in play, and set its clock."""
        if stored is None:
            self.watched.pop(place.channel_id, None)
            self.behind.pop(place.channel_id, None)
            self._by_guild[place.guild_id].discard(place)
        elif place.channel_id not in self.watched:
            self._watch(place)
        self._clocks.set(place.channel_id, stored.deadline if stored else None)

    def pause_clock(self, place: Place) -> None:
        """Hold a game's clock while we cannot tell its players whose turn it is. Looking costs no request."""
        self._clocks.set(place.channel_id, now() + PAUSE_SECONDS)

    def take(self, report: Report) -> None:
        """Follow a game that has just changed, and tell its channel."""
        if self._bot.serves(report.stored.guild_id):
            self.follow(Place.of(report.stored), report.live)
        self.announcer.announce(report)  # /forget-me can change a game that another process referees

    def hear(self, message: Mapping[str, Any]) -> None:
        """Queue a lone word in a game channel. This does not await, so words keep their order."""
        if (channel_id := int(message["channel_id"])) not in self.watched:
            return
        if said := said_live(message, self._latest_notice.get(channel_id)):
            self.submit(channel_id, said)
            return
        if self._bot.user and int(message["author"]["id"]) == self._bot.user.id:
            self._latest_notice[channel_id] = int(message["id"])
        self._chat[channel_id] += 1
        if self._chat[channel_id] % NOTE_CHAT_EVERY == 0:
            self.submit(channel_id, Seen(int(message["id"])))

    def _inbox(self, place: Place) -> Inbox:
        if place.channel_id not in self.inboxes:
            self.inboxes[place.channel_id] = Inbox(self._bot, place)
        return self.inboxes[place.channel_id]

    def submit(self, channel_id: int, event: Event) -> None:
        """Queue an event, if the channel has a game."""
        if self.is_open and (place := self.watched.get(channel_id)):
            self._inbox(place).add(event)

    def call_up(self, inbox: Inbox) -> None:
        """Let an inbox take its next step. One task serves them all, which is far cheaper than one each."""
        if self._called_up is None:
            self._called_up = []
            self._bot.background.run(self._serve_inboxes())
        self._called_up.append(inbox)

    async def _serve_inboxes(self) -> None:
        try:
            while inboxes := self._called_up:
                self._called_up = []
                # All begin before any is awaited, so that their words share a commit.
                steps = [inbox.begin_step() for inbox in inboxes]
                for verdicts in filter(None, steps):
                    await verdicts
        finally:
            self._called_up = None

    def fall_behind(self, places: Iterable[Place], *, until_guild_create: bool = False) -> None:
        """Note that Discord may not have sent us everything. Only GUILD_CREATE renews a last message id."""
        self.behind.update((place.channel_id, until_guild_create) for place in places)

    def catch_up(self, places: Iterable[Place]) -> None:
        """Read what these channels missed, a few at a time. One where somebody types does not wait its turn."""
        self._to_catch_up.update(place for place in places if place.channel_id in self.behind)
        while self._workers < min(CATCH_UP_WORKERS, len(self._to_catch_up)):
            self._workers += 1
            self._bot.background.run(self._work_through_catch_ups())

    async def _work_through_catch_ups(self) -> None:
        try:
            while self._to_catch_up and self.is_open:
                place = self._to_catch_up.pop()
                if place.channel_id not in self.behind:
                    continue
                if place.cached(self._bot) and place.rights(self._bot).see:
                    await self._inbox(place).catch_up()
                else:  # hidden or archived: it waits until it is back, while its last message id goes stale
                    self.fall_behind([place])
        finally:
            self._workers -= 1

    async def abandon(self, place: Place) -> None:
        """End the game of a deleted channel. Its chain stays as history."""
        if place.channel_id in self.watched:
            self.follow(place, None)
            await self._bot.db.write(self._bot.lifecycle.abandon, place.channel_id, now())
