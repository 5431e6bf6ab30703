"""Each level against the one below, in seeded self-play."""

from itertools import pairwise
from pathlib import Path
from statistics import median

from core.lexicon.library import Library
from core.rules.players import Level
from core.settings import Settings
from harness.duel import duel

GAMES = 200


def run(_: Path) -> None:
    """Print each pairing, with a level against itself as the baseline."""
    english = Library(Settings()).english
    for lower, upper in [(Level.NORMAL, Level.NORMAL), *pairwise(Level)]:
        winners, lengths = zip(*(duel((lower, upper), seed, english) for seed in range(GAMES)), strict=True)
        print(
            f"  {upper} beats {lower} in {sum(winners) / GAMES:.1%} of {GAMES}; median chain {median(lengths):.0f}"
        )
