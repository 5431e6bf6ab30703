"""A game of Scrabble as its turns, and what each turn is worth."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from core.rules.scrabble.board import Board, IllegalPlay, Placing, Play
from core.rules.scrabble.placings import from_rack
from core.rules.tiles import TileSet

MAX_TURNS = 200
MAX_PLAYERS = 4
MAX_TYPED_NAME = 32  # characters, as for a nickname in Discord


class Action(StrEnum):
    """What a line of the score sheet records."""

    PLAY = "play"
    PASS = "pass"
    EXCHANGE = "exchange"
    WITHDRAW = "withdraw"  # the last play comes off, after a challenge
    CHALLENGE = "challenge"  # a bonus for a play that was challenged and stood
    TIME = "time"  # a penalty for overtime
    OUT = "out"  # tournament ending: twice the tiles that the other player is left with
    OUT_ONCE = "out_once"  # home ending: those tiles once...
    LEFT = "left"  # ...and each other player loses their own


class Ending(StrEnum):
    """The ways of counting the tiles that are left when a game ends."""

    DOUBLE = "double"
    TRANSFER = "transfer"
    STUCK = "stuck"  # nobody went out


MOVES = (Action.PLAY, Action.PASS, Action.EXCHANGE)  # what a player does with a turn
_RACK_FACTORS = {Action.OUT: 2, Action.OUT_ONCE: 1, Action.LEFT: -1}
_FIRST_ACTIONS = {Ending.DOUBLE: Action.OUT, Ending.TRANSFER: Action.OUT_ONCE, Ending.STUCK: Action.LEFT}


@dataclass(frozen=True)
class Turn:
    """One line of a score sheet: who did what. `points` is given only for a challenge bonus or a time penalty."""

    player: str
    action: Action
    play: Play | None = None
    tiles: str = ""  # exchanged, or left at the end
    count: int = 0  # how many were exchanged, where the tiles are secret
    rack: str = ""
    points: int = 0


@dataclass(frozen=True)
class Entry:
    """A turn on the score sheet, with the board before it, its score, and its player's total afterwards."""

    turn: Turn
    before: Board
    score: int
    total: int
    placing: Placing | None = None


