"""Which channels have a game of Shiritori, and what is remembered of each between one word and the next."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from cogs.delivery.permissions import Place
from cogs.runtime.inbox import Inbox
from cogs.runtime.listener import Listener
from cogs.shiritori.live.offer_buttons import OfferButtons
from core.rules.shiritori.false_links import NearMove
from core.rules.shiritori.state import Verdict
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
    near_moves: tuple[NearMove, ...] = ()  # they go to the referee with the next word, and so cost no write
    missed: Counter[Verdict] | None = None  # the verdicts of a catch-up that is under way, for its summary

    def note_near_moves(self, seen: Iterable[NearMove]) -> None:
        """Remember how some ignored messages start and end, since players may answer them as if they had counted."""
        self.near_moves = (*self.near_moves, *seen)[-NEAR_MOVES_KEPT:]


class GameChannels:
    """Tracks the channels that have a Shiritori game: has their messages sent to it, and keeps their timers set."""

    def __init__(self, inbox: Inbox, listener: Listener[Said], offers: OfferButtons) -> None:
        self._inbox, self._listener, self._offers = inbox, listener, offers
        self._by_id: dict[int, GameChannel] = {}

    def get(self, channel_id: int) -> GameChannel | None:
        """What is remembered about the channel with this id, or None if it has no game of Shiritori."""
        return self._by_id.get(channel_id)

    def watch(self, place: Place, language: str) -> GameChannel | None:
        """Start listening to a channel for words of a language, and return its `GameChannel`.

        Returns None if its server belongs to another process.
        """
        if self._inbox.listen(place, self._listener):
            if channel := self._by_id.get(place.channel_id):
                channel.language = language
            else:
                self._by_id[place.channel_id] = GameChannel(place, language)
        return self._by_id.get(place.channel_id)

    def track(self, place: Place, stored: StoredGame | None) -> None:
        """Call this after a commit has changed a channel's game, to listen for its words and set its timer.

        `stored` is the game now in play there, or None to stop listening. Hint and Skip buttons that are out of date
        are removed.
        """
        self._offers.follow(place, stored)
        if stored is None:
            self._by_id.pop(place.channel_id, None)
            self._inbox.stop_listening(place, self._listener)
        elif channel := self.watch(place, stored.language):
            channel.is_reply_unseen &= channel.link[0] == stored.id
            channel.link = (stored.id, stored.game.length)
            self._inbox.set_clock(place, stored.deadline, stored.language)

    def drop_server(self, guild_id: int) -> None:
        """Stop listening to the channels of a server whose games are erased."""
        for place in self._inbox.places_in(guild_id):
            self.track(place, None)
