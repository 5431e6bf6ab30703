"""Who may change a board's game. Anyone can sit down at a board, so sitting down alone must give no power over it."""

from collections.abc import Sequence

from core.actor import Actor
from core.errors import WordplayError
from core.rules.scrabble.scoresheet import MOVES, Action, Turn

OPEN_SEATS = 2  # a game needs this many players, so no one has to let them in


class BoardRights:
    """What the turns so far say of who belongs to the game. `entered_by` has the member who typed each turn."""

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
        """A play earns an open seat. Someone who has only passed or exchanged earns theirs when another plays on."""
        for each in (player, *self._seated_by):
            if each not in self._accepted and len(self._accepted) < OPEN_SEATS:
                self._accepted.add(each)
                self._keepers.add(self._seated_by[each])

    def is_accepted(self, player: str) -> bool:
        """True for a player who is known to belong to the game."""
        return player in self._accepted

    def has_a_say(self, actor: Actor) -> bool:
        """True for someone who may change anyone's score. It goes by their id, since anyone can take a nickname."""
        return actor.is_moderator or actor.user_id in self._keepers or self.is_accepted(f"<@{actor.user_id}>")

    def _may_enter_unasked(self, actor: Actor, own_name: str, turn: Turn) -> bool:
        if turn.action not in MOVES:
            return False
        if turn.player in self._seated_by:
            return turn.player == own_name or self._seated_by[turn.player] == actor.user_id
        if len(self._seated_by) < OPEN_SEATS:
            return True
        return turn.player == own_name and turn.action is Action.PLAY

    def require(self, actor: Actor, own_name: str, turn: Turn) -> None:
        """Refuse a bystander anything but to take an open seat, or to join in with a play of their own.

        `own_name` is what the sheet calls them, or would.
        """
        if not self.has_a_say(actor) and not self._may_enter_unasked(actor, own_name, turn):
            raise WordplayError(
                "Only this game's first two players, whoever keeps its score, or a moderator can do that."
            )
