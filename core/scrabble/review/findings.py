"""Comparing each turn of a game with the best move for its rack, and adding up the points that were lost."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from enum import StrEnum, auto
from typing import Any, NamedTuple

from core.rules.scrabble.board import Board, Play
from core.rules.scrabble.endgame import GOING_OUT, Endgame
from core.rules.tiles import TileSet
from core.rules.vocabulary import Tier
from core.scrabble.review.turns import Reviewable
from core.scrabble.search.endgame import SECONDS_IN_THE_BOT, Solution
from core.scrabble.search.moves import Move
from core.scrabble.search.solver import Scope, Solver

Ask = Callable[..., Awaitable[Any]]  # takes a scope, a method of `Solver`, and that method's arguments

AS_GOOD = 0.5  # points; any less would be shown as none
SEARCH_SECONDS = 12  # of the 15 in which a review is promised
SOLVES_A_TURN = 3  # for the best move, the one that was made, and the best familiar one


class Basis(StrEnum):
    """How a review worked out the points that a turn lost, and so how far that figure can be trusted."""

    ESTIMATE = auto()  # by equity, while there are tiles to draw
    PROVED = auto()
    GUESS = auto()  # in an endgame that was not solved


class Advice(NamedTuple):
    """A move that a review suggests, and how many points better it is than the one that was made."""

    move: Move
    gain: float
    basis: Basis
    sequel: Sequence[Move] = ()  # in an endgame, the reply and what follows it


class Finding(NamedTuple):
    """A review's verdict on one turn: the `best` move that its player had, and how many points better that was.

    `familiar` is a move in well-known words that also beats the one made, or None.
    """

    turn: Reviewable
    best: Advice
    familiar: Advice | None
    sequel: Sequence[Move] = ()  # of the move that was made
    charged: float = 0.0  # already, for missing the same play on an earlier turn

    @property
    def lost(self) -> float:
        """How many points worse this turn's move was than the best, and never below 0.

        Points that an earlier turn has already lost for missing the same play are not counted again.
        """
        return max(self.best.gain - self.charged, 0)

    @property
    def basis(self) -> Basis:
        """Whether the points that this turn lost are an estimate, proved, or a guess."""
        return self.best.basis

    @property
    def is_proved(self) -> bool:
        """True if `lost` is exactly what this turn cost."""
        return self.basis is Basis.PROVED and self.lost == self.best.gain


class ReviewTotals(NamedTuple):
    """One player's review in figures: how many turns were as good as the best, and the points lost on the rest.

    A turn whose loss is only a guess counts in `guesses` and nowhere else.
    """

    turns: int
    as_good: int  # as any move that was found
    as_good_as_familiar: int
    estimated: float
    proved: int | None  # None if no turn was
    guesses: int


def tally(findings: Iterable[Finding]) -> ReviewTotals:
    """Add up the findings on one player's turns: how many were as good as the best, and the points lost."""
    by_basis: dict[Basis, list[Finding]] = {basis: [] for basis in Basis}
    for finding in findings:
        by_basis[finding.basis].append(finding)
    estimated, proved = by_basis[Basis.ESTIMATE], by_basis[Basis.PROVED]
    return ReviewTotals(
        turns=len(estimated) + len(proved),
        as_good=sum(each.best.gain < AS_GOOD for each in (*estimated, *proved)),
        as_good_as_familiar=sum(each.familiar is None for each in (*estimated, *proved)),
        estimated=sum(each.lost for each in estimated),
        proved=round(sum(each.lost for each in proved)) if proved else None,
        guesses=len(by_basis[Basis.GUESS]),
    )


def _familiar(scope: Scope) -> Scope:
    """A copy of a search's settings that limits it to everyday and common words."""
    return scope._replace(tier=Tier.COMMON)


def _if_better(advice: Advice) -> Advice | None:
    """The advice, if its move gains enough points to be worth showing; or else None."""
    return advice if advice.gain >= AS_GOOD else None


