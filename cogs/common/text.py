"""Small pieces of wording."""

import re
from collections.abc import Iterable, Sequence
from typing import assert_never

from babel.lists import format_list

from core.phrases import spoken, tr, trn, voice
from core.rules.players import COMPUTER, Level
from core.rules.vocabulary import Word

_MARKDOWN = re.compile(r"[\\*_~|`\[\]]|^[#>-]")
# A zero-width joiner is left in: emoji and some scripts need it.
_INVISIBLE = re.compile("[\u00ad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\u3164\ufeff]")
_END_OF_LIST = re.compile(r"^- .*\n(?!- |\n)", re.M)
MENTION = re.compile(r"<@\d{1,20}>")


def visible(text: str) -> str:
    """Text on one line, without the characters that hide or reverse what follows them."""
    return " ".join(_INVISIBLE.sub("", text).split())


def plain(text: str) -> str:
    """Someone's text, made to show as typed: it formats nothing, links nothing and mentions no one."""
    escaped = _MARKDOWN.sub(r"\\\g<0>", visible(text))
    escaped = re.sub(r"^(\d+)\.(?= |$)", r"\1\\.", escaped)  # it would begin a numbered list
    return re.sub(r"[<@]|:(?=//)|\.(?=gg/)", "\\g<0>\u200b", escaped)


def bold(text: str) -> str:
    """`plain`, in bold."""
    return f"**{plain(text)}**"


def tile_text(tiles: str) -> str:
    """Tiles in a fixed-width font, in which a blank l cannot pass for a capital I."""
    return f"`{tiles}`"


def code(text: str) -> str:
    """Someone's text in a fixed-width font, ready to copy. Nothing in it formats, links or mentions."""
    return f"`{visible(text).replace('`', '')}`"


def points(count: int) -> str:
    """1 point, 2 points."""
    return trn("{count} point", "{count} points", count)


def words(count: int) -> str:
    """1 word, 2 words."""
    return trn("{count} word", "{count} words", count)


def stars(count: int) -> str:
    """1 star, 2 stars."""
    return trn("{count} star", "{count} stars", count)


def all_of(items: Iterable[str]) -> str:
    """a, b and c."""
    return format_list(list(map(spoken, items)), locale=voice().locale)


def any_of(items: Iterable[str]) -> str:
    """a, b or c."""
    return format_list(list(items), "or", locale=voice().locale)


def sentences(*parts: str | None) -> str:
    """The parts that are not empty, on one line. Like `lines` and `small`, it speaks any that are phrases."""
    return " ".join(map(spoken, filter(None, parts)))


def small(text: str) -> str:
    """A line in small print, or nothing."""
    return text and f"-# {spoken(text)}"


def spelled(word: Word) -> str:
    """A word, with its reading if it is Japanese."""
    return f"{bold(word.shown)} ({plain(word.reading)})" if word.reading else bold(word.shown)


def suggesting(near: Sequence[Word]) -> str:
    """Near spellings, as a question."""
    return tr("Did you mean {words}?", words=any_of(bold(word.shown) for word in near)) if near else ""


def level_name(level: Level) -> str:
    """How well the computer plays."""
    match level:
        case Level.EASY:
            return tr("easy")
        case Level.NORMAL:
            return tr("normal")
        case Level.HARD:
            return tr("hard")
        case _:
            assert_never(level)


def lines(*parts: str | None) -> str:
    """The parts that are not empty, one a line. A list gets a gap after it, or it would swallow the next line."""
    return _END_OF_LIST.sub(r"\g<0>\n", "\n".join(map(spoken, filter(None, parts))))


def member(user_id: int | None) -> str:
    """A mention, which shows a name. It pings only where a message allows that."""
    if user_id is None:
        return tr("a former member")
    return "Wordplay" if user_id == COMPUTER else f"<@{user_id}>"


def mentioned_id(text: str) -> int | None:
    """The id in text that is just a mention."""
    return int(text[2:-1]) if MENTION.fullmatch(text) else None


def rank(place: int) -> str:
    """A medal, or else the place as a number."""
    return {1: "🥇", 2: "🥈", 3: "🥉"}.get(place, f"`{place}`")
