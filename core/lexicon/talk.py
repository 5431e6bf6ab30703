"""The words that people say in passing, from one file a language in core/data/chat."""

from functools import cache

from core.files import DATA
from core.lexicon.patterns import read_sections
from core.rules.languages import ENGLISH, language_for
from core.rules.talk import Talk

FOLDER = DATA / "chat"


@cache
def shorthand() -> Talk:
    """The chat shorthand of every language, such as `lol`, which may follow a move in the same message.

    It is for all languages at once because a message is read before its game is looked up.
    """
    return Talk(word for path in FOLDER.glob("*.txt") for word in read_sections(path)["shorthand"])


@cache
def _first_names() -> dict[str, frozenset[str]]:
    """The first names in core/data/first_names.txt, by the heading that they are under."""
    return {section: frozenset(names) for section, names in read_sections(DATA / "first_names.txt").items()}


@cache
def talk_in(code: str) -> Talk:
    """The `Talk` for a language code: the words that are chat and not moves, and first names.

    English chat is always included, since people say lol and thanks in every language.
    """
    paths = {FOLDER / f"{code}.txt", FOLDER / f"{ENGLISH.code}.txt"}
    files = [read_sections(path) for path in paths if path.exists()]
    words = (language_for(code).key(word) for file in files for section in file.values() for word in section)
    particles = {particle for file in files for particle in file.get("particles", ())}
    names = _first_names()
    return Talk(words, names["names"], names["seldom-words"] if code == ENGLISH.code else (), particles)
