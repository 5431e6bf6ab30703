"""Each level against the one below, in seeded self-play."""

from itertools import pairwise
from pathlib import Path
from statistics import median

from core.lexicon.library import Library
from core.rules import opponent, shiritori
from core.rules.options import Level, Mode, Rules
from core.rules.state import Attempt, Game, MemoryChain, Table
from core.rules.words import Dictionary, Vocabulary
from core.settings import Settings

GAMES = 200


def duel(levels: tuple[Level, Level], seed: int, dictionary: Dictionary) -> tuple[int, int]:
    """The index of the winner, and the chain's length. The seed also says who opens."""
    table, game = Table(Vocabulary(dictionary), MemoryChain(), None), Game(Rules(Mode.VERSUS))
    side = seed % 2
    # Each side has a seed of its own, so that the two do not know the same words.
    while word := opponent.choose(levels[side], game._replace(seed=2 * seed + side), table):
        game = shiritori.accept(word, Attempt(side + 1, word.text), game, table).game
        if game.outcome:
            return side, game.length
        side = 1 - side
    return 1 - side, game.length


def run(_: Path) -> None:
    """Print each pairing, with a level against itself as the baseline."""
    english = Library(Settings()).english
    for lower, upper in [(Level.NORMAL, Level.NORMAL), *pairwise(Level)]:
        winners, lengths = zip(*(duel((lower, upper), seed, english) for seed in range(GAMES)), strict=True)
        print(
            f"  {upper} beats {lower} in {sum(winners) / GAMES:.1%} of {GAMES}; median chain {median(lengths):.0f}"
        )
