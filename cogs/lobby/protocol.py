"""What the lobby asks of a game."""

from collections.abc import Awaitable, Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol, TypeVar

from cogs.common.interactions import Interaction
from cogs.common.replies import Message
from cogs.delivery.permissions import Place
from core.actor import Actor
from core.phrases import Phrase
from core.servers.members import FollowUp
from core.servers.setup import Choices
from core.store.database import Connection

T = TypeVar("T")
Unworded = Callable[[], str]  # worded only once its reader is known


class Offer(NamedTuple):
    """A game that /play can start. It is played in a channel, or in a thread if the channel is taken."""

    name: str
    label: Phrase
    blurb: Phrase
    require_place: Callable[[Interaction], Awaitable[None]]  # raises if the bot could not run it there
    check: Callable[[Connection, Actor], object]  # raises if this member may not start it there
    begin: Callable[
        [Connection, Actor, int], FollowUp
    ]  # in the channel of this id; the follow-up posts its opening


class PrivateOffer(NamedTuple):
    """One that a member plays in messages of their own."""

    name: str
    label: Phrase
    blurb: Phrase
    show: Callable[[Interaction], Awaitable[None]]
    check: Callable[[Connection, Actor], object]


class OwnGame(NamedTuple):
    """A game that a member is in."""

    label: Phrase
    place: Place
    waits_for_them: bool
    is_lobby: bool


class Use(Enum):
    """What a game is doing in a channel."""

    NOTHING = auto()
    SHARED = auto()  # others can be played beside it
    TAKEN = auto()  # it reads the channel's messages as moves


class Summary(NamedTuple):
    """The game that a channel plays by typing."""

    brief: Unworded  # stays true from word to word, so that the hub seldom needs editing
    standing: Unworded
    rules: Unworded
    language: str


class Applied(NamedTuple):
    """A game's part of a /setup, once it is stored."""

    follow_up: FollowUp
    report: Callable[[], Message]  # for the moderator


class Highlight(NamedTuple):
    """A line of the weekly recap."""

    label: Phrase
    value: Unworded  # plain, so it may hold users' words
    user_id: int | None = None


class Host(Protocol):
    """A game, as the lobby sees it. Whatever takes a connection is a job."""

    def offers(self, *, in_a_server: bool) -> Sequence[Offer | PrivateOffer]:
        """What it can start."""

    def own_games(self, db: Connection, actor: Actor) -> Sequence[OwnGame]:
        """A member's open games."""

    def use_of(self, db: Connection, channel_id: int) -> Use:
        """What it is doing in a channel. A game counts until its result has been told."""

    def summary(self, db: Connection, place: Place, now: float) -> Summary | None:
        """Its game in a channel, if anyone can join that by typing."""

    def present_choices(self, db: Connection, actor: Actor, choices: Choices) -> Choices:
        """The choices, with its own as they stand."""

    def set_up(self, db: Connection, actor: Actor, choices: Choices) -> Applied:
        """Store its own choices."""

    async def highlights(self, guild_id: int, days: range) -> Sequence[Highlight]:
        """The best of a week in a server."""


class Venues(Protocol):
    """Where a game can go when its channel is taken."""

    async def is_taken(self, channel_id: int) -> bool:
        """True if a game reads a channel's messages as moves."""

    def can_open(self, interaction: Interaction) -> bool:
        """True if this place can hold a thread, and both we and the member may use one."""

    async def open(
        self, interaction: Interaction, actor: Actor, label: Phrase, begin: Callable[[Connection, int], T]
    ) -> tuple[int, T]:
        """Open a thread with the member in it, and store a game there with `begin`. Gives its id, and that result."""


def is_taken(db: Connection, hosts: Sequence[Host], channel_id: int) -> bool:
    """True if a game reads a channel's messages as moves."""
    return any(host.use_of(db, channel_id) is Use.TAKEN for host in hosts)


def summary_of(db: Connection, hosts: Sequence[Host], place: Place, now: float) -> Summary | None:
    """The summary of whichever game has a channel."""
    return next(filter(None, (host.summary(db, place, now) for host in hosts)), None)
