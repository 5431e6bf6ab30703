"""Finding the options' names in a line, however people write them: `blank:z`, `word bonus=2`, `without u`."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from discord import AppCommandOptionType
from discord.app_commands import Parameter

from cogs.common.option_values import is_free_text, parsed
from core.rules.typed import is_misspelling, is_one_slip

SHORTEST_WITH_A_SLIP = 4  # letters of a name; without its colon, a name needs more
SHORTEST_BARE_WITH_A_SLIP = 5

_SHORT_NAMES = {"lang": "language", "dict": "dictionary"}
_WORD = r"[^\W\d_]++(?:[_-][^\W\d_]++)*+"
_NAME = re.compile(rf"(?<![^\s,;(&])(?P<opening>\(?)-{{0,2}}(?P<first>{_WORD})")
_SECOND_WORD = re.compile(rf" ({_WORD})")
_COLON = re.compile(r"(?:\s(?!:\w+:))?[:=：＝]\s*+")  # but not the start of an :emoji:
_NEXT_PART = re.compile(r"[\s,;)]*+([^\s,;)]*+)")


class Mark(NamedTuple):
    """Where an option's name stands in a line. `option` is None for a name with a colon that no option has."""

    start: int
    end: int
    name: str
    option: Parameter | None
    has_colon: bool = False


def _squeezed(name: str) -> str:
    """A name in lower case, without spaces, hyphens or underscores, so that `Word Bonus` matches `word_bonus`."""
    return re.sub(r"[ _-]", "", unicodedata.normalize("NFKC", name).lower())


def _exactly(name: str, options: Sequence[Parameter]) -> Parameter | None:
    """The option that has this name, in the singular, the plural or a short form such as `lang`; or None."""
    typed = _SHORT_NAMES.get(_squeezed(name), _squeezed(name))
    for option in options:
        own = _squeezed(option.display_name)
        if typed in (own, own.removesuffix("s"), f"{own}s", f"{own}es"):
            return option
    return None


def _nearly(
    name: str, options: Sequence[Parameter], shortest: int, is_slip: Callable[[str, str], bool]
) -> Parameter | None:
    """The one option whose name was probably meant by the misspelt `name`. None if none fits, or several do.

    `is_slip(typed, real)` says what counts as a typo. Options' names of fewer than `shortest` letters are not matched.
    """

    def is_near(option: Parameter) -> bool:
        own = _squeezed(option.display_name)
        return any(len(each) >= shortest and is_slip(typed, each) for each in (own, own.removesuffix("s")))

    typed = _squeezed(name)
    near = list(filter(is_near, options))
    return near[0] if len(near) == 1 else None


def _spellings(
    line: str, found: re.Match[str], options: Sequence[Parameter]
) -> Iterator[tuple[str, int, Sequence[Parameter]]]:
    """Yield what could be an option's name at the word `found` in a line: two words, and then that word alone.

    Each is (the name, the index at which it ends, the options of which it may be taken as a misspelling).
    """
    if second := _SECOND_WORD.match(line, found.end()):
        # Otherwise the i of `a e i length:3` would be a slip in the name after it.
        in_two_words = [each for each in options if "_" in each.display_name and len(found["first"]) > 2]
        yield f"{found['first']} {second[1]}", second.end(), in_two_words
    yield found["first"], found.end(), options


def _with_colon(line: str, found: re.Match[str], options: Sequence[Parameter]) -> Mark | None:
    """Read an option's name that begins at the word `found` and is followed by `:` or `=`, as in `length:5`.

    Returns where it stands and which option it names, allowing for a typo. An unknown name is returned with no option.
    None if no such name begins there.
    """
    for name, end, slips_for in _spellings(line, found, options):
        if colon := _COLON.match(line, end):
            option = _exactly(name, options) or _nearly(name, slips_for, SHORTEST_WITH_A_SLIP, is_one_slip)
            if option or " " not in name:
                return Mark(found.start(), colon.end(), name, option, has_colon=True)
    return None


def _begins_a_name(line: str, at: int, options: Sequence[Parameter]) -> bool:
    """True if an option's name, with its colon, begins at the index `at` of a line."""
    found = _NAME.match(line, at)
    mark = found and _with_colon(line, found, options)
    return bool(mark and mark.option)


def _bare(line: str, found: re.Match[str], options: Sequence[Parameter]) -> Mark | None:
    """Read an option's name that begins at the word `found` and has no colon, as in `length 5`.

    Returns where it stands and which option it names, or None. It could be an ordinary word, so it counts only before a
    value that suits the option, or if the option is a yes/no one.
    """
    for name, end, slips_for in _spellings(line, found, options):
        following = _NEXT_PART.match(line, end)
        assert following is not None
        if line[end : end + 1].strip(" ,;)"):
            continue
        value = "" if _begins_a_name(line, following.start(1), options) else following[1]
        option = _exactly(name, options)
        if option is None and value:
            option = _nearly(name, slips_for, SHORTEST_BARE_WITH_A_SLIP, is_misspelling)
        if option is None or (option is options[0] and is_free_text(option)):
            continue
        if option.type is AppCommandOptionType.boolean and (not value or _exactly(value, options[1:])):
            return Mark(found.start(), end, name, option)
        if value and (is_free_text(option) or parsed(option, value) is not None):
            return Mark(found.start(), end, name, option)
    return None


def marks_in(line: str, options: Sequence[Parameter]) -> list[Mark]:
    """Find each place in a line where an option is named, with or without a colon, from left to right."""
    marks: list[Mark] = []
    for found in _NAME.finditer(line):
        value_begins = marks[-1].end if marks else 0
        if found.start() < value_begins:
            continue
        last = marks[-1].option if marks else options[0] if options and options[0].required else None
        # The first word of a value belongs to it, whatever it is: `opponent:Player Two`, `/score blank`.
        is_value = last and is_free_text(last) and not line[value_begins : found.start()][:2].strip()
        mark = _with_colon(line, found, options) or (None if is_value else _bare(line, found, options))
        begins_a_named_value = is_value and bool(marks)  # as the `h:` of `letter_bonus:h:TL` does
        if mark and (mark.option or not begins_a_named_value):
            marks.append(mark)
    return marks
