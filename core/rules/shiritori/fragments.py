"""The runs of two or three letters in a dictionary's familiar words, sorted by how many words hold each."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import chain, islice
from operator import add
from threading import Lock
from typing import Protocol, runtime_checkable

from cachetools import LRUCache

from core.rules.languages import fold
from core.rules.pieces import MoreToCount, must_be_brief
from core.rules.syllables import letter_count
from core.rules.vocabulary import Dictionary, Shape, Word

# Each band's fragments are in at least this many words, and in fewer than the band before. The last is for small lists.
BANDS = (500, 250, 100, 60, 30, 10)
MOST_WORDS = 40_000  # Polish has six times as many, and counting them all would take seconds
FEW_WORDS = 5000
KEPT = 64  # counts, each of one dictionary and one shape
# The words in one piece of each step, which then takes about 15 ms.
READ_AT_ONCE, COUNTED_AT_ONCE, SEARCHED_AT_ONCE, JUDGED_AT_ONCE = 20_000, 3000, 50, 1000
RAREST_LETTER = 1 / 30  # uses for each word; English loses J, Q, X and Z
OBSCENE_SHARE = 1 / 14  # of a fragment's words, at which it invites them: XU


@runtime_checkable
class Graded(Protocol):
    """A dictionary that can list its familiar words and its obscenities."""

    @property
    def knows_familiarity(self) -> bool:
        """True if the dictionary knows which words are common, and False if it only takes the short ones for common."""

    def familiar_keys(self, prefix: str) -> Iterator[str]:
        """Yield the key of every familiar word that starts with `prefix`, the everyday ones first."""

    def obscene_stems(self) -> Iterator[str]:
        """Yield the runs of letters that make a word obscene."""

    def is_obscene(self, word: Word) -> bool:
        """True if the word is obscene, so that the bot must not offer it."""


def _fragments_in(key: str) -> set[str]:
    """Return every run of two or three letters in `key`: `cat` gives ca, at and cat."""
    pairs = list(map(add, key, key[1:]))
    return {*pairs, *map(add, pairs, key[2:])}


def _suggestive(stems: Sequence[str]) -> set[str]:
    """Return the runs of three letters that bring one of the obscene `stems` to mind.

    They are the first three letters of each, and the last three of one that has four.
    """
    return {stem[:3] for stem in stems} | {stem[1:] for stem in stems if len(stem) == 4}


def _as_lines(keys: Iterable[str]) -> str:
    """Join keys into one string, each between newlines. Searching that is so quick that no fragment needs an index."""
    return "\n".join(["", *keys, ""])


def _lines_with(letters: str, text: str, start: int, end: int) -> Iterator[str]:
    """Yield each line of `text` that holds `letters`, between the offsets `start` and `end`."""
    while (found := text.find(letters, start, end)) >= 0:
        start = text.index("\n", found)
        yield text[text.rindex("\n", 0, found) + 1 : start]


def _fitting(keys: Iterable[str], shape: Shape) -> list[str]:
    """Return the keys that have the length and letters that `shape` asks for.

    This repeats `shape_fault`, which is too slow to call for a quarter of a million keys.
    """
    shortest, banned, required = shape
    if shortest:
        keys = (key for key in keys if letter_count(key) >= shortest)
    return [key for key in keys if required in key and not (banned and banned in key)]


def _in_pieces(keys: Iterable[str], size: int) -> Iterator[list[str]]:
    """Yield `keys` in lists of `size`, of which the last may be shorter."""
    each = iter(keys)
    while piece := list(islice(each, size)):
        yield piece


class Fragments:
    """The runs of two or three letters that a word bomb can ask for, in one dictionary under one set of twists.

    `counts` has how many familiar words hold each, `bands` groups the fair ones from easy to hard, `unclean` has those
    that suggest obscenities, and `alphabet` the letters that win back a life. Get one from `fragments_of`, since a new
    one has counted nothing yet.
    """

    def __init__(self, dictionary: Dictionary, shape: Shape) -> None:
        self.pieces = self._count(dictionary, shape)

    def _count(self, dictionary: Dictionary, shape: Shape) -> Iterator[None]:
        """Count the runs of two or three letters in the dictionary's well-known words, and set every attribute.

        Only words that fit `shape` count. It is a generator that yields after each batch, so that the work can be
        paused.
        """
        keys: list[str] = []
        if isinstance(dictionary, Graded):
            for piece in _in_pieces(dictionary.familiar_keys(""), READ_AT_ONCE):
                keys += _fitting(piece, shape)
                yield
        # Where only short words count as familiar, a minimum length soon rules them all out.
        if not isinstance(dictionary, Graded) or (not dictionary.knows_familiarity and len(keys) < FEW_WORDS):
            keys += _fitting((word.key for word in dictionary.sample()), shape)
        keys = list(dict.fromkeys(keys[:: len(keys) // MOST_WORDS + 1]))
        self._familiar, self.counts = _as_lines(keys), Counter[str]()
        for piece in _in_pieces(keys, COUNTED_AT_ONCE):
            self.counts.update(chain.from_iterable(map(_fragments_in, piece)))
            yield
        self.unclean = (yield from self._unclean(dictionary)) if isinstance(dictionary, Graded) else set()
        # Two letters can hardly spell an obscenity, so they are safe where we have no list of those.
        most_letters = 3 if dictionary.knows_obscenities else 2
        self.bands: Sequence[list[str]] = [[] for _ in BANDS]
        for letters, count in sorted(self.counts.items()):
            is_fit_to_ask = len(letters) <= most_letters and letters.isalpha() and letters not in self.unclean
            if count >= BANDS[-1] and is_fit_to_ask:
                self.bands[sum(count < least for least in BANDS)].append(letters)

        used = set("".join(chain(*self.bands)))
        usual = (letter for letter in used if self._familiar.count(letter) >= RAREST_LETTER * len(keys))
        self.alphabet = "".join(sorted(usual, key=lambda letter: (fold(letter), letter)))

    def keys_with(self, letters: str, luck: float = 0.0) -> Iterator[str]:
        """Yield the keys of the familiar words that hold `letters`.

        `luck`, from 0 to 1, is how far into the list to start. At 0, everyday words come first.
        """
        text = self._familiar
        middle = text.index("\n", int(luck * len(text)))
        yield from _lines_with(letters, text, middle, len(text))
        yield from _lines_with(letters, text, 0, middle)

    def _unclean(self, dictionary: Graded) -> Generator[None, None, set[str]]:
        """Return the runs of letters that a word bomb must never ask for: obscene ones, and those that invite them.

        A part of an obscene word invites it if `OBSCENE_SHARE` of the words with those letters are obscene. So do its
        first three letters, and the last three of a four-letter one, unless they are in 500 words, as CON is.

        It is a generator that yields after each batch, so that the work can be paused. Call it with `yield from`.
        """
        stems = list(dictionary.obscene_stems())
        parts = set(chain.from_iterable(map(_fragments_in, stems)))
        suspects, obscene = set(parts), set[str]()
        for piece in _in_pieces(stems, SEARCHED_AT_ONCE):
            suspects.update(*map(self.keys_with, piece))
            yield
        for piece in _in_pieces(suspects, JUDGED_AT_ONCE):
            obscene.update(key for key in piece if dictionary.is_obscene(Word(key, key, key)))
            yield
        in_obscene = Counter(chain.from_iterable(map(_fragments_in, obscene - parts)))
        inviting = {
            letters for letters in parts if in_obscene[letters] >= OBSCENE_SHARE * self.counts[letters]
        }
        # Letters as common as CON and PRO bring too many other words to mind.
        suggestive = {letters for letters in _suggestive(stems) if self.counts[letters] < BANDS[0]}
        return (obscene & parts) | inviting | suggestive


_counted = LRUCache[tuple[Dictionary, Shape], Fragments](KEPT)
# Apart from those, since many counts that took turns would push each other out, and none would finish.
_unfinished: dict[tuple[Dictionary, Shape], Fragments] = {}
_counting = Lock()  # the database's reader and its writer both come here


def fragments_of(dictionary: Dictionary, shape: Shape | None = None) -> Fragments:
    """Return the runs of letters that a word bomb can ask for, counted over a dictionary's words that fit `shape`.

    The result is cached, but the first count takes a third of a second. So on a database's thread it does one batch and
    raises `MoreToCount`, and the job is run again until the count is done.
    """
    key = dictionary, shape or Shape()
    with _counting:
        if key not in _counted:
            fragments = _unfinished.pop(key, None) or Fragments(*key)
            for _ in fragments.pieces:
                if must_be_brief.get():
                    _unfinished[key] = fragments
                    raise MoreToCount
            _counted[key] = fragments
        return _counted[key]
