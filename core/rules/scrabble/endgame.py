"""The end of a game for two, when the bag is empty and the unseen tiles are the other player's rack."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from core.rules.scrabble.board import Board
from core.rules.scrabble.scoresheet import Action, ScoreSheet

GOING_OUT = 2  # times the other rack's value is what it adds to the lead, however the ending is counted


class Endgame(NamedTuple):
    """A position with the bag empty, as the player on turn sees it: the board, their rack and the `other` rack.

    Two passes in a row end the game, and each player then loses the value of their own rack.
    """

    rows: tuple[str, ...]
    rack: str  # sorted, as is the other
    other: str
    has_passed: bool = False  # the other player has just done so


def endgame_on(board: Board, rack: str) -> Endgame | None:
    """The `Endgame` of a game for two, in which the player on turn holds `rack`.

    None unless the unseen tiles would all fit on the other rack, which means that the bag is empty.
    """
    unseen = "".join(sorted(board.unseen(rack).elements()))
    if not 0 < len(unseen) <= board.tileset.rack_size:
        return None
    return Endgame(board.rows, "".join(sorted(rack)), unseen)


class TileCount(NamedTuple):
    """How many tiles each player holds, and how many are in the bag. Anyone who watches a game can tell."""

    held: dict[str, int]
    in_bag: int


def tile_counts(sheet: ScoreSheet) -> Iterator[TileCount]:
    """Yield how many tiles each player and the bag held before each line of a score sheet, and then after the last."""
    size, players = sheet.tileset.rack_size, max(len(sheet.totals), 2)
    held, in_bag = dict.fromkeys(sheet.totals, size), max(sheet.tileset.bag().total() - players * size, 0)
    for entry, following in zip_longest(sheet.entries, sheet.entries[1:]):
        yield TileCount(held, in_bag)
        if entry.placing and not (following and following.turn.action is Action.WITHDRAW):
            laid, player = len(entry.placing.new_tiles), entry.turn.player
            drawn = min(laid, in_bag)
            held, in_bag = held | {player: held[player] - laid + drawn}, in_bag - drawn
    yield TileCount(held, in_bag)


def endgame_after(sheet: ScoreSheet, rack: str) -> Endgame | None:
    """The `Endgame` that a score sheet has reached, for the player who holds `rack`.

    None unless there are two players, the bag is empty, and `rack` has as many tiles as one of them must hold.
    """
    *_, (held, _) = tile_counts(sheet)
    return endgame_on(sheet.board, rack) if len(held) == 2 and len(rack) in held.values() else None
