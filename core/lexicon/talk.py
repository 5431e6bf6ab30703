"""The words that people say in passing, from one file a language in core/data/chat."""

from functools import cache

from core.files import DATA
from core.lexicon.patterns import read_sections
from core.rules.languages import ENGLISH, language_for
from core.rules.talk import Talk

FOLDER = DATA / "chat"


@cache
def shorthand() -> Talk:
    """What may follow a move, in any language: a message is read before its game is looked up."""
    return Talk(word for path in FOLDER.glob("*.txt") for word in read_sections(path)["shorthand"])


@cache
def _first_names() -> dict[str, frozenset[str]]:
    return {section: frozenset(names) for section, names in read_sections(DATA / "first_names.txt").items()}


@cache
def talk_in(code: str) -> Talk:
    """A language's talk, as keys. People say lol and thanks, and each other's names, in every language."""
    paths = {FOLDER / f"{code}.txt", FOLDER / f"{ENGLISH.code}.txt"}
    sections = (section for path in paths if path.exists() for section in read_sections(path).values())
    words = (language_for(code).key(word) for section in sections for word in section)
    names = _first_names()
    return Talk(words, names["names"], names["seldom-words"] if code == ENGLISH.code else ())
