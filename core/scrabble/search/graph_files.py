"""Word graphs on disk, since building one takes from 2 s in English to 20 s in Polish.

A file is a checksum, then flat arrays. Its name holds a digest of all that it was built from, so a changed list
means a new file. Nodes become objects only as a search reaches them, so opening one costs next to nothing.
"""

import gc
import marshal
import sys
from array import array
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from core.files import read_cache, write_cache
from core.lexicon.lexicon import Lexicon
from core.rules.tiles import TileSet
from core.rules.vocabulary import Tier
from core.scrabble.search import dawg
from core.scrabble.search.dawg import Node

FORMAT = 2
NODES_KEPT = 250_000  # over all open graphs; about 100 MB


class GraphSpec(NamedTuple):
    """What a word graph is built from: a dictionary, the tile set that spells it, and perhaps a tier of familiarity."""

    lexicon: Lexicon
    tileset: TileSet
    tier: Tier | None = None

    def path(self, folder: Path) -> Path:
        """The graph's file in `folder`. Its name changes with the words, the set's letters and the board's size."""
        # Sets with the same letters and size of board share a graph, whatever they are called.
        tiles = _digest(sorted(self.tileset.codes.items()), len(self.tileset.layout))
        words = _digest(FORMAT, sys.byteorder, self.lexicon.version)
        return folder / f"{self.lexicon.language.code}+{tiles}+{self.tier or 0:d}+{words}.graph"


def _digest(*sources: object) -> str:
    """A short hex hash of these values, for a cache file's name."""
    return blake2b(repr(sources).encode(), digest_size=8).hexdigest()


class _Graph:
    """A word graph read from its file as flat arrays.

    Node n has the edges from `starts[n]` to `starts[n + 1]`, and the root is node 0.
    """

    def __init__(self, body: bytes) -> None:
        self.letters, *numbers = marshal.loads(body)
        self.starts, self.lengths, self.targets = (array("I", each) for each in numbers)
        self.nodes: dict[int, Node] = {}

    def node(self, number: int) -> Node:
        """The node with this number, made on first use.

        Its edges are read from the arrays only when they are asked for.
        """
        if (node := self.nodes.get(number)) is None:
            node = self.nodes[number] = object.__new__(_Unread)
            node.lengths, node.source = self.lengths[number], (self, number)
        return node


class _Unread(Node):
    """A word graph's node whose edges have yet to be read from its file's arrays.

    Reading them turns it into a plain `Node`, which is faster.
    """

    __slots__ = ()

    def __getattr__(self, name: str) -> dict[str, Node]:
        graph, number = self.source
        first, end = graph.starts[number], graph.starts[number + 1]
        self.edges = dict(
            zip(
                map(sys.intern, graph.letters[first:end]),
                map(graph.node, graph.targets[first:end]),
                strict=True,
            )
        )
        self.source, self.__class__ = None, Node  # type: ignore[assignment]
        return self.edges


def _flattened(root: Node) -> bytes:
    """A word graph as the bytes of flat arrays, which `_Graph` reads."""
    numbers, nodes = {root: 0}, [root]
    letters: list[str] = []
    starts, targets = array("I", [0]), array("I")
    for node in nodes:  # which grows as it is read
        for child in node.edges.values():
            if child not in numbers:
                numbers[child] = len(nodes)
                nodes.append(child)
            targets.append(numbers[child])
        letters += node.edges
        starts.append(len(targets))
    lengths = array("I", (node.lengths for node in nodes))
    return marshal.dumps(("".join(letters), starts.tobytes(), lengths.tobytes(), targets.tobytes()))


def build(spec: GraphSpec, folder: Path) -> bytes:
    """Build a word graph and return its bytes.

    If `folder` can be written, they are saved in place of any older ones.
    """
    was_collecting = gc.isenabled()
    gc.disable()  # a DAWG has no cycles, and looking for them would take a third of the time
    try:
        body = _flattened(dawg.build_for(*spec))
    finally:
        if was_collecting:
            gc.enable()
    path = spec.path(folder)
    write_cache(path, body, replacing=path.name.rpartition("+")[0] + "+*.graph")
    return body


# Not a cachetools cache, which weighs an entry once: a graph grows as searches read its nodes.
_open: dict[Path, _Graph] = {}


def root_of(spec: GraphSpec, folder: Path) -> Node:
    """The root of a word graph: from memory, or else from its file in `folder`, or else newly built."""
    if sum(len(graph.nodes) for graph in _open.values()) > NODES_KEPT:
        for graph in _open.values():
            graph.nodes.clear()
        _open.clear()
    if (path := spec.path(folder)) not in _open:
        _open[path] = _Graph(read_cache(path) or build(spec, folder))
    return _open[path].node(0)
