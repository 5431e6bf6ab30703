"""The bot's other voices: one gettext catalogue each, read from its .po file, so that nothing has to be compiled."""

import gettext
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from core.files import DATA
from core.phrases import ENGLISH_VOICE, Voice

FOLDER = DATA / "locales"


def placeholders(template: str) -> set[str] | None:
    """The names in braces. None if the braces are broken."""
    try:
        return {name for _, name, _, _ in Formatter().parse(template) if name is not None}
    except ValueError:
        return None


def is_usable(source: str, translation: str) -> bool:
    """True for a translation that can be filled in just as its source is."""
    return bool(translation) and placeholders(translation) == placeholders(source)


class Translated(Voice):
    """A catalogue's language. A message that is missing, fuzzy or broken is said in English."""

    def __init__(self, path: Path) -> None:
        from babel import Locale, dates, numbers  # slow to import, and the terminal never needs it
        from babel.messages.pofile import read_po

        with path.open("rb") as file:
            catalogue = read_po(file, locale=path.stem)
        self.code, self._locale, self._dates, self._numbers = (
            path.stem,
            Locale.parse(path.stem),
            dates,
            numbers,
        )
        self.name = (self._locale.display_name or self.code).capitalize()
        self._form_for = gettext.c2py(catalogue.plural_expr)
        self._forms: dict[object, tuple[str, ...]] = {}
        for message in catalogue:
            source = message.id if isinstance(message.id, str) else message.id[-1]
            forms = (message.string,) if isinstance(message.string, str) else tuple(message.string or ())
            if forms and not message.fuzzy and all(is_usable(source, form) for form in forms):
                self._forms[message.id if isinstance(message.id, str) else tuple(message.id)] = forms

    def sentence(self, template: str) -> str:
        """A template in this language."""
        return self._forms.get(template, (template,))[0]

    def plural(self, one: str, many: str, count: int) -> str:
        """The form that this language's own rule picks."""
        forms, index = self._forms.get((one, many), ()), self._form_for(abs(count))
        return forms[index] if index < len(forms) else super().plural(one, many, count)

    def number(self, value: float, places: int = 0) -> str:
        """A number, with this language's separators."""
        return self._numbers.format_decimal(value, ("#,##0." + "0" * places).rstrip("."), self._locale)

    def percent(self, share: float, places: int = 0) -> str:
        """A share of 1, in per cent."""
        rounded = round(share, places + 2)
        return self._numbers.format_percent(rounded, locale=self._locale, decimal_quantization=False)

    def date(self, day: Any) -> str:
        """A date in full."""
        return self._dates.format_date(day, "long", self._locale)


@cache
def voices() -> dict[str, Voice]:
    """Every voice that we have, by its code."""
    found = [ENGLISH_VOICE, *map(Translated, sorted(FOLDER.glob("*.po")))]
    return {voice.code: voice for voice in found}


@cache
def voice_for(locale: object) -> Voice | None:
    """The voice for a code such as fr, es-419 or pt-BR, if we have one."""
    code = str(locale).replace("-", "_")
    return voices().get(code) or voices().get(code.partition("_")[0])
