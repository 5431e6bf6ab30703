"""The search's questions and answers, as plain values that can pass between processes."""

import gc
from functools import lru_cache
from typing import NamedTuple

from core.lexicon.lexicon import Lexicon
from core.lexicon.library import Library
from core.rules.scrabble.board import Board, Play
from core.rules.tiles import TileSet
from core.rules.words import Word, check_may_volunteer
from core.scrabble.search import anagrams, dawg, leaves
from core.scrabble.search.moves import Move, find_moves
from core.scrabble.search.rack import without

PLAYS_SHOWN = 10


class Scope(NamedTuple):
    """Which words a search may offer: a set's dictionary, with a server's own changes."""

    tileset: str
    allowed: tuple[str, ...] = ()  # keys
    blocked: frozenset[str] = frozenset()
    polite: bool = True  # leave out obscene words


class Choice(NamedTuple):
    """A move, with its score plus the value of its leave."""

    move: Move
    equity: float


@lru_cache(maxsize=2)
def _dawg(lexicon: Lexicon, tileset: TileSet) -> dawg.Node:
    collecting = gc.isenabled()
    gc.disable()  # a DAWG has no cycles, and looking for them would take a third of the time
    try:
        return dawg.build_for(lexicon, tileset)
    finally:
        if collecting:
            gc.enable()


class Solver:
    """Answers for one scope. The DAWG is built on first use, and kept."""

    def __init__(self, library: Library, scope: Scope) -> None:
        self._scope = scope
        self._tileset = tileset = library.tileset(scope.tileset)
        self._lexicon = library.lexicon(tileset.language.code)
        if scope.polite:
            check_may_volunteer(self._lexicon)
        self._blocked = {tileset.language.key(text) for text in scope.blocked}
        self._root = _dawg(self._lexicon, tileset)
        for tiles in map(tileset.split, scope.allowed):
            if len(tiles) > 1 and all(tile in tileset.codes for tile in tiles):
                self._root = self._root.with_word("".join(tileset.codes[tile] for tile in tiles))

    def _may_offer(self, key: str) -> bool:
        return key not in self._blocked and not (
            self._scope.polite and self._lexicon.is_obscene(Word(key, key, key))
        )

    def anagrams(self, rack: str, filters: anagrams.Filters) -> list[anagrams.Anagram]:
        """The words that a rack makes."""
        found = anagrams.anagrams(rack, self._root, self._tileset, filters)
        return [each for each in found if self._may_offer(self._tileset.word(each.word))]

    def best(self, rows: tuple[str, ...], rack: str, limit: int | None, by_equity: bool) -> list[Choice]:
        """The best moves for a rack, or all of them."""
        board = Board(self._tileset, rows)
        board.check_supply(rack)
        value = leaves.leave_value_on(board)

        def may_offer(play: Play) -> bool:
            return all(self._may_offer(word.word) for word in board.place(play).words)

        vetted = may_offer if self._scope.polite or self._blocked else None
        moves = find_moves(board, rack, self._root, limit, value if by_equity else None, vetted)
        return [Choice(move, move.score + value(move.leave)) for move in moves]

    def compare(
        self, rows: tuple[str, ...], rack: str, spent: str, score: int
    ) -> tuple[Choice | None, float]:
        """The best move by equity, and how much equity was lost by spending these tiles for this score."""
        best = next(iter(self.best(rows, rack, 1, by_equity=True)), None)
        played = score + leaves.leave_value_on(Board(self._tileset, rows))(without(rack, spent))
        return best, max(best.equity - played, 0.0) if best else 0.0
