"""Whole sentences with named placeholders, so that each can be translated as it stands.

`tr` and `trn` speak at once, in the voice of the task that calls them. A `Phrase` is English until it is spoken.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol, Self


class _Date(Protocol):
    """A `datetime.date`, which the rules may not import."""

    @property
    def day(self) -> int: ...


class Voice:
    """A language to speak in. This one is English, which the source is written in."""

    code = "en"
    locale = "en_GB"  # Babel's name for it
    name = "English"  # in its own language

    @property
    def language(self) -> str:
        """The code without any region: pt for pt_BR."""
        return self.code.partition("_")[0]

    def sentence(self, template: str) -> str:
        """A template in this language."""
        return template

    def plural(self, one: str, many: str, count: int) -> str:
        """The form of a template that suits a count."""
        return one if count == 1 else many

    def number(self, value: float, places: int = 0) -> str:
        """A number as it is written in this language."""
        return f"{value:,.{places}f}"

    def percent(self, share: float, places: int = 0) -> str:
        """A share of 1, in per cent."""
        return f"{share:.{places}%}"

    def date(self, day: _Date) -> str:
        """A date in full."""
        return f"{day.day} {day:%B %Y}"


ENGLISH_VOICE = Voice()
_voice = ContextVar("voice", default=ENGLISH_VOICE)


class Phrase(str):
    """English text that remembers its template and values, for when its reader is not yet known."""

    template: str
    values: Mapping[str, object]

    def __new__(cls, template: str, /, **values: object) -> Self:
        """Fill in the template, if there are values."""
        with speaking(ENGLISH_VOICE):
            phrase = super().__new__(cls, tr(template, **values))
        phrase.template, phrase.values = template, values
        return phrase


def voice() -> Voice:
    """The voice of this task."""
    return _voice.get()


def speak_in(chosen: Voice) -> None:
    """Set the voice for the rest of this task."""
    _voice.set(chosen)


@contextmanager
def speaking(chosen: Voice) -> Iterator[None]:
    """Use another voice for a while."""
    token = _voice.set(chosen)
    try:
        yield
    finally:
        _voice.reset(token)


def spoken(value: object) -> str:
    """A phrase, a whole number or a function's text in this task's voice; anything else as it is."""
    if callable(value):
        return str(value())
    if isinstance(value, Phrase):
        return tr(value.template, **value.values)
    return voice().number(value) if type(value) is int else str(value)


def listed(items: Sequence[object], separator: str = ", ") -> Phrase:
    """Items in a row. Those that are phrases can still be translated."""
    values = {f"item{number}": item for number, item in enumerate(items)}
    template = separator.join(f"{{{name}}}" for name in values)
    return Phrase(template, **values)


def _filled(template: str, values: Mapping[str, object]) -> str:
    return (
        template.format_map({name: spoken(value) for name, value in values.items()}) if values else template
    )


def tr(template: str, /, **values: object) -> str:
    """A sentence."""
    return _filled(voice().sentence(template), values)


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    """A sentence whose form depends on `{count}`."""
    return _filled(voice().plural(one, many, count), values | {"count": count})
