"""Which channels have a game. An idle game is just its ids here, and perhaps a deadline."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from cogs.delivery.permissions import Place
from cogs.runtime.scheduler import Deadline, Scheduler
from cogs.shiritori.live.offer_buttons import OfferButtons
from cogs.shiritori.live.queue import TimeUp
from core.lexicon.library import Library
from core.rules.languages import ENGLISH, Language
from core.rules.shiritori.false_links import NearMove
from core.shiritori.reports import Said
from core.store.shiritori.games import StoredGame

NEAR_MOVES_KEPT = 60


@dataclass(slots=True)
class GameChannel:
    """A channel with a game, and the little that is known of it without asking the database."""

    place: Place
    language: str  # the game's, by its code
    latest_notice: int | None = None  # our own last message that everyone can see and reply to
    last_word_at: float = 0  # when someone last tried a word, if they have since the start
    chat: int = 0  # messages that were no move
    link: tuple[int, int] = (0, 0)  # the game's id and length, which tell if a notice is stale
    echo: Said | None = None  # the last lone word from a webhook, such as PluralKit's copy of a move
    is_reply_unseen: bool = False  # the computer has played a word that the channel has not been shown
    refused_prompts: int = 0  # by Discord, for good and in a row
    failed_reads: int = 0  # of its history, in a row
    near_moves: tuple[NearMove, ...] = ()  # they go to the referee with the next word, and so cost no write

    def note_near_moves(self, seen: Iterable[NearMove]) -> None:
        """Remember how some ignored messages start and end."""
        self.near_moves = (*self.near_moves, *seen)[-NEAR_MOVES_KEPT:]


class GameChannels:
    """The game channels of this process's servers."""

    def __init__(
        self, scheduler: Scheduler, serves: Callable[[int], bool], library: Library, offers: OfferButtons
    ) -> None:
        self.on_time_up: Callable[[int, TimeUp], None] = lambda channel_id, event: None
        self._scheduler, self._serves, self._library = scheduler, serves, library
        self._offers = offers
        self._by_id: dict[int, GameChannel] = {}
        self._by_guild: dict[int, set[Place]] = defaultdict(set)

    def __len__(self) -> int:
        return len(self._by_id)

    def get(self, channel_id: int) -> GameChannel | None:
        """The channel, if it has a game."""
        return self._by_id.get(channel_id)

    def language_in(self, channel_id: int) -> Language:
        """The rules by which a channel's messages are read: they say how many runs of letters make a move."""
        channel = self._by_id.get(channel_id)
        return self._library.rules_of(channel.language) if channel else ENGLISH

    def places(self) -> list[Place]:
        """All of them."""
        return [channel.place for channel in self._by_id.values()]

    def places_in(self, guild_id: int) -> list[Place]:
        """A server's."""
        return list(self._by_guild.get(guild_id, ()))

    def watch(self, place: Place, language: str) -> None:
        """Listen to a channel for words of a language, unless it is another process's."""
        if channel := self._by_id.get(place.channel_id):
            channel.language = language
        elif self._serves(place.guild_id):
            self._by_id[place.channel_id] = GameChannel(place, language)
            self._by_guild[place.guild_id].add(place)

    def track(self, place: Place, stored: StoredGame | None) -> None:
        """Note which game, if any, a commit has just left in play, and set its clock."""
        self._offers.follow(place, stored)
        if stored:
            self.watch(place, stored.language)
            if channel := self._by_id.get(place.channel_id):
                channel.is_reply_unseen &= channel.link[0] == stored.id
                channel.link = (stored.id, stored.game.length)
        elif self._by_id.pop(place.channel_id, None):
            self._by_guild[place.guild_id].discard(place)
        if stored and stored.deadline is not None:
            self._scheduler.set(self.deadline_of(stored, stored.deadline))
        else:
            self._scheduler.clear(place, f"turn {place.channel_id}")

    def deadline_of(self, stored: StoredGame, at: float) -> Deadline:
        """A game's deadline, which joins its channel's events so that it keeps its order among the words."""

        async def submit(lost: float) -> None:
            self.on_time_up(stored.channel_id, TimeUp(at, lost))

        return Deadline(f"turn {stored.channel_id}", Place.of(stored), at, submit, stored.language)

    def drop_server(self, guild_id: int) -> None:
        """Stop listening to a server whose games are erased."""
        for place in self.places_in(guild_id):
            self.track(place, None)
