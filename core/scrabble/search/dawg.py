"""A word list as a DAWG: a trie in which equal endings are stored once."""

from collections.abc import Iterable
from typing import Any

from core.lexicon.lexicon import Lexicon
from core.rules.tiles import TileSet
from core.rules.vocabulary import Tier


class Node:
    """A prefix. Bit n of `lengths` is set if some word ends n letters on, so bit 0 marks a word."""

    __slots__ = ("edges", "lengths", "source")
    source: Any  # where a node that was read from a file finds its edges

    def __init__(self) -> None:
        self.edges: dict[str, Node] = {}
        self.lengths = 0

    def walk(self, letters: str) -> "Node | None":
        """The node that these letters lead to."""
        node = self
        for letter in letters:
            if (child := node.edges.get(letter)) is None:
                return None
            node = child
        return node

    def with_word(self, word: str) -> "Node":
        """A DAWG with one more word. It shares all but that word's path with this one."""
        copy = Node()
        copy.edges, copy.lengths = dict(self.edges), self.lengths | 1 << len(word)
        if word:
            copy.edges[word[0]] = self.edges.get(word[0], Node()).with_word(word[1:])
        return copy

    def without_word(self, word: str) -> "Node":
        """A DAWG with one word fewer. The nodes on its path may go on promising its length, which costs only time."""
        copy = Node()
        copy.edges, copy.lengths = dict(self.edges), self.lengths
        if not word:
            copy.lengths &= ~1
        elif word[0] in self.edges:
            copy.edges[word[0]] = self.edges[word[0]].without_word(word[1:])
        return copy


def build(words: Iterable[str]) -> Node:
    """Daciuk's incremental construction. Words that share a start must come together, as when sorted."""
    shared: dict[tuple[object, ...], Node] = {}
    path, previous = [Node()], ""

    def close_below(depth: int) -> None:
        while len(path) > depth + 1:
            node = path.pop()
            node = shared.setdefault((node.lengths, *node.edges, *node.edges.values()), node)
            path[-1].edges[previous[len(path) - 1]] = node
            path[-1].lengths |= node.lengths << 1

    for word in words:
        common = 0
        for old, new in zip(previous, word, strict=False):
            if old != new:
                break
            common += 1
        close_below(common)
        path += [Node() for _ in word[common:]]
        path[-1].lengths |= 1
        previous = word
    close_below(0)
    return path[0]


def build_for(lexicon: Lexicon, tileset: TileSet, tier: Tier | None = None) -> Node:
    """The DAWG of the words that a set can spell on its board, in its tile characters: all, or the familiar ones."""
    codes, size = tileset.codes, len(tileset.layout)
    listed = lexicon.of_tier(tier) if tier else lexicon.starting("")
    source = (word for word in listed if word.is_for_tiles)
    if any(len(tile) > 1 for tile in codes):
        # Two-letter tiles regroup the words, so these have to be sorted afresh.
        split = (tileset.split(word.text) for word in source)
        spelled = (tiles for tiles in split if all(tile in codes for tile in tiles))
        words: Iterable[str] = sorted("".join(codes[tile] for tile in tiles) for tiles in spelled)
    else:
        table, letters = str.maketrans(codes), frozenset(codes)
        words = (word.key.translate(table) for word in source if letters.issuperset(word.key))
    return build(word for word in (sorted(words) if tier else words) if 2 <= len(word) <= size)
