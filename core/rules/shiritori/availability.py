"""Which words are left to play, at a cost that does not grow with the chain or the dictionary."""

import sys
from collections.abc import Container, Iterator
from functools import lru_cache
from hashlib import blake2b
from itertools import chain, islice
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from core.rules.languages import Language
from core.rules.shiritori.state import Context, Fault, Game
from core.rules.shiritori.validity import fault_of, shape_fault
from core.rules.vocabulary import Dictionary, Shape, Word

BOOKMARKS_KEPT = 2048
QUICK_TRIES = 100  # words asked about one by one, before the chain is asked for all that it has used
# Words in a row that a twist rules out, at which a search gives up. A million Polish words begin with nie, and reading
# them would hold up every game.
MISFITS_READ = 10_000
FOR_EVER = sys.maxsize


class _Shelf(NamedTuple):
    """The words of a dictionary that start with `prefix` and have the length and letters that `shape` asks for."""

    dictionary: Dictionary
    prefix: str
    shape: Shape

    def fits(self, word: Word) -> bool:
        """True if a word has the length and letters that `shape` asks for, and no losing ending such as Japanese ん."""
        return not shape_fault(word, self.shape, self.dictionary.language)

    def read(self, skipping: Container[str] = ()) -> Iterator[Word | None]:
        """Yield the dictionary's words that start with `prefix` and fit `shape`, some of them twice.

        Words in `skipping` may be left out, to save time. A final None means that it gave up after `MISFITS_READ` unfit
        words in a row, and that there may be more.
        """
        if self.shape.banned and self.shape.banned in self.prefix:
            return
        # Words that a twist rules out come in long runs, so the sample goes first.
        yield from filter(self.fits, self.dictionary.sample(self.prefix) if any(self.shape) else ())
        misfits = 0
        for word in self.dictionary.starting(self.prefix, skipping):
            if self.fits(word):
                misfits = 0
                yield word
            elif (misfits := misfits + 1) > MISFITS_READ:
                yield None
                return


# The word that could be played from a shelf last time, which usually still can, and the words after it.
_bookmarks = LRUCache[_Shelf, tuple[Word, Iterator[Word | None]]](BOOKMARKS_KEPT)
_bookmarks_in_use = Lock()  # the database's reader and its writer both come here


@lru_cache(maxsize=2048)
def _is_barren(shelf: _Shelf) -> bool:
    """True if the dictionary surely has no word, played or not, with the start, length and letters of `shelf`."""
    return not list(islice(shelf.read(), 1))


def _shelves(game: Game, context: Context) -> Iterator[_Shelf]:
    """Yield a `_Shelf`, the dictionary's fitting words with one start, for each start that the next word may have.

    A start that no fitting word has is left out.
    """
    shape = game.rules.shape(game.length)
    shelves = (_Shelf(context.vocabulary.dictionary, prefix, shape) for prefix in game.needed or ("",))
    return (shelf for shelf in shelves if not _is_barren(shelf))


def _beyond_the_list(game: Game, context: Context) -> Iterator[Word]:
    """Yield the playable words that are not in the main list: those that the server allows, and names if they count."""
    vocabulary, prefixes = context.vocabulary, game.needed or ("",)
    own = (word for word in vocabulary.allowed.values() if word.key.startswith(prefixes))
    names = map(vocabulary.dictionary.names_starting, prefixes) if game.rules.names else ()
    return (word for word in chain(own, *names) if not fault_of(word, game, context))


def playable(game: Game, context: Context) -> Iterator[Word]:
    """Yield the words that could be played now, some of them twice.

    It may miss some in a huge dictionary, since it gives up after a long run that fail the game's rules on length or
    letters.
    """
    for shelf in _shelves(game, context):
        yield from (word for word in shelf.read() if word and not fault_of(word, game, context))
    yield from _beyond_the_list(game, context)


def can_go_on(game: Game, context: Context) -> bool:
    """True if some word can be played next, or if the search for one gave up. False only when there is surely none."""
    for shelf in _shelves(game, context):
        if _bookmark_holds(shelf, game, context) or _search(shelf, game, context):
            return True
    return any(_beyond_the_list(game, context))