async def _by_equity(turn: Reviewable, tileset: TileSet, scope: Scope, ask: Ask) -> Finding:
    """Review a turn by equity: each move's score plus the worth of the tiles that it keeps."""

    async def advice(words: Scope, with_exchanges: bool) -> Advice:
        move, gain = await ask(words, Solver.compare, turn.rows, turn.rack, turn.played, with_exchanges)
        return Advice(move, gain, Basis.ESTIMATE if turn.in_bag else Basis.GUESS)

    best = await advice(scope, with_exchanges=turn.in_bag >= tileset.rack_size)
    familiar = await advice(_familiar(scope), with_exchanges=False) if _if_better(best) else None
    return Finding(turn, best, _if_better(familiar) if familiar and familiar.move.play else None)


async def _after(
    move: Move, position: Endgame, tileset: TileSet, solve: Callable[[Endgame], Awaitable[Solution]]
) -> Solution:
    """The endgame's outcome if `move` is made, and both players then play as well as `solve` can find."""
    if not move.leave:
        return Solution(move.score + GOING_OUT * tileset.face_value(position.other), True, [move])
    if move.play:
        rows = Board(tileset, position.rows).place(move.play).board.rows
        reply = await solve(Endgame(rows, position.other, move.leave))
    else:
        reply = await solve(Endgame(position.rows, position.other, position.rack, has_passed=True))
    return Solution(move.score - reply.spread, reply.proved, [move, *reply.moves])


async def _by_solving(
    turn: Reviewable, position: Endgame, tileset: TileSet, scope: Scope, ask: Ask, seconds: float
) -> Finding:
    """Review a turn made with the bag empty, by searching to the end of the game, and return its `Finding`.

    It compares the move made with the best move, and with the best in well-known words. `ask` runs each of those
    searches, for up to `seconds`, with the words of `scope`.
    """

    def solver(words: Scope) -> Callable[[Endgame], Awaitable[Solution]]:
        return lambda endgame: ask(words, Solver.endgame, endgame, seconds)

    made = best = await solver(scope)(position)
    if best.moves[0] != turn.played:  # The other player may reply with any word that counts.
        made = await _after(turn.played, position, tileset, solver(scope._replace(polite=False)))

    def advice(line: Solution) -> Advice:
        basis = Basis.PROVED if line.proved and made.proved else Basis.GUESS
        return Advice(line.moves[0], max(line.spread - made.spread, 0), basis, line.moves[1:])

    familiar = await solver(_familiar(scope))(position) if best.spread > made.spread else None
    if familiar is None or familiar.moves[0] == turn.played:
        return Finding(turn, advice(best), None, made.moves[1:])
    if familiar.moves[0] == best.moves[0]:
        familiar = best
    elif familiar.spread > best.spread and best.proved:
        familiar = familiar._replace(spread=best.spread, proved=False)
    elif familiar.spread > best.spread:  # it beats our guess at the best, but rarer words may beat it too
        best = familiar._replace(proved=False)
    return Finding(turn, advice(best), _if_better(advice(familiar)), made.moves[1:])


async def findings_on(
    turns: Sequence[Reviewable], tileset: TileSet, scope: Scope, ask: Ask
) -> AsyncIterator[Finding]:
    """Compare each turn with the best move for its rack, and yield the result as a `Finding`.

    `ask` runs one short search at a time, with the words of `scope`. Turns made with the bag empty come last and in
    reverse, so that the hardest to solve gets the time that is left. `settled` puts them in order.
    """
    stop_at, endgames = time.monotonic() + SEARCH_SECONDS, []
    for turn in turns:
        if position := turn.endgame(tileset):
            endgames.append((turn, position))
        else:
            yield await _by_equity(turn, tileset, scope, ask)
    while endgames:
        share = (stop_at - time.monotonic()) / (SOLVES_A_TURN * len(endgames))
        yield await _by_solving(*endgames.pop(), tileset, scope, ask, min(share, SECONDS_IN_THE_BOT))


def settled(findings: Iterable[Finding]) -> list[Finding]:
    """Sort findings into the order of play, and charge a player only once for a play missed on several turns."""
    charged: dict[tuple[str, Play, Basis], float] = {}
    result = []
    for finding in sorted(findings, key=lambda finding: finding.turn.number):
        if play := finding.best.move.play:
            missed = (finding.turn.player, play, finding.basis)
            finding = finding._replace(charged=charged.get(missed, 0))
            charged[missed] = max(finding.charged, finding.best.gain)
        result.append(finding)
    return result
