"""The languages that the bot speaks besides English. Each is a gettext .po file, read with no compiling."""

import gettext
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from string import Formatter
from typing import Any

from babel import Locale, dates, numbers
from babel.messages.pofile import read_po

from core.files import DATA
from core.phrases import ENGLISH_VOICE, Voice

FOLDER = DATA / "locales"


def placeholders(template: str) -> set[str] | None:
    """The names in a template's braces: {"word"} for "Try {word}". None if its braces do not pair up."""
    try:
        return {name for _, name, _, _ in Formatter().parse(template) if name is not None}
    except ValueError:
        return None


def is_usable(source: str, translation: str) -> bool:
    """True if a translation is not empty, and has exactly the placeholders of its English source."""
    return bool(translation) and placeholders(translation) == placeholders(source)


class Translated(Voice):
    """A `Voice` that translates by one .po file. A message that is missing, fuzzy or broken is said in English."""

    def __init__(self, path: Path) -> None:
        self.code, self.locale, self._path = path.stem, path.stem, path
        name = Locale.parse(self.code).display_name or self.code
        self.name = name[0].upper() + name[1:]

    @cached_property
    def _catalogue(self) -> tuple[dict[object, tuple[str, ...]], Callable[[int], int]]:
        """Each English message's translated forms, and the plural rule that picks a form for a count.

        Parsing the file is slow, so it is done on first use.
        """
        with self._path.open("rb") as file:
            catalogue = read_po(file, locale=self.code)
        usable: dict[object, tuple[str, ...]] = {}
        for message in catalogue:
            source = message.id if isinstance(message.id, str) else message.id[-1]
            forms = (message.string,) if isinstance(message.string, str) else tuple(message.string or ())
            if forms and not message.fuzzy and all(is_usable(source, form) for form in forms):
                usable[message.id if isinstance(message.id, str) else tuple(message.id)] = forms
        return usable, gettext.c2py(catalogue.plural_expr)

    def sentence(self, template: str) -> str:
        """The translation of an English template, with its placeholders unfilled; or the template if it has none."""
        messages, _ = self._catalogue
        return messages.get(template, (template,))[0]

    def plural(self, one: str, many: str, count: int) -> str:
        """The translated template that suits `count` by this language's plural rule. `one` and `many` are English."""
        messages, form_for = self._catalogue
        forms, index = messages.get((one, many), ()), form_for(abs(count))
        return forms[index] if index < len(forms) else super().plural(one, many, count)

    def number(self, value: float, places: int = 0) -> str:
        """A number, with this language's separators."""
        return numbers.format_decimal(value, ("#,##0." + "0" * places).rstrip("."), self.locale)

    def percent(self, share: float, places: int = 0) -> str:
        """A fraction as this language writes a percentage: 0.25 is 25 % in French."""
        return numbers.format_percent(
            round(share, places + 2), locale=self.locale, decimal_quantization=False
        )

    def date(self, day: Any) -> str:
        """A date as this language writes it in full: 3 mai 2025."""
        return dates.format_date(day, "long", self.locale)


@cache
def voices() -> dict[str, Voice]:
    """Every language that the bot can speak, by its code: English, and one for each .po file."""
    found = [ENGLISH_VOICE, *map(Translated, sorted(FOLDER.glob("*.po")))]
    return {voice.code: voice for voice in found}


@cache
def voice_for(locale: object) -> Voice | None:
    """The `Voice` for a locale such as fr or es-419, or else for its language without the region, or else None."""
    code = str(locale).replace("-", "_")
    return voices().get(code) or voices().get(code.partition("_")[0])


def edition() -> bytes:
    """The bytes of every .po file, joined. A digest of them shows whether any translation has changed."""
    return b"".join(path.read_bytes() for path in sorted(FOLDER.glob("*.po")))
