"""What people type for a language, when it is not its code."""

from functools import cache

from babel import Locale

from core.rules.languages import LANGUAGES, is_code

# Countries' codes, which are often taken for their languages'.
_COUNTRIES = {"cn": "zh", "gr": "el", "jp": "ja", "kr": "ko", "vn": "vi"}


@cache
def _codes_by_name() -> dict[str, str]:
    names = (
        (name, code) for code, each in LANGUAGES.items() for name in (each.name, Locale(code).language_name)
    )
    return {name.lower(): code for name, code in names if name}


def code_named(typed: str) -> str:
    """The code for a language's name in small letters: `fr` for `french` or `français`. Other text is unchanged."""
    return typed if is_code(typed) else _codes_by_name().get(typed, typed)


def code_meant(typed: str) -> str:
    """The language code that someone means by a name, or by a country's code: `ko` for `korean` or `kr`.

    This is only a guess, so look first for a dictionary that has the typed code.
    """
    return _COUNTRIES.get(typed) or code_named(typed)
