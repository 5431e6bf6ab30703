"""A word list as a DAWG: a trie in which equal endings are stored once."""

from collections.abc import Iterable
from typing import Any

from core.lexicon.lexicon import Lexicon
from core.rules.tiles import TileSet
from core.rules.vocabulary import Tier


class Node:
    """A node of the word graph, with an edge for each letter that can come next.

    Bit n of `lengths` is set if some word ends n letters on, so bit 0 marks the end of a word.
    """

    __slots__ = ("edges", "lengths", "source")
    source: Any  # where a node that was read from a file finds its edges

    def __init__(self) -> None:
        self.edges: dict[str, Node] = {}
        self.lengths = 0

    def walk(self, letters: str) -> "Node | None":
        """The node reached by following these letters from this one, or None if no word goes that way."""
        node = self
        for letter in letters:
            if (child := node.edges.get(letter)) is None:
                return None
            node = child
        return node

    def with_word(self, word: str) -> "Node":
        """The root of a graph that also has `word`. This graph is unchanged, and shares all but that word's path."""
        copy = Node()
        copy.edges, copy.lengths = dict(self.edges), self.lengths | 1 << len(word)
        if word:
            copy.edges[word[0]] = self.edges.get(word[0], Node()).with_word(word[1:])
        return copy

    def without_word(self, word: str) -> "Node":
        """The root of a graph that lacks `word`.

        This graph is unchanged. The `lengths` on the word's path may still include it, which costs a search only
        time.
        """
        copy = Node()
        copy.edges, copy.lengths = dict(self.edges), self.lengths
        if not word:
            copy.lengths &= ~1
        elif word[0] in self.edges:
            copy.edges[word[0]] = self.edges[word[0]].without_word(word[1:])
        return copy


def build(words: Iterable[str]) -> Node:
    """Build a word graph by Daciuk's incremental method, and return its root.

    Words that share a start must come together, as they do when sorted.
    """
    shared: dict[tuple[object, ...], Node] = {}
    path, previous = [Node()], ""

    def close_below(depth: int) -> None:
        """Finish the path's nodes deeper than `depth`, swapping each for an equal node if there already is one."""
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
    """Build the graph of a dictionary's words that a tile set can spell on its board, in the set's characters.

    With a `tier`, it has only the words that are at least that familiar.
    """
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
