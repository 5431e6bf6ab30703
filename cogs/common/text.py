"""Small pieces of wording."""

import re
from collections.abc import Iterable

from core.rules.shiritori.state import COMPUTER

_MARKDOWN = re.compile(r"[\\*_~|`\[\]]|^[#>-]")
_END_OF_LIST = re.compile(r"^- .*\n(?!- |\n)", re.M)
_MEMBER = re.compile(r"<@\d{1,20}>")


def plain(text: str) -> str:
    """Someone's text, made to show as typed: it formats nothing, links nothing and mentions no one."""
    escaped = _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"[<@]|:(?=//)|\.(?=gg/)", "\\g<0>\u200b", escaped)


def bold(text: str) -> str:
    """`plain`, in bold."""
    return f"**{plain(text)}**"


def tile_text(tiles: str) -> str:
    """Tiles in a fixed-width font, in which a blank l cannot pass for a capital I."""
    return f"`{tiles}`"


def counted(number: int, noun: str, plural: str = "") -> str:
    """1 word, 2 words."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    """a, b and c."""
    *most, last = items
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def lines(*parts: str | None) -> str:
    """The parts that are not empty, one a line. A list gets a gap after it, or it would swallow the next line."""
    return _END_OF_LIST.sub(r"\g<0>\n", "\n".join(filter(None, parts)))


def member(user_id: int | None) -> str:
    """A mention, which shows a name. It pings only where a message allows that."""
    if user_id is None:
        return "a former member"
    return "Wordplay" if user_id == COMPUTER else f"<@{user_id}>"


def mentioned_id(text: str) -> int | None:
    """The id in text that is just a mention."""
    return int(text[2:-1]) if _MEMBER.fullmatch(text) else None
