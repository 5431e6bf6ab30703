"""Solving a game for two once the bag is empty, when each player knows the other's rack.

It is alpha-beta with a window of one point (MTD(f)): each pass asks only whether the spread reaches a target, and
a table of positions keeps the bounds that earlier passes found. Beyond its depth, a pass follows only the
two likeliest moves. A bound is proved if no move that could have changed it was left out.
"""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import count
from operator import itemgetter
from typing import NamedTuple

from core.rules.scrabble.board import Board
from core.rules.scrabble.endgame import GOING_OUT, Endgame
from core.scrabble.search.dawg import Node
from core.scrabble.search.line_plays import Cells, Grid, LinePlay, LinePlays, grid_of
from core.scrabble.search.moves import Move, Vetting
from core.scrabble.search.rack import leaves_of

SECONDS_IN_THE_BOT = 0.9  # which, with clearing up, is inside a member's budget for one turn of the search
MOVES_BEYOND_DEPTH = 2
FAR = 1_000_000  # beyond any spread
PASS = LinePlay(0, "", 0, 0, 0, "")
THREATS = 6  # of the other player's ways to go out; more would seldom be left unblocked


class Solution(NamedTuple):
    """An endgame's answer: the points that the player on turn gains over the other, and both players' moves.

    It is `proved` if neither can do better.
    """

    spread: int
    proved: bool
    moves: list[Move]  # One with no play is a pass. A guess may stop short of the end.


class _Position(NamedTuple):
    """One position in the endgame's search, as the player on turn sees it."""

    grid: Grid
    rack: str  # of the player on turn
    other: str
    has_passed: bool  # the other player has, so a pass now ends the game


@dataclass(slots=True)
class _Bounds:
    """The least and the most that a position's spread can be. The spread is what the player on turn gains."""

    lower: int = -FAR
    upper: int = FAR


@dataclass(slots=True)
class _Known:
    """What the endgame search has learned of one position, and its best moves there.

    `guessed` and `proved` are limits on how many points the player on turn will gain over the other from there.
    """

    depth: int  # of its guesses
    guessed: _Bounds = field(default_factory=_Bounds)
    proved: _Bounds = field(default_factory=_Bounds)
    best: LinePlay | None = None  # the last move that reached a target
    proof: LinePlay | None = None  # the move that reaches the proved lower bound


_Result = tuple[int, bool]  # a bound on a spread, and whether it is proved


class _OutOfTimeError(Exception):
    """Raised inside the endgame search to stop it when its time is up."""

    pass


def _check_time(stop_at: float) -> None:
    """Raise `_OutOfTimeError`, which ends the search, once `time.monotonic()` has passed `stop_at`."""
    if time.monotonic() > stop_at:
        raise _OutOfTimeError


