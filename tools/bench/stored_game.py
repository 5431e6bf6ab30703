"""A stored game with no Discord around it, for timing the referee and the store."""

import gc
import random
import time
from collections import Counter, defaultdict
from itertools import count, islice
from pathlib import Path
from typing import Any

from core.actor import Actor
from core.lexicon.library import Library
from core.rules.shiritori.state import Attempt, Verdict
from core.servers.words import ServerWords
from core.shiritori.lifecycle import Lifecycle, require_game
from core.shiritori.referee import Referee
from core.shiritori.reports import Said
from core.store import schema
from core.store.database import connect

GUILD = 1


class Bench:
    """One database, and players who pick valid words at random."""

    def __init__(self, path: Path, library: Library, language: str = "en") -> None:
        schema.migrate(path)
        self.db, self.referee, self._language = connect(path), Referee(ServerWords(library)), language
        self._rng, self._ids = random.Random(0), count(1)
        self._by_letter: dict[str, list[str]] = defaultdict(list)
        self._taken: Counter[tuple[int, str]] = Counter()
        step = 1 if language == "en" else 13  # about as many words in either
        keys = sorted({word.key for word in islice(library.lexicon(language).starting(""), 0, None, step)})
        for key in self._rng.sample(keys, len(keys)):
            self._by_letter[key[0]].append(key)
        gc.freeze()  # as the bot does; or a collection that walks these lists would land on one side

    def start(self, channel: int, **options: Any) -> None:
        """Start an endless game."""
        options = {"mode": "endless", "language": self._language} | options
        Lifecycle(self.referee).start(self.db, Actor(GUILD, channel, 1, True, time.time()), options)

    def next_word(self, channel: int) -> Said:
        """A word that will be accepted."""
        needed = require_game(self.db, channel).game.needed
        letter = needed[0] if needed else "s"
        self._taken[channel, letter] += 1
        words = self._by_letter[letter]
        word = words[(channel * 997 + self._taken[channel, letter]) % len(words)]
        if not needed and len(word) < 10:  # it might be talk or a first name, which opens no chain
            return self.next_word(channel)
        return Said(next(self._ids), Attempt(self._rng.randint(1, 20), word, time.time()))

    def grow(self, channel: int, words: int) -> None:
        """Lengthen a chain, untimed."""
        self.db.execute("BEGIN")
        for _ in range(words):
            self.referee.judge(self.db, channel, [self.next_word(channel)], time.time())
        self.db.execute("COMMIT")

    def move(self, channel: int) -> tuple[float, float]:
        """Play one word: the seconds to judge it, and to judge and commit it."""
        said, started = self.next_word(channel), time.perf_counter()
        self.db.execute("BEGIN IMMEDIATE")
        (report,) = self.referee.judge(self.db, channel, [said], time.time())
        judged = time.perf_counter()
        self.db.execute("COMMIT")
        assert report.rulings[0].verdict is Verdict.ACCEPTED, report
        return judged - started, time.perf_counter() - started


def compare(label: str, pairs: list[tuple[tuple[float, float], tuple[float, float]]]) -> None:
    """Print the mean cost of alternating moves: the baseline's, then the other's."""
    for part, name in enumerate(("judging", "with its commit")):
        base, other = (sum(pair[side][part] for pair in pairs) / len(pairs) for side in (0, 1))
        print(f"  {label}, {name}: {other * 1e6:,.0f} µs against {base * 1e6:,.0f} µs ({other / base:.2f}×)")
