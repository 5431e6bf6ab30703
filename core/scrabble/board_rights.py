"""Who may change a board's game. Anyone can sit down at a board, so sitting down alone must give no power over it."""

from collections.abc import Sequence

from core.actor import Actor
from core.errors import WordplayError
from core.rules.scrabble.scoresheet import MOVES, Action, Turn

OPEN_SEATS = 2  # a game needs this many players, so no one has to let them in


class BoardRights:
    """Who may enter turns on the board on which a channel keeps score, worked out from its turns so far.

    Its scorekeepers may act for any player. They are the board's owner, and whoever typed the first turn of either of
    the first two players. `entered_by` has the id of the member who typed each turn.
    """

    def __init__(self, owner_id: int | None, turns: Sequence[Turn], entered_by: Sequence[int | None]) -> None:
        self._keepers = {owner_id}  # who may act for any player
        self._seated_by: dict[str, int | None] = {}
        self._accepted: set[str] = set()  # the players who are known to belong
        for turn, member in zip(turns, entered_by, strict=True):
            self._seated_by.setdefault(turn.player, member)
            if turn.action is Action.PLAY:
                self._fill_open_seats(turn.player)
            if turn.action in MOVES and member in self._keepers:
                self._accepted.add(turn.player)

    def _fill_open_seats(self, player: str) -> None:
        """After `player` lays tiles, count them and then any earlier names as real players, until the game has two.

        Whoever typed such a player's first turn may then act for anyone. Passes and exchanges alone do not bring this
        about.
        """
        for each in (player, *self._seated_by):
            if each not in self._accepted and len(self._accepted) < OPEN_SEATS:
                self._accepted.add(each)
                self._keepers.add(self._seated_by[each])

    def is_accepted(self, player: str) -> bool:
        """True if a name on the score sheet is a real player, and not just someone who has added themselves.

        That is one of the first two players, or one who had a move typed by a member who may act for anyone.
        """
        return player in self._accepted

    def has_a_say(self, actor: Actor) -> bool:
        """True if the actor may change anyone's score on this board.

        Moderators may, as may the board's owner, whoever typed the first two players in, and a player who passes
        `is_accepted`. It goes by their user id, since anyone can take a nickname.
        """
        return actor.is_moderator or actor.user_id in self._keepers or self.is_accepted(f"<@{actor.user_id}>")

    def _may_enter_unasked(self, actor: Actor, own_name: str, turn: Turn) -> bool:
        """True if a member with no rights over the board may still enter this play, pass or exchange.

        They may move for themselves or for a player whom they added, add anyone while there are under two players, or
        join by laying tiles. `own_name` is their name on the score sheet.
        """
        if turn.action not in MOVES:
            return False
        if turn.player in self._seated_by:
            return turn.player == own_name or self._seated_by[turn.player] == actor.user_id
        if len(self._seated_by) < OPEN_SEATS:
            return True
        return turn.player == own_name and turn.action is Action.PLAY

    def require(self, actor: Actor, own_name: str, turn: Turn) -> None:
        """Raise WordplayError unless the actor may enter this turn. One who passes `has_a_say` always may.

        Anyone else may only move for themselves or for a player whom they added, add a player while there are under
        two, or join by laying tiles. `own_name` is what the score sheet calls the actor, or would.
        """
        if not self.has_a_say(actor) and not self._may_enter_unasked(actor, own_name, turn):
            raise WordplayError(
                "Only this game's first two players, its scorekeeper or a moderator can do that. Ask one of them."
            )
