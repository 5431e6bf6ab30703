"""Errors whose message is plain text, written for the person who caused them."""

from core.phrases import Phrase

QUOTE_LIMIT = 40


class WordplayError(Exception):
    """A request that cannot be met, with a message for the person who made it.

    The message is a template, and `values` fill its placeholders: `WordplayError("No set {name}.", name=name)`. It is
    kept as `phrase`, so that it can be translated for its reader.
    """

    def __init__(self, message: str = "", /, **values: object) -> None:
        self.phrase = message if isinstance(message, Phrase) else Phrase(message, **values)
        super().__init__(self.phrase)


class SetupError(WordplayError):
    """A setting or file that the owner must fix; starting again will not help."""


class StorageError(WordplayError):
    """The database is locked, full or failing. Nothing was changed."""


def quoted(text: str) -> str:
    """Someone's input in single quotes for an error message: cut to 40 characters, with nothing unprintable."""
    text = "".join(char if char.isprintable() else " " for char in text[: QUOTE_LIMIT + 1])
    return f"'{text}'" if len(text) <= QUOTE_LIMIT else f"'{text[:QUOTE_LIMIT]}…'"
