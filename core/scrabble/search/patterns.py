"""Finding words by their shape, with no rack."""

from collections.abc import Iterator
from typing import NamedTuple

from core.errors import WordplayError
from core.rules.tiles import TileSet
from core.scrabble.search.anagrams import Filters, read_filters
from core.scrabble.search.dawg import Node
from core.scrabble.search.rack import without

MAX_FOUND = 5000
ANY_ONE, ANY_RUN = ".", "*"


class Query(NamedTuple):
    """What to look for, in tile characters."""

    filters: Filters
    excluded: str


def read_query(pattern: str, length: int, contains: str, excluded: str, tileset: TileSet) -> Query:
    """A search as typed."""
    filters = read_filters(pattern, length, contains, tileset)
    if not filters.pattern:
        raise WordplayError("Give a pattern, with ? for any letter and * for any run of them.")
    return Query(filters, read_filters("", 0, excluded, tileset).contains)


def _past_runs(pattern: str, places: set[int]) -> set[int]:
    """A run may be empty, so to be at one is also to be after it."""
    return places | {at + 1 for at in places if pattern[at : at + 1] == ANY_RUN}


def _of_length(root: Node, query: Query, length: int) -> list[str]:
    (pattern, _, contains), found = query.filters, list[str]()
    # Many words share an ending, so one that has led nowhere is not walked again.
    barren: set[tuple[object, ...]] = set()

    def walk(node: Node, spelled: str, places: set[int], needed: str) -> None:
        left, before = length - len(spelled), len(found)
        state = (node, left, frozenset(places), needed)
        if not node.lengths >> left & 1 or len(needed) > left or state in barren or before > 2 * MAX_FOUND:
            return
        if not left and len(pattern) in places:
            found.append(spelled)
        for letter, child in sorted(node.edges.items()) if left else ():
            onward = {at + 1 for at in places if pattern[at : at + 1] in (letter, ANY_ONE)}
            onward |= {at for at in places if pattern[at : at + 1] == ANY_RUN}
            if onward and letter not in query.excluded:
                walk(child, spelled + letter, _past_runs(pattern, onward), without(needed, letter))
        if len(found) == before:
            barren.add(state)

    walk(root, "", _past_runs(pattern, {0}), contains)
    return found


def matching(root: Node, query: Query) -> Iterator[str]:
    """The words that fit, shortest first."""
    for length in [query.filters.length] if query.filters.length else range(2, root.lengths.bit_length()):
        yield from _of_length(root, query, length)
