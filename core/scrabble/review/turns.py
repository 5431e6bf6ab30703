"""Which turns of a game can be reviewed."""

from collections import Counter
from typing import NamedTuple

from core.rules.scrabble.board import Board, Play, as_rack
from core.rules.scrabble.endgame import Endgame, endgame_on, tile_counts
from core.rules.scrabble.scoresheet import MOVES, Action, Entry, ScoreSheet
from core.rules.tiles import TileSet
from core.scrabble.search.moves import Move
from core.scrabble.search.rack import without


class Reviewable(NamedTuple):
    """A turn that can be reviewed, since its whole rack is known: the board, the rack and the move that was made."""

    number: int  # among the lines of the sheet
    own_number: int  # among its player's turns
    own_count: int
    player: str
    players: int
    rows: tuple[str, ...]
    rack: str
    in_bag: int
    played: Move
    withdrawn: Play | None  # it was challenged off, so `played` is a pass

    def endgame(self, tileset: TileSet) -> Endgame | None:
        """This turn as an `Endgame` to solve, or None while the bag has tiles or there are more than two players."""
        if self.in_bag or self.players > 2:
            return None
        return endgame_on(Board(tileset, self.rows), self.rack)


def _tiles_spent(entry: Entry) -> str:
    """The rack tiles that a turn laid on the board or exchanged."""
    if entry.placing:
        return "".join(as_rack("".join(entry.placing.new_tiles.values())).elements())
    return entry.turn.tiles


def _is_known(entry: Entry, tiles_held: int) -> bool:
    """True if an entry records its player's whole rack, and which tiles were spent.

    Where a rack was never seen, a GCG file has just the tiles played in its place, which are fewer than `tiles_held`.
    """
    rack = entry.turn.rack
    if entry.turn.action is Action.EXCHANGE and not entry.turn.tiles:
        return False
    is_whole = 0 < len(rack) == tiles_held
    return is_whole and as_rack(_tiles_spent(entry)) <= as_rack(rack) <= entry.before.unseen()


def reviewable(sheet: ScoreSheet, player: str | None = None) -> tuple[list[Reviewable], int]:
    """A sheet's turns that can be reviewed, for one player or all; and how many are left out for want of a rack."""
    players, counts = max(len(sheet.totals), 2), list(tile_counts(sheet))
    moves = [(number, entry) for number, entry in enumerate(sheet.entries, 1) if entry.turn.action in MOVES]
    own_counts, own_numbers = Counter(entry.turn.player for _, entry in moves), Counter[str]()
    turns = []
    for number, entry in moves:
        who, rack = entry.turn.player, entry.turn.rack
        own_numbers[who] += 1
        held, in_bag = counts[number - 1]
        play = entry.placing.play if entry.placing else None
        is_withdrawn = number < len(sheet.entries) and sheet.entries[number].turn.action is Action.WITHDRAW
        if player in (None, who) and _is_known(entry, held[who]):
            made = Move(play, entry.score, without(rack, _tiles_spent(entry)))
            turns.append(
                Reviewable(
                    number=number,
                    own_number=own_numbers[who],
                    own_count=own_counts[who],
                    player=who,
                    players=players,
                    rows=entry.before.rows,
                    rack=rack,
                    in_bag=in_bag,
                    played=Move(None, 0, rack) if is_withdrawn else made,
                    withdrawn=play if is_withdrawn else None,
                )
            )
    wanted = own_counts.total() if player is None else own_counts[player]
    return turns, wanted - len(turns)