class _EndgameSearch:
    """The search of one endgame, with a table of what it has learned of each position."""

    def __init__(
        self, board: Board, root: Node, endgame: Endgame, vetting: Vetting | None, stop_at: float
    ) -> None:
        # Not a method, which would make a cycle, and keep the tables in memory after the search.
        self._check_time = partial(_check_time, stop_at)
        self._plays = LinePlays(board, root, endgame.rack + endgame.other, self._check_time)
        self._value = cache(board.tileset.face_value)
        self._start = _Position(grid_of(board), endgame.rack, endgame.other, endgame.has_passed)
        self._may_open_with = vetting and cache(vetting)
        self._table: dict[_Position, _Known] = {}
        self._killers: dict[str, LinePlay] = {}  # by rack: what worked in one line often works in the next

    def solutions(self) -> Iterator[Solution]:
        """Yield better and better answers, searching deeper each time, and end with one that is proved."""
        spread = 0
        for depth in count():
            bounds = _Bounds()
            while bounds.lower < bounds.upper:
                target = max(spread, bounds.lower + 1)
                spread, _ = self._test(self._start, target, depth)
                if spread >= target:
                    bounds.lower = spread
                    yield Solution(spread, False, self._line(spread))
                else:
                    bounds.upper = spread
            if (proved := self._table[self._start].proved).lower == proved.upper:
                yield Solution(proved.lower, True, self._line(proved.lower))
                return

    def _test(self, position: _Position, target: int, depth: int) -> _Result:
        """Find whether the player on turn can gain `target` points over the other by the end of the game.

        Every move is tried for `depth` turns, and only the likeliest after that. Returns (points, is proved). Points
        that reach `target` are the least that they gain, and points below it are the most.
        """
        if (known := self._table.get(position)) is None:
            known = self._table[position] = _Known(depth)
        if known.proved.lower >= target:
            return known.proved.lower, True
        if known.proved.upper < target:
            return known.proved.upper, True
        if known.depth < depth:
            known.guessed, known.depth = _Bounds(), depth
        if known.guessed.lower >= target:
            return min(known.guessed.lower, known.proved.upper), False
        if known.guessed.upper < target:
            return max(known.guessed.upper, known.proved.lower), False

        self._check_time()
        spread, proved = self._try_moves(position, known, target, depth)
        spread = min(max(spread, known.proved.lower), known.proved.upper)
        if proved and spread >= target:
            known.proved.lower, known.proof = spread, known.best
        elif proved:
            known.proved.upper = spread
        elif depth == known.depth and spread >= target:
            known.guessed.lower = spread
        elif depth == known.depth:
            known.guessed.upper = spread
        return spread, proved

    def _try_moves(self, position: _Position, known: _Known, target: int, depth: int) -> _Result:
        """Try a position's moves until one gains `target` points over the other player, and note it in `known`.

        Returns that move's gain, or if none does the most that any could gain, and whether that is proved. Once `depth`
        is 0, only the likeliest few are tried.
        """
        cells = self._plays.cells_of(position.grid)
        most, all_proved, tried = -FAR, True, set[LinePlay]()
        for play, ceiling in self._candidates(position, cells, known, target, depth):
            if ceiling < target:
                most = max(most, ceiling)
            elif play not in tried:
                if len(tried) >= MOVES_BEYOND_DEPTH and not depth and play.spent != position.rack:
                    return most, False
                spread, proved = self._after(position, play, target, max(depth - 1, 0))
                if spread >= target:
                    known.best = self._killers[position.rack] = play
                    return spread, proved
                most, all_proved = max(most, spread), all_proved and proved
                tried.add(play)
        return most, all_proved

    def _candidates(
        self, position: _Position, cells: list[Cells], known: _Known, target: int, depth: int
    ) -> Iterator[tuple[LinePlay, int]]:
        """Yield a position's moves in the order to try them, each with the most that it could gain over the opponent.

        That limit is `FAR` if none is known. Moves that worked before come first, then one that uses the last tiles,
        the greediest, and the rest. Each stage costs more to work out than the one before, and is seldom reached.
        """
        if known.best:
            yield known.best, FAR
        killer = self._killers.get(position.rack) if depth and position is not self._start else None
        if killer and killer in self._plays.in_line(killer.line, cells[killer.line], position.rack):
            yield killer, FAR
        plays = self._plays.on_board(cells, position.rack)
        if self._may_open_with and position is self._start:
            plays = [play for play in plays if self._may_open_with(self._plays.as_play(play))]
        top = {play.spent: play for play in sorted(plays, key=itemgetter(0))}  # by the tiles that they spend
        if out := top.get(position.rack):
            yield out, self._going_out(position, out)
        if top:  # The greedy move comes early, or a guess would count on the other player to miss it.
            leaves = leaves_of(position.rack)
            yield (
                max(top.values(), key=lambda play: play.score - GOING_OUT * self._value(leaves[play.spent])),
                FAR,
            )
        yield from self._likeliest_first(position, cells, plays, top, target)

    def _likeliest_first(
        self,
        position: _Position,
        cells: list[Cells],
        plays: list[LinePlay],
        top: dict[str, LinePlay],
        target: int,
    ) -> Iterator[tuple[LinePlay, int]]:
        """Yield the moves that leave tiles on the rack, passing included, the most promising first.

        Each comes with `FAR`, for no known limit on its gain. Left out are those that let the other player finish and
        so cannot gain `target`: a first `PASS` stands for them all, with the most that any could gain. `top` has the
        best play for each choice of tiles.
        """
        grid, rack, other, has_passed = position
        value, leaves = self._value, leaves_of(rack)
        outs = sorted(
            (play for play in self._plays.on_board(cells, other) if play.spent == other), reverse=True
        )
        threats = [(play.score, self._plays.zone(grid, play)) for play in outs[:THREATS]]
        hopeful, most_of_the_rest = [], -FAR
        if has_passed:
            hopeful.append((value(other) - value(rack), PASS))
        for play in plays if has_passed else (*plays, PASS):
            if not (leave := leaves[play.spent]):
                continue
            for threat, zone in threats:
                if not zone & play.squares:
                    ceiling = play.score - threat - GOING_OUT * value(leave)
                    if ceiling >= target:
                        hopeful.append((ceiling - FAR, play))  # after every move that blocks
                    elif ceiling > most_of_the_rest:
                        most_of_the_rest = ceiling
                    break
            else:
                if out_next := top.get(leave):
                    hopeful.append((play.score + out_next.score + value(other), play))
                else:
                    hopeful.append((play.score - GOING_OUT * value(leave) - len(leave), play))
        yield PASS, most_of_the_rest  # it stands for all those that cannot reach the target
        hopeful.sort(key=itemgetter(0), reverse=True)
        yield from ((play, FAR) for _, play in hopeful)

    def _going_out(self, position: _Position, play: LinePlay) -> int:
        """The points gained by a play that uses the last tiles: its score, plus twice the value of the other rack."""
        return play.score + GOING_OUT * self._value(position.other)

    def _following(self, position: _Position, play: LinePlay) -> _Position | None:
        """The position after a move, from the other player's side, or None if the move ends the game."""
        grid, rack, other, has_passed = position
        if play is PASS:
            return None if has_passed else _Position(grid, other, rack, True)
        if play.spent == rack:
            return None
        return _Position(self._plays.after(grid, play), other, leaves_of(rack)[play.spent], False)

    def _after(self, position: _Position, play: LinePlay, target: int, depth: int) -> _Result:
        """Find whether `play` gains `target` points over the other player, if they reply as well as they can.

        Returns (points, is proved). Points that reach `target` are the least that it gains, and points below it are the
        most.
        """
        if following := self._following(position, play):
            reply, proved = self._test(following, play.score - target + 1, depth)
            return play.score - reply, proved
        if play is PASS:
            return self._value(position.other) - self._value(position.rack), True
        return self._going_out(position, play), True

    def _line(self, spread: int) -> list[Move]:
        """Both players' moves by which the first gains `spread` points over the other, as far as they are known."""
        moves = []
        position: _Position | None = self._start
        while position and (play := self._move_for(position, spread)):
            shown = None if play is PASS else self._plays.as_play(play)
            moves.append(Move(shown, play.score, leaves_of(position.rack)[play.spent]))
            position, spread = self._following(position, play), play.score - spread
        return moves

    def _move_for(self, position: _Position, spread: int) -> LinePlay | None:
        """A move by which the player on turn gains `spread` points over the other; or else the best known, or None."""
        known = self._table.get(position)
        if known and known.proved.lower >= spread:
            return known.proof
        if position is not self._start:  # a threat to go out may have settled it, and left no entry
            plays = self._plays.on_board(self._plays.cells_of(position.grid), position.rack)
            out = max((play for play in plays if play.spent == position.rack), default=None)
            if out and self._going_out(position, out) >= spread:
                return out
        return known.best if known else None


def solve(
    board: Board, root: Node, endgame: Endgame, stop_at: float, vetting: Vetting | None = None
) -> Solution | None:
    """Find the best moves for both players once the bag is empty, with the words of the word graph `root`.

    It searches until its answer is proved or `time.monotonic()` reaches `stop_at`, and returns None if there was no
    time for any. `vetting`, if given, is a test that the first play must pass.
    """
    latest = None
    with suppress(_OutOfTimeError):
        for solution in _EndgameSearch(board, root, endgame, vetting, stop_at).solutions():
            latest = solution
    return latest
