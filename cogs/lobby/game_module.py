"""`GameModule`, which is all that the bot knows of a game, and `Games`, the list of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar, cast

from discord.ext import commands

from cogs.common.buttons import Locator
from cogs.common.interactions import Interaction
from cogs.common.replies import Message
from cogs.common.tree import CommandGroup
from cogs.delivery.permissions import Place
from cogs.lobby.offers import Offer, Opening, OpenLobby, OwnGame, PrivateOffer, Use
from cogs.lobby.setup_form import Question
from cogs.runtime.history import RawMessage
from cogs.runtime.listener import FollowUp
from cogs.runtime.services import Services
from core.actor import Actor
from core.phrases import Phrase
from core.rules.stars import StarSource
from core.servers import zones
from core.servers.members import Forgetting
from core.store import guilds
from core.store.database import Connection, Work

Unworded = Callable[[], str]  # text that is worded only once its reader's language is known


class HelpPage(NamedTuple):
    """A page of /help. A command alone in backticks becomes a link, and an example with options runs as it stands."""

    title: Phrase
    text: str


class Summary(NamedTuple):
    """The wording of a channel's standing game, which anyone can join by typing, for /play, /help and the hub."""

    brief: Unworded  # stays true from move to move, so that the hub seldom needs editing
    standing: Unworded  # what to type now
    rules: Unworded
    language: str


class Applied(NamedTuple):
    """What a game returns once it has stored its part of a /setup: work for after the commit, and its report."""

    follow_ups: Sequence[FollowUp] = ()
    report: Callable[[], Message] = lambda: Message("")  # its lines in the answer to the moderator


class Highlight(NamedTuple):
    """A game's line in the weekly recap, such as the best word, with the member who earned it if there is one."""

    label: Phrase
    value: Unworded  # plain, so it may hold users' words
    user_id: int | None = None


class Piece(NamedTuple):
    """The result of one step of a long job: whether work remains, and what to do once the step is committed.

    Long jobs go in steps so that moves can be judged between them.
    """

    work: Work = Work.DONE
    follow_ups: Sequence[FollowUp] = ()


