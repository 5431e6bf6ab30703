"""The share of real misspellings that get a second try, beside that of random letters.

The misspellings are those that codespell corrects.
"""

import random
import string
import time
from collections.abc import Sequence
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from core.lexicon.lexicon import Lexicon
from core.lexicon.library import Library
from core.rules import Attempt, Context, Game, MemoryChain, Rules, Verdict, Vocabulary, judge
from core.rules.shiritori.state import Leniency
from core.rules.shiritori.typos import SHORTEST_MISSPELLING
from core.settings import Settings

SAMPLE = 5000


class _Newcomer:
    """The `Conduct` of someone who has done nothing yet."""

    def has_had_second_try(self, player: int, length: int) -> bool:
        return False

    def has_warned(self) -> bool:
        return False

    def has_words(self, player: int, count: int) -> bool:
        return False

    def has_ended_today(self, player: int, length: int, at: float) -> bool:
        return False


def _measure(name: str, pairs: Sequence[tuple[str, str]], lexicon: Lexicon) -> None:
    """Judge each token where the word that was meant would have been valid."""
    context = Context(Vocabulary(lexicon), MemoryChain(), leniency=Leniency(lexicon, _Newcomer()))
    second_tries, times = 0, []
    for typed, meant in pairs:
        started = time.perf_counter()
        ruling = judge(Attempt(1, typed), Game(Rules(), length=1, needed=(meant[0],)), context)
        times.append(1000 * (time.perf_counter() - started))
        second_tries += ruling.verdict is Verdict.SECOND_TRY
    print(
        f"  {name:34}{second_tries / len(pairs):6.1%}   median {median(times):.2f} ms, worst {max(times):.0f} ms"
    )


def run(folder: Path) -> None:
    """Print each share, and how long a verdict took."""
    if not find_spec("codespell_lib"):
        print("  Skipped. It needs codespell's list: .venv/bin/pip install codespell")
        return
    lexicon, chance = Library(Settings(data_dir=folder)).english, random.Random(0)
    listed = (files("codespell_lib") / "data" / "dictionary.txt").read_text(encoding="utf-8")
    pairs = [
        (typed, meant.partition(",")[0]) for typed, meant in (row.split("->") for row in listed.splitlines())
    ]
    pairs = [
        (typed, meant)
        for typed, meant in pairs
        if typed.isalpha()
        and len(typed) >= SHORTEST_MISSPELLING
        and typed not in lexicon
        and meant in lexicon
    ]
    of_familiar = [pair for pair in pairs if lexicon.is_familiar(lexicon.lookup(pair[1])[0])]
    lexicon.sample()
    _measure("misspellings of familiar words", chance.sample(of_familiar, SAMPLE), lexicon)
    _measure("misspellings of any word", pairs := chance.sample(pairs, SAMPLE), lexicon)
    noise = [
        (meant[0] + "".join(chance.choices(string.ascii_lowercase, k=len(typed) - 1)), meant)
        for typed, meant in pairs
    ]
    _measure("random letters, of those lengths", noise, lexicon)
