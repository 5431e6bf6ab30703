"""Learn leave values from seeded self-play, or measure them against playing for top score.

python -m tools.learn_leaves learn     # writes core/data/leaves.json
python -m tools.learn_leaves match
"""

import argparse
import json
import math
import random
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from statistics import fmean

from core.files import WORD_LIST
from core.lexicon import english
from core.rules.scrabble.board import Board
from core.scrabble.search import dawg, leaves
from core.scrabble.search.moves import LeaveValue, find_moves
from core.scrabble.search.rack import without
from core.tilesets import shipped

TILES = shipped("english")
ROUNDS = (1000, 2000, 5000)  # games; each round plays by the weights of the one before
MATCH_SEED = 1_000_000  # far from the seeds that were learned from
RIDGE = 150  # a weight seen in this many leaves is pulled halfway to zero
SCORELESS_TURNS = 6

Sample = tuple[str, int, str]  # a leave, what its player scored next, and the leave after that


@cache
def _words() -> dawg.Node:
    return dawg.build_for(english.load(WORD_LIST), TILES)


def play_game(seed: int, values: Sequence[LeaveValue | None]) -> tuple[list[int], list[Sample]]:
    """One game between two players, each by equity or (None) by top score: the totals, and the samples."""
    rng = random.Random(seed)
    bag = sorted(TILES.bag().elements())
    rng.shuffle(bag)
    board, racks, totals = Board.empty(TILES), ["", ""], [0, 0]
    kept: list[str | None] = [None, None]
    samples = []

    def draw(player: int, leave: str) -> None:
        drawn = [bag.pop() for _ in range(min(TILES.rack_size - len(leave), len(bag)))]
        racks[player] = "".join(sorted([*leave, *drawn]))

    draw(0, "")
    draw(1, "")
    player = scoreless = 0
    while all(racks) and scoreless < SCORELESS_TURNS:
        rack, value = racks[player], values[player]
        moves = find_moves(board, rack, _words(), 1, value and leaves.leave_value_on(board, value))
        scoreless = 0 if moves and moves[0].score else scoreless + 1
        for move in moves:
            if (before := kept[player]) is not None and bag:
                samples.append((before, move.score, move.leave))
            kept[player] = move.leave
            totals[player] += move.score
            draw(player, move.leave)
            if move.play:
                board = board.place(move.play).board
            else:
                bag += without(rack, move.leave)
                rng.shuffle(bag)
        player = 1 - player
    for player, rack in enumerate(racks):
        totals[player] -= TILES.face_value(rack)
        totals[1 - player] += 0 if racks[1 - player] else TILES.face_value(rack)
    return totals, samples


def _self_play(weights: dict[str, float], seeds: range) -> list[Sample]:
    value = leaves.valuer(weights)
    return [sample for seed in seeds for sample in play_game(seed, (value, value))[1]]


def fit(samples: Sequence[Sample], weights: dict[str, float]) -> dict[str, float]:
    """Ridge regression, by coordinate descent, of (next score + value of the next leave) on a leave."""
    rows: dict[str, list[int]] = defaultdict(list)
    for row, (leave, _, _) in enumerate(samples):
        for feature in leaves.features(leave):
            rows[feature].append(row)
    weights = {feature: weights.get(feature, 0.0) for feature in sorted(rows)}
    for _ in range(4):  # the target depends on the weights, so it is refreshed a few times
        value = leaves.valuer(dict(weights))
        errors = [score + value(after) - value(leave) for leave, score, after in samples]
        for _ in range(10):
            mean = fmean(errors)
            errors = [error - mean for error in errors]
            for feature, seen in rows.items():
                step = (sum([errors[row] for row in seen]) - RIDGE * weights[feature]) / (len(seen) + RIDGE)
                weights[feature] += step
                for row in seen:
                    errors[row] -= step
    return weights


def learn(workers: int | None) -> None:
    """Play, fit and repeat, starting from no weights at all."""
    weights: dict[str, float] = {}
    first = 0
    with ProcessPoolExecutor(workers) as pool:
        for games in ROUNDS:
            batches = [range(start, start + 100) for start in range(first, first + games, 100)]
            samples = [each for batch in pool.map(partial(_self_play, weights), batches) for each in batch]
            weights = fit(samples, weights)
            first += games
            print(f"{first:,} games:", *(f"{tile} {weights[tile]:+.1f}" for tile in "?SEZVQ"), flush=True)
            save(weights, first)  # after every round, so that an interrupted run is not wasted


def save(weights: dict[str, float], games: int) -> None:
    """Write the weights to a tenth of a point, leaving out those that round to nothing."""
    rounded = {feature: round(weight, 1) for feature, weight in weights.items() if round(weight, 1)}
    data = {"built_by": "tools/learn_leaves.py", "games": games, "weights": rounded}
    leaves.WEIGHTS.write_text(json.dumps(data, indent=0) + "\n", encoding="utf-8")


def spread(seed: int) -> int:
    """Equity's lead over top score in one game. The two take turns to go first."""
    seat = seed % 2
    totals, _ = play_game(seed, (None, leaves.learned()) if seat else (leaves.learned(), None))
    return totals[seat] - totals[1 - seat]


def match(games: int, workers: int | None) -> None:
    """Print equity's share of wins, a draw counting half, with its 95% Wilson interval."""
    with ProcessPoolExecutor(workers) as pool:
        spreads = list(pool.map(spread, range(MATCH_SEED, MATCH_SEED + games), chunksize=20))
    share, z = fmean((lead > 0) + (lead == 0) / 2 for lead in spreads), 1.96
    centre = (share + z * z / (2 * games)) / (1 + z * z / games)
    half = z * math.sqrt(share * (1 - share) / games + z * z / (4 * games * games)) / (1 + z * z / games)
    print(
        f"Equity won {share:.1%} of {games:,} games (95% interval {centre - half:.1%} to {centre + half:.1%})"
    )
    print(f"Mean lead: {fmean(spreads):+.1f} points")


def main() -> None:
    """Run one of the two jobs."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=("learn", "match"))
    parser.add_argument("--games", type=int, default=1000, help="for match")
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    if args.job == "learn":
        learn(args.workers)
    else:
        match(args.games, args.workers)


if __name__ == "__main__":
    main()