def _bookmark_holds(shelf: _Shelf, game: Game, context: Context) -> bool:
    """True if a quick look finds a playable word in `shelf`, the dictionary's words with one start.

    It tries the word that it last found there, which may have been for another game, and the hundred after it. False
    does not mean that there is none.
    """
    # Taken out, so that two threads never share an iterator.
    with _bookmarks_in_use:
        marked, rest = _bookmarks.pop(shelf, None) or (None, shelf.read())
    for word in chain([marked], islice(rest, QUICK_TRIES)):
        if word and not fault_of(word, game, context):
            with _bookmarks_in_use:
                _bookmarks[shelf] = word, rest
            return True
    return False


def _search(shelf: _Shelf, game: Game, context: Context) -> bool:
    """True if `shelf`, the dictionary's words with one start, has a playable word, or has too many unfit ones to tell.

    It reads them all if need be. A search that finds none is noted in `context.chain`, so that it is not run again
    until it could succeed.
    """
    terms = (
        shelf.dictionary.version,
        shelf.prefix,
        shelf.shape,
        game.rules,
        sorted(context.vocabulary.blocked),
        context.vocabulary.clean and sorted(context.vocabulary.allowed),
    )
    search = blake2b(repr(terms).encode(), digest_size=16).hexdigest()
    if game.length < context.chain.used_up_until(search):
        return False
    used = context.chain.positions(shelf.prefix)
    if reuse_after := game.rules.reuse_after:
        latest_back = game.length - reuse_after  # as in `is_used`, which is too slow to call for 30,000 words
        used = {text: position for text, position in used.items() if position > latest_back}
    words = shelf.read(skipping=used)
    until = min(used.values()) + reuse_after if used and reuse_after else FOR_EVER
    for word in words:
        if word is None:
            return True
        if not (fault := fault_of(word, game, context)):
            with _bookmarks_in_use:
                _bookmarks[shelf] = word, words
            return True
        until = min(until, _ruled_out_until(word, fault, game, context))
    context.chain.note_used_up(search, until)
    return False


def _ruled_out_until(word: Word, fault: Fault, game: Game, context: Context) -> int:
    """Return the length that the chain must reach before `word`, which now breaks the rule `fault`, is playable.

    That is `FOR_EVER` for a blocked word, or a repeat where words are never reused. It is 0 if any move could change
    things.
    """
    if fault is Fault.BLOCKED or (fault is Fault.REPEATED and not game.rules.reuse_after):
        return FOR_EVER
    if fault is Fault.REPEATED:
        return (context.chain.position_of(word.text) or 0) + game.rules.reuse_after
    return 0


def starts_after(key: str, game: Game, language: Language, *, falls_back: bool) -> Iterator[tuple[str, ...]]:
    """Yield the choices for what the word after `key` must start with, best first, to try until one has an answer.

    Each is a tuple of allowed starts, for `Game.needed`. The word's own ending comes first. With `falls_back` its
    earlier letters follow, and at last `()`, for any word: `box` gives X, then O, then B.
    """
    rules = game.rules
    yield language.endings(key, rules.link, rules.lenient_dakuten)
    if rules.link > 1:  # most pairs (ck, ng) begin few words or none, which is nobody's win
        yield language.endings(key)
    if falls_back:
        for shorter in language.shortenings(key):
            yield language.endings(shorter, 1, rules.lenient_dakuten)
        yield ()


def is_dead_opening(word: Word, game: Game, context: Context) -> bool:
    """True if `word` would be a chain's first and no other could follow it, so that it would win unopposed."""
    if game.length:
        return False
    starts = starts_after(word.key, game, context.vocabulary.dictionary.language, falls_back=False)
    # `can_go_on` will not do: the word is not yet used, and this must also work where nothing may be stored.
    answers = (
        each for needed in starts for each in playable(game._replace(length=1, needed=needed), context)
    )
    return all(answer.text == word.text for answer in answers)
