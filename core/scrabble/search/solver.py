"""The search's questions and answers, as plain values that can pass between processes."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from core import tilesets
from core.lexicon.library import Library
from core.rules.players import Level
from core.rules.scrabble.board import Board, Play
from core.rules.words import Tier, Word, check_may_volunteer
from core.scrabble.search import anagrams, graph_files, leaves, opponent, patterns
from core.scrabble.search.anagrams import Batch
from core.scrabble.search.graph_files import GraphSpec
from core.scrabble.search.moves import LeaveValue, Move, find_moves
from core.scrabble.search.rack import without

PLAYS_SHOWN = 10


class Scope(NamedTuple):
    """Which words a search may offer: a set's dictionary, with a server's own changes."""

    tileset: str
    allowed: tuple[str, ...] = ()  # keys
    blocked: frozenset[str] = frozenset()
    polite: bool = True  # leave out obscene words
    dictionary: str = ""  # a variant's code, in place of the set's own language
    tier: Tier | None = None  # only words this familiar
    definition: str = ""  # the set itself, since its file may have changed

    def graph(self, library: Library) -> GraphSpec:
        """The word graph that it needs."""
        tileset = tilesets.from_json(self.definition) if self.definition else library.tileset(self.tileset)
        return GraphSpec(library.lexicon(self.dictionary or tileset.language.code), tileset, self.tier)


class Choice(NamedTuple):
    """A move, with its score plus the value of its leave."""

    move: Move
    equity: float


def _all_of(question: Callable[..., Batch]) -> list[Any]:
    found, rest = question()
    while rest:
        more, rest = question(rest)
        found += more
    return found


class Solver:
    """Answers for one scope."""

    def __init__(self, library: Library, scope: Scope) -> None:
        self._scope = scope
        graph = scope.graph(library)
        self._lexicon, self._tileset = graph.lexicon, (tileset := graph.tileset)
        if scope.polite:
            check_may_volunteer(self._lexicon)
        self._blocked = {tileset.language.key(text) for text in scope.blocked}
        self._root = graph_files.root_of(graph, library.settings.graphs_dir)
        for tiles in map(tileset.split, scope.allowed):
            if len(tiles) > 1 and all(tile in tileset.codes for tile in tiles):
                self._root = self._root.with_word("".join(tileset.codes[tile] for tile in tiles))

    def _may_offer(self, key: str) -> bool:
        return key not in self._blocked and not (
            self._scope.polite and self._lexicon.is_obscene(Word(key, key, key))
        )

    def some_anagrams(self, rack: str, filters: anagrams.Filters, prefixes: Sequence[str] = ("",)) -> Batch:
        """A batch of the words that a rack makes."""
        found, rest = anagrams.anagrams(rack, self._root, self._tileset, filters, prefixes)
        return Batch([each for each in found if self._may_offer(self._tileset.word(each.word))], rest)

    def some_matching(self, query: patterns.Query, start: patterns.Bookmark | None = None) -> Batch:
        """A batch of the words that fit a pattern."""
        return patterns.matching(
            self._root,
            query,
            lambda word: self._may_offer(self._tileset.word(word)),
            start or patterns.Bookmark(),
        )

    def anagrams(self, rack: str, filters: anagrams.Filters) -> list[anagrams.Anagram]:
        """All the words that a rack makes, best first."""
        return sorted(_all_of(partial(self.some_anagrams, rack, filters)), key=anagrams.best_first)

    def matching(self, query: patterns.Query) -> list[str]:
        """All that fit a pattern. One more than `patterns.MAX_FOUND` means that the list is cut short."""
        return _all_of(partial(self.some_matching, query))

    def _moves(self, board: Board, rack: str, limit: int | None, value: LeaveValue | None) -> list[Move]:
        def may_offer(play: Play) -> bool:
            return all(self._may_offer(self._tileset.word(word)) for word in board.words_made_by(play))

        vetted = may_offer if self._scope.polite or self._blocked else None
        return find_moves(board, rack, self._root, limit, value, vetted)

    def move_as(self, level: Level, rows: tuple[str, ...], rack: str, seed: int) -> Move | None:
        """The computer's move in a game for two, from what a player could see. None is a pass."""
        return opponent.choose(level, Board(self._tileset, rows), rack, seed, self._moves)

    def best(self, rows: tuple[str, ...], rack: str, limit: int | None, by_equity: bool) -> list[Choice]:
        """The best moves for a rack, or all of them."""
        board = Board(self._tileset, rows)
        board.check_supply(rack)
        value = leaves.leave_value_on(board)
        moves = self._moves(board, rack, limit, value if by_equity else None)
        return [Choice(move, move.score + value(move.leave)) for move in moves]

    def compare(
        self, rows: tuple[str, ...], rack: str, spent: str, score: int
    ) -> tuple[Choice | None, float]:
        """The best move by equity, and how much equity was lost by spending these tiles for this score."""
        best = next(iter(self.best(rows, rack, 1, by_equity=True)), None)
        played = score + leaves.leave_value_on(Board(self._tileset, rows))(without(rack, spent))
        return best, max(best.equity - played, 0.0) if best else 0.0