class GameModule(commands.Cog):
    """A game. Subclass it, override what the game has, and add the class to `GAMES` in `cogs/client.py`.

    Every default does nothing. It is a cog, so it can have commands, buttons and listeners of its own. A method that
    takes a connection is a job: it runs on a database thread, and leaves whatever touches Discord to its follow-ups.

    A game that is switched off is still made, so `__init__` must start nothing. Only `use_of`, `close` and the methods
    under "Its data" are then called, and their follow-ups are dropped.
    """

    name: ClassVar[str]  # in the GAMES setting, and in buttons' ids
    help_pages: ClassVar[Mapping[str, HelpPage]] = {}  # by topic
    help_lines: ClassVar[Mapping[str, Phrase]] = {}  # added to the shared pages, by topic
    star_sources: ClassVar[Sequence[StarSource]] = ()
    # What /manage roles can give a role for, and how it is described.
    awards: ClassVar[Mapping[str, Phrase]] = {}
    deeds: ClassVar[Mapping[str, Phrase]] = {}  # its lines of /manage log, with {who}, {target} and {detail}
    presets: ClassVar[Sequence[str]] = ()  # for `/setup preset:`, if /setup gives the channel to this game
    when_forgotten: ClassVar[str] = ""  # what /forget-me warns of
    # By the name that this game's button handlers give an id: how to find its place. A press elsewhere is refused.
    locators: ClassVar[Mapping[str, Locator]] = {}

    def __init__(self, services: Services) -> None:
        self.services = services

    # Running

    def cogs(self) -> Sequence[commands.Cog | CommandGroup]:
        """The game's other cogs, and the groups of commands that it has, such as /match."""
        return ()

    def manage_cogs(self) -> Sequence[commands.Cog]:
        """The cogs whose commands go under /manage."""
        return ()

    async def take_up(self) -> None:
        """Resume the stored games at start-up: listen to their channels, set their clocks, and send unsent posts."""

    async def warm_up(self) -> None:
        """Do any slow preparation, such as building a cache, shortly after the bot has connected."""

    def close(self) -> None:
        """Release what the game holds, such as a process, as the bot stops."""

    def on_raw_message(self, message: RawMessage) -> None:
        """Look at the JSON of any new message, without awaiting. For moves, in order and none missed, use `Inbox`."""

    def verdict_counts(self) -> Mapping[str, int]:
        """How many moves have had each verdict since the start, for /metrics."""
        return {}

    # Starting it

    def offers(self, *, in_a_server: bool) -> Sequence[Offer | PrivateOffer]:
        """The ways to start this game that /play lists: in a server, or with `in_a_server` False in a DM."""
        return ()

    def opening(self, db: Connection, game_id: int) -> Opening | None:
        """The message that begins a game, as it would be now. None if it has none, or it is no longer worth posting."""
        return None

    def use_of(self, db: Connection, channel_id: int) -> Use:
        """What the game is doing in a channel. A thread is archived once no game has a use for it."""
        return Use.NOTHING

    def own_games(self, db: Connection, actor: Actor) -> Sequence[OwnGame]:
        """The games that a member is still in, for /play to list."""
        return ()

    def open_lobbies(self, db: Connection, guild_id: int) -> Sequence[OpenLobby]:
        """This game's lobbies in a server that are waiting for players, and that any member may join."""
        return ()

    def join(self, db: Connection, actor: Actor, game_id: int) -> Sequence[FollowUp]:
        """Seat a member in one of the `open_lobbies`, from /play. The actor's channel is the lobby's."""
        return ()

    # The channel and the server

    def summary(self, db: Connection, place: Place, now: float) -> Summary | None:
        """Describe the channel's standing game, which anyone can join by typing. None if this game has none there."""
        return None

    def setup_questions(self, db: Connection, actor: Actor) -> Sequence[Question]:
        """The game's fields in the form of /setup, each with its present answer in the actor's channel."""
        return ()

    def set_up(self, db: Connection, actor: Actor, answers: Mapping[str, Any]) -> Applied:
        """Store a moderator's answers to the `setup_questions`, which come by each question's name."""
        return Applied()

    async def highlights(self, guild_id: int, days: range) -> Sequence[Highlight]:
        """This game's lines in a server's weekly recap. `days` are the week's dates, as by `date.toordinal`."""
        return ()

    async def words_changed(self, guild_id: int, language: str) -> None:
        """Adapt running games after a command of /words, which may have taken words of this language away."""

    # Its data, which is looked after even while the game is switched off

    def note_switched_off(self, db: Connection) -> None:
        """Prepare for a spell in which the game is off. It is called at each such start, in place of `take_up`."""

    def move(self, db: Connection, actor: Actor, from_channel_id: int) -> Sequence[FollowUp]:
        """Move what /setup gave this game in the channel `from_channel_id`, such as a chain, to the actor's channel."""
        return ()

    def before_zone_change(self, db: Connection, actor: Actor, old: str, new: str) -> None:
        """Adjust whatever goes by a server's date, just before its time zone changes from `old` to `new`."""

    def unseat(self, db: Connection, guild_id: int, user_id: int, now: float) -> Sequence[FollowUp]:
        """Take a member who has just been barred out of a server's open games."""
        return ()

    def abandon(self, db: Connection, channel_id: int, now: float) -> Sequence[FollowUp]:
        """End whatever the game had in a channel that has been deleted."""
        return ()

    async def prepare_to_forget(self, request: Forgetting) -> None:
        """Do the part of /forget-me that cannot be done in a transaction, or once the member's id is gone."""

    def forget_some(self, db: Connection, request: Forgetting) -> Piece:
        """Remove a member's id from some of what the game stores. It is called until its work is done."""
        return Piece()

    def reset_some_rankings(self, db: Connection, guild_id: int) -> Piece:
        """Clear some of the game's own rankings in a server, apart from stars. It is called until its work is done."""
        return Piece()

    def erase_some(self, db: Connection, guild_id: int) -> Piece:
        """Delete some of the games of a server that has removed the bot. It is called until its work is done."""
        return Piece()

    def expire_some(self, db: Connection, before: float) -> Piece:
        """Delete a batch of what belongs to no server, such as games in DMs, and is older than the time `before`."""
        return Piece()


