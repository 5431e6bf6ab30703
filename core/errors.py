"""Errors whose message is plain text, written for the person who caused them."""

from core.phrases import Phrase

QUOTE_LIMIT = 40


class WordplayError(Exception):
    """A request that cannot be met. The message names the cause; `values` fill its placeholders."""

    def __init__(self, message: str = "", /, **values: object) -> None:
        self.phrase = message if isinstance(message, Phrase) else Phrase(message, **values)
        super().__init__(self.phrase)


class SetupError(WordplayError):
    """A setting or file that the owner must fix; starting again will not help."""


class StorageError(WordplayError):
    """The database is locked, full or failing. Nothing was changed."""


def quoted(text: str) -> str:
    """Someone's input, made short and printable for an error message."""
    text = "".join(char if char.isprintable() else " " for char in text[: QUOTE_LIMIT + 1])
    return f"'{text}'" if len(text) <= QUOTE_LIMIT else f"'{text[:QUOTE_LIMIT]}…'"
