"""The end of a game for two, when the bag is empty and the unseen tiles are the other player's rack."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from core.rules.scrabble.board import Board
from core.rules.scrabble.scoresheet import Action, ScoreSheet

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


class TileCount(NamedTuple):
    """How many tiles each player holds, and the bag. Anyone who watches a game can tell."""

    held: dict[str, int]
    in_bag: int


def tile_counts(sheet: ScoreSheet) -> Iterator[TileCount]:
    """The count before each line of a sheet, and then after the last."""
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
    """The endgame of a game for two, unless the rack is not as large as one of theirs must be."""
    *_, (held, _) = tile_counts(sheet)
    return endgame_on(sheet.board, rack) if len(held) == 2 and len(rack) in held.values() else None
