"""Finding the words in what someone typed."""

import re
import unicodedata
from collections.abc import Iterator

from rapidfuzz.distance import DamerauLevenshtein

from core.rules.languages import ENGLISH, Language, fold, is_letter
from core.rules.syllables import in_parts

MAX_MESSAGE = 200  # characters; anything longer is not one word

MAX_WORD = 64

_NOT_WORDS = re.compile(r"<[@#/t:]|@|://|^www\.")  # mentions, timestamps and links

_EMOJI = re.compile(r"<a?:\w+:\d+>|:\w{2,}:|[\u00ad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeffℹ™Ⓜ]")

_COMMAND = re.compile(r"[!?./$%&+=;,^\\-]+[^\W_]")  # !rank, for another bot

APOSTROPHES, HYPHENS = frozenset("'’"), frozenset("-‐・")
JOINERS = "".join(APOSTROPHES | HYPHENS)

# Words that are one slip from an option's name, and are meant as they stand: river bank, mixed doubles.
_LOOK_ALIKES = frozenset(
    """bank banks black blacks blanc bland blink blinks bing binge bogus bonds bones bongo doable doubles
    doublet doubly latter lefter lengthy lettre litter litters patter patters payer placer planer played prayer primate
    privater scaring scoping scorning scouring shoring snoring storing trifle tripe triples triplet""".split()
)

_FACES = re.compile(r"(?<!\S)(?:[:;=]'?-?[DPpOo3v]|<3)(?!\S)")  # :D, which would read as the word D

# It needs no space before it, and normalising would join ㅋㅠ into a syllable.
_KOREAN_LAUGHTER = re.compile("[ㅋㅎㅠㅜ][ㅋㅎㅠㅜㄷ]*|ㄷㄷ+")


def without_emoji(message: str) -> str:
    """A message without the emoji and invisible marks that would read as letters. An :emoji: parts two words."""
    return _EMOJI.sub(lambda found: " " if len(found[0]) > 1 else "", message)


def words_of(message: str) -> list[str]:
    """A message's words, without formatting, punctuation and emoji.

    Empty if the message cannot be a move: it is too long, has a mention, a link or a number, or is a command for
    another bot.
    """
    if message.isascii() and message.isalpha():
        return [message]
    if len(message) > MAX_MESSAGE:
        return []
    text = _FACES.sub("", without_emoji(message)).strip()
    if _NOT_WORDS.search(text) or _COMMAND.match(text):
        return []
    text = unicodedata.normalize("NFKC", _KOREAN_LAUGHTER.sub(" ㅋ ", text))
    if any(char.isnumeric() and not char.isalpha() for char in text):
        return []
    runs = "".join(char if is_letter(char) or char in JOINERS else " " for char in text).split()
    return [run.strip(JOINERS) for run in runs if any(map(str.isalpha, run))]


def lone_word(message: str, language: Language = ENGLISH) -> str | None:
    """The one word in a message, or None if it is anything else. In Vietnamese, two syllables are one word."""
    words = words_of(message)
    word = " ".join(words)
    return word if len(words) in language.runs and len(word) <= MAX_WORD else None


def has_hyphen(word: str) -> bool:
    """True if a word has a hyphen in it, as x-ray does."""
    return not HYPHENS.isdisjoint(word)


def is_one_slip(typed: str, meant: str) -> bool:
    """True if two words differ by one letter that is wrong, missing or extra, or by two neighbours that are swapped."""
    return DamerauLevenshtein.distance(typed, meant, score_cutoff=1) == 1


def is_slip_in_a_syllable(typed: str, meant: str) -> bool:
    """True if two words are one typo apart once their syllables are split into letters and accents.

    It is also true if they differ only in their accents, however many.
    """
    return is_one_slip(in_parts(typed), in_parts(meant)) or fold(typed) == fold(meant)


def slips_of(word: str, alphabet: str) -> Iterator[str]:
    """Yield every string that is one slip from a word: a swap, or a letter doubled, dropped, changed or added.

    The likeliest kinds come first. Changed and added letters are taken from `alphabet`.
    """
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    yield from (head + tail[1] + tail[0] + tail[2:] for head, tail in cuts if len(tail) > 1)
    yield from (head + head[-1] + tail for head, tail in cuts if head)
    yield from (head + tail[1:] for head, tail in cuts if tail)
    yield from (head + letter + tail[1:] for head, tail in cuts if tail for letter in alphabet)
    yield from (head + letter + tail for head, tail in cuts for letter in alphabet)


def is_two_slips(typed: str, meant: str) -> bool:
    """True if two words are exactly two typos apart, as `acomodate` and accommodate are.

    A typo is a letter that is wrong, missing or extra, or two neighbours that are swapped.
    """
    return DamerauLevenshtein.distance(typed, meant, score_cutoff=2) == 2


def is_misspelling(typed: str, name: str) -> bool:
    """True if `typed` is a command option's `name` with one typo: `blnaks` for blanks.

    A typo in the first letter does not count, nor one that makes a known look-alike, such as `banks`.
    """
    return typed[:1] == name[:1] and typed not in _LOOK_ALIKES and is_one_slip(typed, name)
