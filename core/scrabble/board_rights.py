"""Who may change a board's game. Anyone can sit down at a board, so sitting down alone must give no power over it."""

from collections.abc import Sequence

from core.actor import Actor
from core.errors import WordplayError
from core.rules.scrabble.scoresheet import MOVES, Action, Turn

OPEN_SEATS = 2  # a game needs this many players, so no one has to let them in


class Rights:
    """What the turns so far say of who belongs to the game. `entered_by` has the member who typed each turn."""

    def __init__(self, owner_id: int | None, turns: Sequence[Turn], entered_by: Sequence[int | None]) -> None:
        self._keepers = {owner_id}  # who may act for any player
        self._seated_by: dict[str, int | None] = {}
        self._accepted: set[str] = set()  # the players who are known to belong
        waiting: dict[str, int | None] = {}  # latecomers who have played, until the others play on
        for turn, member in zip(turns, entered_by, strict=True):
            self._seated_by.setdefault(turn.player, member)
            has_open_seat = turn.player in list(self._seated_by)[:OPEN_SEATS]
            if turn.action is Action.PLAY and (has_open_seat or turn.player in self._accepted):
                self._accepted |= {turn.player, *waiting}
                self._keepers |= {member, *waiting.values()}
            elif turn.action is Action.PLAY and turn.player == f"<@{member}>":
                waiting[turn.player] = member
            elif turn.action is Action.PLAY:  # only someone with a say can enter a play for a latecomer
                self._accepted.add(turn.player)
            elif turn.action is Action.WITHDRAW:
                waiting.pop(turn.player, None)

    def is_accepted(self, player: str) -> bool:
        """True for a player who is known to belong to the game."""
        return player in self._accepted

    def has_a_say(self, actor: Actor, own_name: str) -> bool:
        """True for someone who may change anyone's score. `own_name` is what the sheet calls them, or would."""
        return actor.is_moderator or actor.user_id in self._keepers or self.is_accepted(own_name)

    def _may_enter_unasked(self, actor: Actor, own_name: str, turn: Turn) -> bool:
        if turn.action not in MOVES:
            return False
        if turn.player in self._seated_by:
            return turn.player == own_name or self._seated_by[turn.player] == actor.user_id
        if len(self._seated_by) < OPEN_SEATS:
            return True
        return turn.player == own_name and turn.action is Action.PLAY

    def require(self, actor: Actor, own_name: str, turn: Turn) -> None:
        """Refuse a bystander anything but to take an open seat, or to join in with a play of their own."""
        if not self.has_a_say(actor, own_name) and not self._may_enter_unasked(actor, own_name, turn):
            raise WordplayError(
                "Only this game's players, whoever keeps its score, or a moderator can do that."
            )
