"""Reading what people type for /score: the word, and what they add to it with no option's name."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from rapidfuzz import fuzz, process

from core.phrases import Phrase
from core.rules.languages import fold, is_letter
from core.rules.readings import Reading
from core.rules.scoring import WORD_MULTIPLIERS
from core.rules.typed import is_misspelling, is_one_slip, without_emoji

_TIMES = {"d": 2, "t": 3, "q": 4}  # by the first letter of double, DW, triple, TL and so on
_PREMIUM_WORDS = frozenset("double triple dl tl ql dls tls dw tw dws tws".split())
_OWN_WORDS = _PREMIUM_WORDS | set("word blank blanks letter bonus bingo private tileset wwf".split())
_SHORTEST_WITH_A_SLIP = 5  # letters of one of those; a slip in a shorter one too often makes a word
_ALIKE = 65  # out of 100, by rapidfuzz's ratio: dubbel and dbl are more like double than this
_FILLERS = frozenset(
    """with using and plus on an the as at in of my for is are one two all both only times score square tile tiles wild
    wildcard joker please pls true false yes""".split()
)
_NEGATIONS = frozenset("no not without minus".split())
_BLANK_MARKS = "?_*"
_BRACKETED = re.compile(r"\w[(\[]\w[)\]]|[(\[]\w[)\]]\w")
_INSIDE_A_WORD = "'’-·"
_USUAL_RACK = 7
_SHORT_ANSWERS = frozenset("no ok on ja si sí sì ya có да ні כן לא はい なし 네 예 아니 없음 是 否".split())
_FOR_A_BLANK = Phrase("For a blank tile, spell the whole word, then put the blank's letter in blanks.")
_ONLY_LETTERS = Phrase(
    "The blanks option is for letters that were blank tiles, such as z or a,e. If none were, leave it out."
)

_SQUARE = r"(?P<square>[^\W\d_]|\d{1,2})"
_LETTER_PREMIUM = r"(?P<times>(?:double|triple)[ _-]?letter(?: score)?|[dtq]ls?)"
_WORD_PREMIUM = r"(?P<times>(?:double|triple)[ _-]?word(?: score| bonus)?|[dt]ws?)"
# What can mean only one thing, by the option that it is for. Each begins after a space.
_PIECES = [
    (option, re.compile(rf"(?<=[ ,;(]){pattern}(?![^ ,;.!)])", re.IGNORECASE))
    for option, pattern in (
        ("letter_bonus", rf"{_LETTER_PREMIUM}(?: on |: ?| ){_SQUARE}"),
        ("letter_bonus", rf"{_SQUARE}(?:: ?|=|-| on | ){_LETTER_PREMIUM}"),
        ("letter_bonus", rf"{_SQUARE}[:=]x?(?P<times>[2-4])x?"),
        ("word_bonus", _WORD_PREMIUM),
        ("word_bonus", r"[x×*] ?(?P<times>\d{1,2})"),
        ("word_bonus", r"(?P<times>\d{1,2}) ?[x×](?: word)?"),
        ("bingo", r"(?:bingo|\+ ?50)"),
    )
]


def _times(text: str) -> int:
    """The multiplier that text names: 3 for `3`, `triple` or `TW`."""
    return int(text) if text.isdecimal() else _TIMES[text[0].lower()]


def _piece_value(option: str, found: re.Match[str]) -> str:
    """Convert a bonus that a regex `found` in typed text to the value that /score's `option` takes.

    `triple letter on h` gives `h:TL` for letter_bonus, `x2` gives `2` for word_bonus, and bingo always gives `true`.
    """
    if option == "bingo":
        return "true"
    times = _times(found["times"])
    return f"{found['square']}:{' ?DTQ'[times]}L" if option == "letter_bonus" else str(times)


def _take_pieces(text: str) -> tuple[str, list[tuple[str, str]]]:
    """Remove the bonuses, such as `x2`, from the text typed for /score's word.

    Returns the text that is left, and an (option, value) pair for each bonus, such as ("word_bonus", "2").
    """
    pieces: list[tuple[str, str]] = []
    for option, pattern in _PIECES:
        pieces += [(option, _piece_value(option, found)) for found in pattern.finditer(text)]
        text = pattern.sub("", text)
    return text, pieces


def _after_a_piece(text: str, rest: str) -> list[str]:
    """The words that were typed after the first bonus in `text`, such as the `please` of `quiz x2 please`.

    `rest` is `text` with its bonuses removed. Such words are no part of the phrase to score. Empty if there is no
    bonus.
    """
    starts = [found.start() for _, pattern in _PIECES if (found := pattern.search(text))]
    return list(_tokens(rest))[len(list(_tokens(text[: min(starts)]))) :] if text != rest else []


def _tokens(text: str) -> Iterator[str]:
    """Split text into runs of letters, each with any digits and marks of a blank (`?_*`) that touch it."""

    def is_in_token(char: str) -> bool:
        return is_letter(char) or char.isdigit() or char in _INSIDE_A_WORD + _BLANK_MARKS

    for is_token, chars in groupby(text, is_in_token):
        if is_token and (token := "".join(chars).strip(_INSIDE_A_WORD)):
            # A hyphen joins x-ray, but not pizza-z or quiz-triple-word.
            parts = re.findall("[^-_]+", token)
            has_own_word = len(parts) > 1 and not _OWN_WORDS.isdisjoint(map(str.lower, parts))
            yield from parts if has_own_word or re.search("-.$", token) else [token]


def _is_spelled(token: str) -> bool:
    """True if a token has only letters, apostrophes and hyphens, with no digit or mark of a blank."""
    return all(is_letter(char) or char in _INSIDE_A_WORD for char in token)


def _resembled(token: str) -> str:
    """The word from /score's options that a token looks most like, such as `double` for `dubbel`; or else ""."""
    longer = sorted(each for each in _OWN_WORDS if len(each) > 3)
    near = process.extractOne(token.lower(), longer, scorer=fuzz.ratio, score_cutoff=_ALIKE)
    return near[0] if near and not _is_filler(token) else ""


