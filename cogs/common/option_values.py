"""An option's value from its text, checked as Discord would have checked it."""

import difflib
import re

from discord import AppCommandOptionType
from discord.app_commands import Parameter

from core.errors import quoted
from core.phrases import Phrase

Value = str | int | bool

GAP = "…"
_TRUTHS = {"true": True, "yes": True, "y": True, "on": True, "1": True, "": True}
_TRUTHS |= {"false": False, "no": False, "n": False, "off": False, "0": False}


def is_free_text(option: Parameter) -> bool:
    """True for a string option that has no fixed choices, and so takes any text."""
    return option.type is AppCommandOptionType.string and not option.choices


def parsed(option: Parameter, text: str) -> Value | None:
    """Convert text to an option's type, or return None if it cannot be. A choice's label gives its value.

    A member, a role or a file stays text, for the caller to look up.
    """
    match option.type:
        case AppCommandOptionType.boolean:
            return _TRUTHS.get(text.lower())
        case AppCommandOptionType.integer:
            digits = re.fullmatch(r"[x×+]?(-?[0-9]{1,9})[x×]?", text, re.IGNORECASE)
            return int(digits[1]) if digits else None
        case _:
            named = (
                each.value
                for each in option.choices
                if text.lower() in (each.name.lower(), str(each.value).lower())
            )
            return next(map(str, named), text) or None


def is_allowed(option: Parameter, value: Value | None) -> bool:
    """True for a value that is among an option's choices, and within its bounds."""
    if value is None or (option.choices and value not in [choice.value for choice in option.choices]):
        return False
    size = len(value) if isinstance(value, str) else value
    is_too_small = option.min_value is not None and size < option.min_value
    return not is_too_small and (option.max_value is None or size <= option.max_value)


def accepts(option: Parameter, text: str) -> bool:
    """True if some text is a value that an option allows."""
    return is_allowed(option, parsed(option, text))


def objection(option: Parameter, text: str) -> Phrase:
    """The sentence that tells a member why `text` is not a value that an option allows."""
    facts = {"option": option.display_name, "text": quoted(text)}
    if not text:
        return Phrase("{option} needs a value.", **facts)
    if choices := ", ".join(str(choice.value) for choice in option.choices):
        return Phrase("{option} must be one of {choices}, not {text}.", choices=choices, **facts)
    if option.type is AppCommandOptionType.boolean:
        return Phrase("{option} must be true or false, not {text}.", **facts)
    facts |= {"least": str(option.min_value), "most": str(option.max_value)}
    if option.type is AppCommandOptionType.integer:
        return Phrase("{option} must be a number from {least} to {most}, not {text}.", **facts)
    return Phrase("{text} is too long for {option}. Use up to {most} characters.", **facts)


def nearest(option: Parameter, text: str) -> Value | None:
    """The allowed value that is closest to a refused `text`, for the line that the error suggests.

    If none is close, it is an ellipsis for the member to fill in, or None to leave the option out.
    """
    if option.type is AppCommandOptionType.boolean:
        return not text.lower().startswith(("f", "n"))
    if option.type is AppCommandOptionType.integer:
        if not isinstance(typed := parsed(option, text), int):
            return GAP
        allowed = [int(choice.value) for choice in option.choices]
        allowed += [int(bound) for bound in (option.min_value, option.max_value) if bound is not None]
        return min(allowed, key=lambda each: abs(each - typed), default=None)
    choices = [str(choice.value) for choice in option.choices]
    return next(iter(difflib.get_close_matches(text.lower(), choices, 1)), GAP if choices else None)