G = TypeVar("G", bound=GameModule)


class _HasGames(Protocol):
    """The attribute of `WordplayBot` that `Games.of` reads, since this module may not import that class."""

    games: "Games"


class Games:
    """The bot's games: `every` one that it has, and those that are switched `on`."""

    def __init__(self, services: Services, classes: Iterable[type[GameModule]]) -> None:
        self._db, self.every = services.db, [each(services) for each in classes]
        self.on = [game for game in self.every if services.settings.offers(game.name)]

    @staticmethod
    def of(interaction: Interaction) -> "Games":
        """The games of the bot that got an interaction."""
        return cast(_HasGames, interaction.client).games

    async def take_up(self) -> None:
        """At the start, have each game that is on resume its work, and tell each of the others that it is off."""
        for game in self.every:
            await (game.take_up() if game in self.on else self._db.write(game.note_switched_off))

    def __getitem__(self, name: str) -> GameModule:
        return {game.name: game for game in self.every}[name]

    def find(self, kind: type[G]) -> G | None:
        """The bot's instance of the game class `kind`, or None if that game is switched off."""
        return next((game for game in self.on if isinstance(game, kind)), None)

    def offers(self, *, in_a_server: bool) -> list[Offer | PrivateOffer]:
        """The offers of all the games that are on, which /play lists: in a server, or else in a DM."""
        return [offer for game in self.on for offer in game.offers(in_a_server=in_a_server)]

    def own_games(self, db: Connection, actor: Actor) -> list[OwnGame]:
        """The games of any kind that a member is still in."""
        return [each for game in self.on for each in game.own_games(db, actor)]

    def summary(self, db: Connection, place: Place, now: float) -> Summary | None:
        """Describe a channel's standing game, which anyone can join by typing, or return None if it has none."""
        return next(filter(None, (game.summary(db, place, now) for game in self.on)), None)

    def star_sources(self) -> list[StarSource]:
        """The ways to earn stars in the games that are on, each listed once even if several games share it."""
        return list(dict.fromkeys(source for game in self.on for source in game.star_sources))

    def choose_zone(self, db: Connection, actor: Actor, typed: str) -> str:
        """Set a server's time zone from a city or a zone's name, and let each game adjust. Returns the zone's name."""
        old, new = guilds.time_zone(db, actor.guild_id), zones.read_zone(typed)
        for game in self.every:
            game.before_zone_change(db, actor, old, new)
        zones.choose(db, actor, new)
        return new

    def ask_each(self, job: Callable[[GameModule], Piece]) -> Piece:
        """Call `job` with every game, on or off, and combine the results. Work remains if it does for any game.

        The follow-ups of games that are switched off are dropped.
        """
        pieces = [(game, job(game)) for game in self.every]
        work = Work.DONE if all(piece.work is Work.DONE for _, piece in pieces) else Work.REMAINS
        return Piece(work, [then for game, piece in pieces if game in self.on for then in piece.follow_ups])

    async def work_through(self, job: Callable[[Connection], Piece]) -> None:
        """Run a job in one transaction after another until its work is done, with each piece's follow-ups after it."""
        work = Work.REMAINS
        while work is Work.REMAINS:
            work, follow_ups = await self._db.write(job)
            for follow_up in follow_ups:
                follow_up()