def _is_filler(token: str) -> bool:
    """True for a small word with which people talk about an option: the `with` of `pizza with blanks:z`."""
    return token.lower() in _FILLERS or token.lower() in _NEGATIONS


def is_negated(small_words: Sequence[str]) -> bool:
    """True if any of these words says that an option is not wanted, as the `no` of `retains no bingo` does."""
    return not _NEGATIONS.isdisjoint(map(str.lower, small_words))


def split_lead_in(text: str) -> tuple[str, str]:
    """Split the small words that lead up to the next option off a value: `pizza with a` is `pizza` and `with a`."""
    words = text.split(" ")
    end = len(words) - (len(words) > 2 and words[-1].lower() == "a" and _is_filler(words[-2]))
    while end > 1 and _is_filler(words[end - 1]):
        end -= 1
    return " ".join(words[:end]), " ".join(words[end:])


def _is_stray(token: str) -> bool:
    """True if a token cannot be part of a phrase to score.

    That is one character, a token with no letter, or a word from /score's options, even with a typo: `blnaks`.
    """
    said = token.lower()
    is_slip = any(len(each) >= _SHORTEST_WITH_A_SLIP and is_misspelling(said, each) for each in _OWN_WORDS)
    return len(token) == 1 or said in _OWN_WORDS or is_slip or not any(map(str.isalpha, token))


def _strays(text: str, tokens: Sequence[str], has_pieces: bool, is_word: Callable[[str], bool]) -> list[str]:
    """The tokens of `text` that are no part of the word or phrase to score.

    `has_pieces` says that a bonus has been taken out of the text, so that small words such as `with` are about the
    score. A token that is no word, by `is_word`, and looks like one of the options' words is a misspelling of it.
    """
    if len(tokens) < 2:
        return []
    first, *later = tokens
    # These are what a colon or an equals sign ties together, and the zz of `pizza zz`.
    tied = {token for part in text.split() if re.search(r"\w[:=]\w", part) for token in _tokens(part)}
    doubled = {each for each in later if each == each[0] * 2 and first.lower().count(each[0].lower()) > 1}
    found = {each for each in tokens if _is_stray(each)} | (tied | doubled) - {first}
    found |= {each for each in tokens if _resembled(each) and not is_word(each)}
    found |= {each for each in later if found and _resembled(each)}
    if found or has_pieces:  # then it is no phrase, and its small words are about the score
        found |= {each for each in later if _is_filler(each) or is_one_slip(each.lower(), "word")}
    return [each for each in tokens if each in found]


