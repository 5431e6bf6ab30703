"""Options written as one line, `pizza blanks:z`, which is how a phone or a paste may send them."""

import re
from collections.abc import Sequence
from typing import Any

from discord import AppCommandOptionType
from discord.app_commands import Parameter

from core.errors import WordplayError, quoted

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def split_options(line: str, options: Sequence[Parameter]) -> tuple[str, dict[Parameter, str]]:
    """What comes before the first option's name, and the text after each name."""
    by_name = {option.display_name: option for option in options}
    leading, *rest = re.split(rf"(?:^|\s)({'|'.join(by_name) or '(?!)'})\s?:", line, flags=re.IGNORECASE)
    return leading.strip(), {
        by_name[name.lower()]: text.strip() for name, text in zip(rest[::2], rest[1::2], strict=True)
    }


def _parsed(option: Parameter, text: str) -> str | int | bool | None:
    match option.type:
        case AppCommandOptionType.boolean:
            return _TRUTHS.get(text.lower())
        case AppCommandOptionType.integer:
            digits = re.fullmatch(r"[x×]?(-?[0-9]{1,9})[x×]?", text)
            return int(digits[1]) if digits else None
        case AppCommandOptionType.string:
            return text.lower() if option.choices else text or None
        case _:
            return None


def value_of(option: Parameter, text: str) -> str | int | bool:
    """An option's value, checked as Discord would have checked it."""
    value, choices = _parsed(option, text), [choice.value for choice in option.choices]
    if choices and value not in choices:
        raise WordplayError(
            "{option} must be one of {choices}.",
            option=option.display_name,
            choices=", ".join(map(str, choices)),
        )
    if value is not None:
        size = len(value) if isinstance(value, str) else value
        if (option.min_value is None or option.min_value <= size) and (
            option.max_value is None or size <= option.max_value
        ):
            return value
    raise WordplayError(
        "I can't use {text} for {option}. Pick that option from the list instead.",
        text=quoted(text),
        option=option.display_name,
    )


def unpacked(options: Sequence[Parameter], given: dict[str, Any]) -> dict[str, Any]:
    """A command's arguments, with any that arrived inside its first option moved to their own."""
    if not options or not isinstance(line := given.get(options[0].name), str):
        return given
    leading, named = split_options(line, options)
    if not named:
        return given
    return given | {
        option.name: value_of(option, text) for option, text in ({options[0]: leading} | named).items()
    }
