"""The words that people say in passing, from one file a language in core/data/chat."""

from functools import cache
from pathlib import Path

from core.files import DATA
from core.lexicon.patterns import read_entries
from core.rules.languages import ENGLISH, language_for
from core.rules.talk import Talk

FOLDER = DATA / "chat"


def _sections(path: Path) -> tuple[list[str], list[str]]:
    """A file's shorthand, and its other talk."""
    entries = read_entries(path)
    divide = entries.index("[talk]")
    return entries[entries.index("[shorthand]") + 1 : divide], entries[divide + 1 :]


@cache
def shorthand() -> Talk:
    """What may follow a move, in any language: a message is read before its game is looked up."""
    return Talk(word for path in FOLDER.glob("*.txt") for word in _sections(path)[0])


@cache
def talk_in(code: str) -> Talk:
    """A language's talk, as keys. People say lol and thanks in every language."""
    paths = {FOLDER / f"{code}.txt", FOLDER / f"{ENGLISH.code}.txt"}
    words = (word for path in paths if path.exists() for section in _sections(path) for word in section)
    return Talk(map(language_for(code).key, words))
