"""Sorting the text typed into a command's option: what is its value, and what was probably meant for another."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from core.rules.typed import lone_word

GROUP = 3  # the most tiles that people put between spaces: ret ain
_FILLERS = set("\u115f\u1160\u2800\u3164\uffa0")  # letters and signs that are drawn as nothing
_SMALL_WORDS = frozenset("all and but by for has len max min no not now pls the thx top via wwf".split())


class Reading(NamedTuple):
    """An option's text, split into its `value` and what does not belong to that.

    A `stray` is text that could not be placed with certainty, such as the `please` of `retain please`. If there is
    one, the other fields are only a guess at what was meant.
    """

    value: str
    stray: str = ""
    others: Sequence[tuple[str, str]] = ()  # text for other options, each after its option's name
    joined: str = ""  # the value, if the stray was meant to be a part of it after all
    hint: str = ""
    example: Mapping[str, str] | None = None  # options for a line to show, where no guess is worth showing


def without_invisibles(text: str) -> str:
    """Text without the characters that nobody can see, such as a soft hyphen. Emoji keep their joiner, U+200D."""
    hidden = {char for char in text if unicodedata.category(char) in ("Cc", "Cf") and not char.isspace()}
    return text.translate(dict.fromkeys(map(ord, hidden - {"\u200d"} | _FILLERS)))


def _letters(text: str) -> int:
    """How many of the characters in text are letters."""
    return sum(map(str.isalpha, text))


def _up_to_first_stray(text: str, is_stray: Callable[[str], object]) -> Reading:
    """Split text in two at the first word, other than the opening one, for which `is_stray` is true.

    The result's `value` is what comes before that word, and its `stray` is the rest. With no such word, all is `value`.
    """
    parts = text.replace(",", " ").split()
    at = next((at for at, part in enumerate(parts) if at and is_stray(part)), None)
    if at is None:
        return Reading(text)
    joined = "" if any(map(str.isdigit, text)) else "".join(parts)
    return Reading(" ".join(parts[:at]), " ".join(parts[at:]), joined=joined)


def _is_no_tiles(part: str, most: int) -> bool:
    """True if one word of typed text cannot be a group of rack tiles.

    It cannot if it has over `most` letters, is a filler such as `and` or `pls`, has a digit, or is a pattern such as
    `re*`.
    """
    is_number_or_pattern = re.search(r"\d|\*[^\W_]|[^\W_]\*", part)
    return _letters(part) > most or part.lower() in _SMALL_WORDS or bool(is_number_or_pattern)


def read_tiles(text: str) -> Reading:
    """Pick out the rack in an option's text, as the result's `value`. It may be spaced out: `a e i`, `ret ain`.

    A word, a number or a pattern after it is set apart in `stray`, with all that follows.
    """
    is_in_groups = _letters(text.partition(" ")[0]) <= GROUP + 1
    return _up_to_first_stray(text, lambda part: _is_no_tiles(part, GROUP if is_in_groups else 2))


def read_tiles_to_give_up(text: str) -> Reading:
    """Pick out the tiles to exchange, or to count against a player, as the result's `value`.

    A wrong guess would change the game, so a later group of three letters or more is set apart in `stray` and not taken
    for tiles, like the Bob of `QZ Bob`.
    """
    return _up_to_first_stray(text, lambda part: _is_no_tiles(part, 2))


def read_letters(text: str) -> Reading:
    """Pick out a few letters in an option's text, such as those that a word must contain, as the result's `value`.

    A number or a word of three letters or more after them is set apart in `stray`, with all that follows.
    """
    return _up_to_first_stray(text, lambda part: _letters(part) > 2 or re.search(r"\d", part))


def read_pattern(text: str) -> Reading:
    """Pick out a search pattern, as the result's `value`. It may be spaced out only letter by letter: `c ? t`.

    Words or numbers after it are set apart in `stray`. If they are like `no u`, the result also guesses that they were
    meant for the option `without`.
    """
    is_spaced_out = (
        all(_letters(part) < 2 and len(part) < 3 for part in text.split()) and len(text.split()) > 2
    )
    reading = _up_to_first_stray(text, lambda part: part.isdigit() or (_letters(part) and not is_spaced_out))
    if unwanted := re.fullmatch(r"(?:no |not |-)(.+)", reading.stray, re.IGNORECASE):
        return Reading(reading.value, reading.stray, [("without", unwanted[1])])
    return reading


def read_one_word(text: str) -> Reading:
    """Pick out the one word in an option's text, as the result's `value`.

    Anything after it, such as the `now` of `quiz now`, is set apart in `stray`. Text that does not open with a word is
    left whole.
    """
    if lone_word(text) or not lone_word(text.partition(" ")[0]):
        return Reading(text)
    return _up_to_first_stray(text, lambda _: True)
