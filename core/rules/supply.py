"""Whether any word is left to play, at a cost that does not grow with the chain.

What is remembered here changes only where a search begins, never its answer.
"""

from collections.abc import Callable, Hashable, Iterator

from core.rules.words import Word

BOOKMARKS_KEPT = 2048

_bookmarks: dict[Hashable, tuple[Word, Iterator[Word]]] = {}


def any_fits(shelf: Hashable, words: Callable[[], Iterator[Word]], fits: Callable[[Word], bool]) -> bool:
    """True if one of a shelf's words fits. It reads on from the one that fitted last time, which usually still does."""
    bookmark = _bookmarks.pop(shelf, None)  # taken out, so that two threads never share an iterator
    if bookmark and fits(bookmark[0]):
        _bookmarks[shelf] = bookmark
        return True
    for stretch in (bookmark[1] if bookmark else iter(()), words()):
        if found := next(filter(fits, stretch), None):
            if len(_bookmarks) >= BOOKMARKS_KEPT:
                _bookmarks.clear()
            _bookmarks[shelf] = found, stretch
            return True
    return False