@dataclass
class ScoreSheet:
    """A Scrabble game's turns so far, with the board and the players' totals that they lead to.

    `record` adds a turn, and is lenient enough for any stored or imported game. To make a new exchange or a game's last
    turns, with stricter checks, use `exchange` and `ending`.
    """

    tileset: TileSet
    entries: list[Entry] = field(default_factory=list)
    totals: dict[str, int] = field(default_factory=dict)
    board: Board = field(init=False)

    def __post_init__(self) -> None:
        self.board = Board.empty(self.tileset)

    @property
    def last_play(self) -> Placing | None:
        """The latest play that is still on the board."""
        placings = (entry.placing for entry in reversed(self.entries))
        return next((each for each in placings if each and each.board == self.board), None)

    @property
    def is_counted(self) -> bool:
        """True once the tiles left on a rack have been scored, which ends the game."""
        return any(entry.turn.action in _RACK_FACTORS for entry in self.entries)

    def record(self, turn: Turn) -> Entry:
        """Score a turn, add it and return its entry. An illegal one raises IllegalPlay, and changes nothing."""
        self._check(turn)
        before, placing, score = self.board, None, turn.points
        if turn.play is not None:
            placing = before.place(turn.play)
            self.board, score = placing.board, placing.score
        elif turn.action is Action.WITHDRAW:
            self.board, score = self.entries[-1].before, -self.entries[-1].score
        elif turn.action in _RACK_FACTORS:
            score = _RACK_FACTORS[turn.action] * self.tileset.face_value(turn.tiles)
        self.totals[turn.player] = self.totals.get(turn.player, 0) + score
        self.entries.append(Entry(turn, before, score, self.totals[turn.player], placing))
        return self.entries[-1]

    @property
    def last_step(self) -> list[Entry]:
        """The entries that an undo takes back, which is usually just the last one. Empty if there are none.

        It is the last two where a game ended with one player gaining the value of the tiles left, and another losing
        it.
        """
        actions = [entry.turn.action for entry in self.entries[-2:]]
        return self.entries[-2 if actions == [Action.OUT_ONCE, Action.LEFT] else -1 :]

    def copy(self) -> "ScoreSheet":
        """A copy of the sheet, on which turns can be recorded without changing this one."""
        twin = ScoreSheet(self.tileset, list(self.entries), dict(self.totals))
        twin.board = self.board
        return twin

    def exchange(self, player: str, count: int) -> Turn:
        """Make the `Turn` for an exchange of `count` tiles, without recording it.

        Raises if the bag is too low for one.
        """
        if not self.board.can_exchange(max(len(self.totals), 2)):
            raise IllegalPlay("An exchange needs {size} tiles in the bag.", size=self.tileset.rack_size)
        return Turn(player, Action.EXCHANGE, count=count)

    def with_rack(self, turn: Turn, rack: str) -> Turn:
        """A copy of a turn with the rack that it was made from, using that rack's blanks where the play needs them.

        Raises IllegalPlay if too few of those tiles are left, or the rack cannot make the play.
        """
        self.board.check_supply(rack)
        return replace(turn, play=turn.play and from_rack(self.board, turn.play, rack).play, rack=rack)

    def ending(self, how: Ending, player: str, tiles: str = "", opponent: str = "") -> list[Turn]:
        """Make the turns that score the `tiles` left on one rack at the end of a game, without recording them.

        `how` is the way to count them. With `STUCK`, `player` loses their value. Otherwise whoever played last gains,
        and with `TRANSFER` their holder loses too: `opponent`, or else `player` or the only other player. With no
        `tiles`, they are worked out from the board. Raises IllegalPlay if the tiles or their holder cannot be told, or
        the racks have been counted already.
        """
        counted = [entry.turn for entry in self.entries if entry.turn.action in _RACK_FACTORS]
        racks = [turn for turn in counted if turn.action is not Action.OUT_ONCE]
        expected = len(self.totals) if how is Ending.STUCK else len(self.totals) - 1
        if counted and (counted[0].action is not _FIRST_ACTIONS[how] or len(racks) >= expected):
            raise IllegalPlay("The leftover tiles are already scored. To change that, use /board undo first.")
        if not tiles:  # once one of two players is out, every unseen tile is on the other's rack
            tiles = "".join(sorted(self.board.unseen().elements()))
            if how is Ending.STUCK or len(tiles) > self.tileset.rack_size or len(self.totals) > 2:
                raise IllegalPlay("I can't tell which tiles are left. Type them in the tiles option.")
        self.board.check_supply(tiles + "".join(turn.tiles for turn in racks))
        if how is Ending.STUCK:
            return [Turn(player, Action.LEFT, tiles=tiles)]

        went_out = self._last_to_play()
        if how is Ending.DOUBLE:
            return [Turn(went_out, Action.OUT, tiles=tiles)]
        named = opponent or (player if player in self.totals and player != went_out else "")
        holders = [each for each in ([named] if named else self.totals) if each != went_out]
        if len(holders) != 1:
            raise IllegalPlay("Who still has those tiles? Type their name in the opponent option.")
        return [Turn(went_out, Action.OUT_ONCE, tiles=tiles), Turn(holders[0], Action.LEFT, tiles=tiles)]

    def _last_to_play(self) -> str:
        """The player who made the latest play that is still on the board. Raises IllegalPlay if there is none."""
        if (last := self.last_play) is None:
            raise IllegalPlay("The board is empty, so the game can't end yet. Add a word with /board play.")
        return next(entry.turn.player for entry in self.entries if entry.placing is last)

    def _check(self, turn: Turn) -> None:
        """Raise IllegalPlay if a turn cannot come next on this sheet. Whether a play fits is for the board to say."""
        if len(self.entries) >= MAX_TURNS:
            raise IllegalPlay(
                "This game has reached the limit of {limit} turns. Start another with /board new.",
                limit=MAX_TURNS,
            )
        if turn.player not in self.totals and len(self.totals) >= MAX_PLAYERS:
            raise IllegalPlay(
                "A game can have only {limit} players. Use the name of one who is already in it.",
                limit=MAX_PLAYERS,
            )
        if turn.action in MOVES and self.is_counted:
            raise IllegalPlay(
                "This game is over. Start another with /board new, or take the ending back with /board undo."
            )
        counted = ((entry.turn.player, entry.turn.action) for entry in self.entries)
        only_once = turn.action is Action.LEFT or (turn.action is Action.OUT and len(self.totals) <= 2)
        if only_once and (turn.player, turn.action) in counted:
            raise IllegalPlay(
                "That player's leftover tiles are already scored. To change that, use /board undo first."
            )
        if turn.action is Action.WITHDRAW:
            last = self.entries[-1].turn if self.entries else None
            if last is None or last.play is None or last.player != turn.player:
                raise IllegalPlay(
                    "Only the last word can be withdrawn, and only for the player who played it. /board undo "
                    "removes any last turn."
                )
        if turn.action is Action.EXCHANGE and not 1 <= turn.count <= self.tileset.rack_size:
            raise IllegalPlay("Choose 1 to {rack_size} tiles to exchange.", rack_size=self.tileset.rack_size)
        self.board.check_supply(turn.tiles)
