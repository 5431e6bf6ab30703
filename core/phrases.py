"""Text for players, as whole sentences with named placeholders, so that each can be translated as it stands.

A `Voice` is a language to speak in, and each asyncio task has a current one. `tr` and `trn` translate at once, into
the current voice. A `Phrase` stays English until `spoken` translates it, for when the reader is not yet known.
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
    """A language that the bot speaks: its translations, and its way with numbers and dates.

    This base class is English, which the source is written in. `core.catalogues` has the others.
    """

    code = "en"
    locale = "en_GB"  # Babel's name for it
    name = "English"  # in its own language

    @property
    def language(self) -> str:
        """The code without any region: pt for pt_BR."""
        return self.code.partition("_")[0]

    def sentence(self, template: str) -> str:
        """Translate an English template, leaving its placeholders unfilled. English returns it as it is."""
        return template

    def plural(self, one: str, many: str, count: int) -> str:
        """Choose the singular or the plural template for `count`, leaving its placeholders unfilled."""
        return one if count == 1 else many

    def number(self, value: float, places: int = 0) -> str:
        """A number as it is written in this language."""
        return f"{value:,.{places}f}"

    def percent(self, share: float, places: int = 0) -> str:
        """A fraction as a percentage with `places` decimals: 0.25 is 25%."""
        return f"{share:.{places}%}"

    def date(self, day: _Date) -> str:
        """A date written in full: 3 May 2025."""
        return f"{day.day} {day:%B %Y}"


ENGLISH_VOICE = Voice()
_voice = ContextVar("voice", default=ENGLISH_VOICE)


class Phrase(str):
    """An English string that remembers its template and values, so that `spoken` can translate it later."""

    template: str
    values: Mapping[str, object]

    def __new__(cls, template: str, /, **values: object) -> Self:
        """Make the English text, by filling the template's placeholders from `values`."""
        with speaking(ENGLISH_VOICE):
            phrase = super().__new__(cls, tr(template, **values))
        phrase.template, phrase.values = template, values
        return phrase


def voice() -> Voice:
    """The language that `tr` translates into in the current task: English, unless another has been set."""
    return _voice.get()


def speak_in(chosen: Voice) -> None:
    """Make `tr` translate into the `chosen` language for the rest of the current task."""
    _voice.set(chosen)


@contextmanager
def speaking(chosen: Voice) -> Iterator[None]:
    """Make `tr` translate into the `chosen` language inside a `with` block."""
    token = _voice.set(chosen)
    try:
        yield
    finally:
        _voice.reset(token)


def spoken(value: object) -> str:
    """Turn a value into text in the current task's language.

    A `Phrase` is translated, an int gets the language's separators, and a function is called for its text. Anything
    else goes through `str`.
    """
    if callable(value):
        return str(value())
    if isinstance(value, Phrase):
        return tr(value.template, **value.values)
    return voice().number(value) if type(value) is int else str(value)


def listed(items: Sequence[object], separator: str = ", ") -> Phrase:
    """Join items with `separator` into one `Phrase`, a string that can be translated later.

    Unlike `str.join`, it keeps the items, so those that are phrases themselves get translated too.
    """
    values = {f"item{number}": item for number, item in enumerate(items)}
    template = separator.join(f"{{{name}}}" for name in values)
    return Phrase(template, **values)


def _filled(template: str, values: Mapping[str, object]) -> str:
    """Fill a template's placeholders, with each value put into the current task's language."""
    return (
        template.format_map({name: spoken(value) for name, value in values.items()}) if values else template
    )


def tr(template: str, /, **values: object) -> str:
    """Translate an English template into the current task's language, and fill it: `tr("Try {word}.", word=word)`."""
    return _filled(voice().sentence(template), values)


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    """Translate and fill the singular or the plural template, as `count` needs.

    For example, `trn("{count} word", "{count} words", 3)` is "3 words".
    """
    return _filled(voice().plural(one, many, count), values | {"count": count})
