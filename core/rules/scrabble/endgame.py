"""The end of a game for two, when the bag is empty and the unseen tiles are the other player's rack."""

from typing import NamedTuple

from core.rules.scrabble.board import Board

GOING_OUT = 2  # times the other rack's value is what it adds to the lead, however the ending is counted


class Endgame(NamedTuple):
    """A position, from the side of the player on turn. Two passes in a row end it, and each loses their own rack."""

    rows: tuple[str, ...]
    rack: str  # sorted, as is the other
    other: str
    has_passed: bool = False  # the other player has just done so


def endgame_on(board: Board, rack: str) -> Endgame | None:
    """The endgame that a player with this whole rack is in, if the bag is empty."""
    unseen = "".join(sorted(board.unseen(rack).elements()))
    if not 0 < len(unseen) <= board.tileset.rack_size:
        return None
    return Endgame(board.rows, "".join(sorted(rack)), unseen)
