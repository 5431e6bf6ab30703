"""A rack as the search uses it up: what each letter leaves, and the word starts that it can spell."""

from collections import defaultdict
from functools import lru_cache
from itertools import combinations

from core.rules.tiles import BLANK, TileSet
from core.scrabble.search.dawg import Node

Prefix = tuple[str, Node, str]  # its letters, where they lead, and the tiles left


class Spending(dict[str, dict[str, str]]):
    """A cache in which `spending[rack][letter]` is what is left of a sorted rack after it plays that letter.

    Letters that the rack cannot play are absent. A blank is used only if the rack lacks the letter, so that the search
    meets each word once.
    """

    def __init__(self, tileset: TileSet) -> None:
        self._alphabet = tileset.codes.values()

    def __missing__(self, rack: str) -> dict[str, str]:
        options = dict.fromkeys(self._alphabet, rack.replace(BLANK, "", 1)) if BLANK in rack else {}
        for tile in rack:
            if tile != BLANK:
                options[tile] = rack.replace(tile, "", 1)
        self[rack] = options
        return options


class Prefixes(dict[int, dict[str, list[Prefix]]]):
    """A cache of the beginnings of words that a rack can spell, as `prefixes[length][last letter]`.

    Each is (letters, word graph node, tiles left). They are the same all over the board, so each length is worked out
    once, when it is first asked for.
    """

    def __init__(self, root: Node, rack: str, spending: Spending) -> None:
        self[0] = {"": [("", root, rack)]}
        self._spending = spending

    def __missing__(self, length: int) -> dict[str, list[Prefix]]:
        longer = defaultdict(list)
        for prefixes in self[length - 1].values():
            for letters, node, rack in prefixes:
                edges, options = node.edges, self._spending[rack]
                for letter in edges if len(edges) < len(options) else options:
                    if letter in edges and letter in options:
                        longer[letter].append((letters + letter, edges[letter], options[letter]))
        self[length] = longer
        return longer


def subsets(rack: str) -> list[str]:
    """Every different choice of tiles from a sorted rack, from none to all: "", A, B and AB for `AB`."""
    picks = (pick for size in range(len(rack) + 1) for pick in combinations(rack, size))
    return list(dict.fromkeys(map("".join, picks)))


def without(rack: str, tiles: str) -> str:
    """What is left of a rack after taking out `tiles`. A small letter takes a blank, and a missing tile is ignored."""
    for tile in tiles:
        rack = rack.replace(BLANK if tile.islower() else tile, "", 1)
    return rack


@lru_cache(maxsize=1024)
def leaves_of(rack: str) -> dict[str, str]:
    """Map each choice of tiles from a sorted rack to the tiles that are then left."""
    return {tiles: without(rack, tiles) for tiles in subsets(rack)}