def _guesses(word: str, strays: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Guess the options and values that stray tokens stand for: the `z` of `pizza z` gives ("blanks", "z")."""
    said, spelled = [_resembled(each) or each.lower() for each in strays], fold(word.lower())
    lone_letters = "".join(each for each in said if len(set(each)) == 1)
    letters = "".join((Counter(lone_letters) & Counter(spelled)).elements())
    numbers = [int(each) for each in said if each.isdecimal() and len(each) < 3]
    times = next((_times(each) for each in said if each in _PREMIUM_WORDS), None)
    if not {"blank", "blanks"}.isdisjoint(said):
        numbers = []  # they count the blanks
    if "letter" in said or (times and letters) or not {"dl", "tl", "ql", "dls", "tls"}.isdisjoint(said):
        yield "letter_bonus", f"{(letters or spelled)[:1]}:{' ?DTQ'[times or 2]}L"
    elif letters:
        yield "blanks", letters
    elif times := times or next((each for each in numbers if each in WORD_MULTIPLIERS), None):
        yield "word_bonus", str(times)
    if "bingo" in said and len(spelled) >= _USUAL_RACK:
        yield "bingo", "true"
    if "private" in said:
        yield "private", "true"
    if "wwf" in said:
        yield "tileset", "wwf"


def read_scored_word(typed: str, is_word: Callable[[str], bool] = bool) -> Reading:
    """Split the text typed for /score's word into the word or phrase (`value`) and bonuses such as `x2` (`others`).

    A lone letter, a number or a word such as `blank` is set apart in `stray`. The result is then only a guess, and
    `others` also has the options that such text may have been meant for. `is_word` asks a dictionary.
    """
    text = " ".join(unicodedata.normalize("NFKC", without_emoji(typed)).split())
    if formatted := re.fullmatch(r"([*_]{1,3})([^*_]+)\1", text):
        text = formatted[2]
    text = re.sub(r"(?<=[^\W\d_])(?=[×*]\d)", " ", text)
    rest, pieces = _take_pieces(text)
    if not any(map(str.isalpha, text)):
        return Reading(typed)  # the scorer names the cause
    if not any(map(str.isalpha, rest)):
        rest, pieces = text, []
    tokens = list(_tokens(rest))
    strays = _strays(rest, tokens, bool(pieces), is_word) + _after_a_piece(text, rest)
    words = [each for each in tokens if each not in strays]
    misspelled = [each for each in words if not _is_spelled(each)]
    # Whether a blank is written pi?za, pi_za or pi(z)za, the word without it would be another word.
    if not all(_is_spelled(each.rstrip("?0123456789")) for each in words) or _BRACKETED.search(text):
        return Reading(text, text, hint=_FOR_A_BLANK, example={"word": "pizza", "blanks": "z"})
    if not strays and not misspelled:
        return Reading(" ".join(words), others=pieces)

    whole = "".join(filter(is_letter, rest))
    word = " ".join("".join(filter(_is_spelled, each)) for each in words)
    # A suggestion must not be refused in its turn, as a phrase with a lone letter would be.
    if not word or any(map(_is_stray, word.split())):
        word, guesses = word.replace(" ", "") or whole, []
    else:
        guesses = [each for each in _guesses(word, strays) if each[0] not in dict(pieces)]
    if is_negated(strays):  # `quiz no triple word` asks for none of them
        return Reading(word, text.partition(" ")[2])
    may_be_a_phrase = not pieces and all(map(_is_spelled, tokens)) and (not guesses or tokens[0] in strays)
    is_about_blanks = re.search(r"(?i)[?_*]|blank", rest)
    return Reading(
        word,
        " ".join(each for each in tokens if each in strays or each in misspelled),
        [*pieces, *guesses],
        joined=whole if may_be_a_phrase else "",
        hint=_FOR_A_BLANK if is_about_blanks and "blanks" not in dict(guesses) else "",
    )


def read_blanks(text: str) -> Reading:
    """Pick out the letters or positions in the text typed for /score's blanks, as the result's `value`.

    A bonus or a word, such as the `no` of `blanks:no`, is set apart in `stray`. Three or more letters in a row are
    a word, in whatever language, unless they are all the same.
    """
    parts = re.findall(r"[^\s,;&+]+", unicodedata.normalize("NFKC", text))
    is_tiles = re.compile(r"\d+|[^\W\d_]{2}|([^\W\d_])\1*").fullmatch
    words = _OWN_WORDS | _SHORT_ANSWERS | (_FILLERS if parts[1:] else set())
    strays = [each for each in parts if not is_tiles(each) or each.lower() in words]
    kept, pieces = [each for each in parts if each not in strays], _take_pieces(f" {' '.join(strays)}")[1]
    return Reading(" ".join(kept), " ".join(strays), pieces, hint="" if pieces else _ONLY_LETTERS)


def read_letter_bonus(text: str) -> Reading:
    """Split the text typed for /score's letter bonuses from any word bonus after them, as in `h:TL triple word`.

    The result's `value` has the letter bonuses, and its `others` has the word bonus, as ("word_bonus", "3").
    """
    pattern = re.compile(rf"(?<=[ ,;]){_WORD_PREMIUM}(?!\S)", re.IGNORECASE)
    others = [("word_bonus", str(_times(found["times"]))) for found in pattern.finditer(text)]
    return Reading(pattern.sub("", text).strip(" ,;"), others=others)


def read_word_bonus(text: str) -> Reading:
    """Read /score's word multiplier, turning words such as `double` and `TW` into numbers."""
    is_in_words = re.fullmatch(rf"{_WORD_PREMIUM}|double|triple", text, re.IGNORECASE)
    return Reading(str(_times(text)) if is_in_words else text)
