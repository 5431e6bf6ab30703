"""The one reader of options written as a line, `pizza blanks:z`, which is how a phone or a paste may send them.

It places each piece of the line in an option. If any piece has no place, the command is refused with a line that works.
"""

import re
from collections.abc import Callable, Mapping
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from discord import AppCommandOptionType
from discord.app_commands import Command, Parameter

from cogs.common import option_values
from cogs.common.option_names import Mark, marks_in
from cogs.common.option_values import accepts, is_allowed, is_free_text, parsed
from cogs.common.replies import FormattedError
from cogs.common.text import any_of, code, lines, plain, sentences, small
from core.errors import quoted
from core.phrases import Phrase, listed, tr
from core.rules.readings import Reading, without_invisibles
from core.rules.score_line import is_negated

AnyCommand = Command[Any, ..., Any]

ALIKE = 0.55  # by difflib's ratio: len is this like length, and bonus like letter_bonus
SHORTEST_UNKNOWN_NAME = 3  # letters; in a value, what is shorter is a tile: h:TL, ch:DL
LINE_SHOWN = 300  # characters


class OptionKind(NamedTuple):
    """How to parse one option's text when a member types several options in one field: `pizza blanks:z`.

    A command gives these to `@command(reads=...)`, by option name.
    """

    read: Callable[[str], Reading] = Reading
    add: Callable[[Any, Any], Any] | None = None  # without it, a repeated option must repeat its value
    has_colons: bool = False
    is_a_name: bool = False  # of a person, which may hold any word
    # For a first option that may be a phrase: it parts a value from the small words before the next option's name.
    split_lead_in: Callable[[str], tuple[str, str]] | None = None


def one_after_another(first: str, second: str) -> str:
    """Join two texts with a space. As an `OptionKind.add`, it lets an option that is a list be given twice."""
    return f"{first} {second}"


def _written(command: AnyCommand, values: Mapping[str, Any]) -> str:
    """Write a command with these `values` as one line of code, which fills in the options when pasted in Discord."""
    parts = [f"/{command.qualified_name}"]
    for option in command.parameters:
        if (value := values.get(option.name, option.default)) != option.default:
            parts.append(f"{option.display_name}:{str(value).lower() if isinstance(value, bool) else value}")
    return code(" ".join(parts)[:LINE_SHOWN])


class _Line:
    """Reads one line of options for a command, collecting the `values` found and any text that fits no option."""

    def __init__(
        self, command: AnyCommand, given: Mapping[str, Any], kinds: Mapping[str, OptionKind]
    ) -> None:
        self._command, self._options, self._kinds = command, command.parameters, kinds
        self._by_name = {option.display_name: option for option in self._options}
        self.values: dict[str, Any] = {}
        self._strays: list[str] = []
        self._problems: list[str] = []
        self._unclear = Reading("")  # the earliest text that came with a hint
        self._joined = ""  # the first option, if its stray was meant to be a part of it
        self._given = dict(given)

    def _kind(self, option: Parameter) -> OptionKind:
        """The `OptionKind` that says how an option's text is read, or the default if the command declares none."""
        return self._kinds.get(option.display_name, OptionKind())

    def read(self, line: str) -> None:
        """Fill in `values` from a line, and then from the options that came in fields of their own."""
        line = re.sub(rf"(?i)^/{self._command.qualified_name}(?:\s+|$)", "", without_invisibles(line).strip())
        marks = self._marks(line)
        ends = [*(mark.start for mark in marks), len(line)]
        leading, lead_in = self._split_lead_in(line[: ends[0]].strip(" ,;&")) if marks else (line, "")
        if leading and self._options:
            self._place(self._options[0], leading)
        elif leading:
            self._strays.append(leading)
        for mark, end in zip(marks, ends[1:], strict=True):
            text = line[mark.end : end].strip(" ,;&")
            text = text.removesuffix(")") if line[mark.start] == "(" else text
            text, next_lead_in = self._split_lead_in(text) if end < len(line) else (text, "")
            self._place_after(mark, text, lead_in)
            lead_in = next_lead_in
        for option in self._options[1:]:
            if (value := self._given.get(option.name, option.default)) == option.default:
                continue
            if is_free_text(option):
                self._place(option, without_invisibles(value))
            else:
                self._keep(option, value, str(value))
        self._fill_required()

    def _marks(self, line: str) -> list[Mark]:
        """Find each place in a typed line where an option is named, from left to right.

        Text that only looks like a name is left out, such as the `h:` in the value `h:TL`.
        """
        marks: list[Mark] = []
        for mark in marks_in(line, self._options):
            current = marks[-1].option if marks else next(iter(self._options), None)
            is_in_a_name = current and self._kind(current).is_a_name
            if is_in_a_name and marks and marks[-1].has_colon and not mark.has_colon:
                continue  # opponent:The Player Two
            may_be_text = (
                len(mark.name) < SHORTEST_UNKNOWN_NAME
                or mark.end == len(line)
                or (mark.start == 0 and current and current.required)
                or (current and self._kind(current).has_colons)
            )
            if mark.option or not may_be_text:
                marks.append(mark)
        return marks

    def _split_lead_in(self, text: str) -> tuple[str, str]:
        """Split text into a value and the small words that lead in to the next option's name, such as "with a"."""
        split = self._kind(self._options[0]).split_lead_in if self._options else None
        return split(text) if split else (text, "")

    def _place_after(self, mark: Mark, text: str, lead_in: str) -> None:
        """Store `text` as the value of the option whose name came just before it in the line, at `mark`.

        It is recorded as not understood if no option has that name, if it repeats a first option that takes one value,
        or if `lead_in`, the filler words before the name, negates it, as in "no bingo".
        """
        if is_negated(lead_in.split()):  # retains no bingo
            self._strays.append(f"{lead_in} {mark.name} {text}".strip())
            return
        if lead_in:
            self._strays.append(lead_in)
        option = mark.option
        is_first_again = option is not None and option is self._options[0] and option.name in self.values
        if option and (self._kind(option).add or not is_first_again):
            self._place(option, text)
        else:
            self._strays.append(f"{mark.name}:{text}")
            self._guess(mark.name, text)

    def _place(self, option: Parameter, text: str) -> None:
        """Parse `text` and store it as an option's value.

        Any part of it that belongs to another option is stored there, and any that fits none is recorded as not
        understood.
        """
        if len(text) > 2 and text[0] in '"“' and text[-1] in '"”':
            text = text[1:-1]
        reading = self._kind(option).read(text)
        if reading.value or not reading.stray:
            self._keep(option, parsed(option, reading.value), text)
        if reading.stray:
            self._note_stray(option, reading)
        for name, other_text in reading.others:
            if (other := self._by_name.get(name)) and not self._would_overrule(reading, other):
                self._place(other, other_text)

    def _would_overrule(self, reading: Reading, other: Parameter) -> bool:
        """True if a guess made in parsing some text would clash with what the member gave for the option `other`.

        That is so if `reading`, the parsed text, is uncertain, while `other` was filled in through its own field and
        cannot take a second value.
        """
        is_a_guess = bool(reading.stray)
        return is_a_guess and bool(self._given.get(other.name)) and not self._kind(other).add

    def _note_stray(self, option: Parameter, reading: Reading) -> None:
        """Record the part of an option's text that could not be placed, and guess where it was meant to go."""
        self._strays.append(reading.stray)
        self._unclear = self._unclear if self._unclear.hint else reading
        is_guessed = not reading.others and self._guess("", reading.stray)
        if reading.joined and not is_guessed and option is self._options[0]:
            self._joined = reading.joined

    def _keep(self, option: Parameter, value: Any, text: str) -> None:
        """Store an option's value, added to any earlier one. If it clashes or is not allowed, record the problem."""
        earlier, add = self.values.get(option.name), self._kind(option).add
        if earlier is not None and value is not None and add:
            value = add(earlier, value)
            text = str(value)
        elif earlier is not None and value != earlier:
            self._problems.append(
                Phrase("{option} is given twice. Keep only one.", option=option.display_name)
            )
            return
        if not is_allowed(option, value):
            self._problems.append(option_values.objection(option, text))
            value = option_values.nearest(option, text)
        if value is not None:
            self.values[option.name] = value

    def _guess(self, name: str, text: str) -> bool:
        """Put unplaced text in the empty option that it most likely meant, for the line that the error suggests.

        `name` is the unknown name that came before it, if any. Returns False if no option fits.
        """

        def likeness(option: Parameter) -> float:
            if name:
                begins_alike = name[0].lower() in (each[0] for each in option.display_name.split("_"))
                return SequenceMatcher(None, name.lower(), option.display_name).ratio() * begins_alike
            return bool(option.choices) or option.type is AppCommandOptionType.integer

        for option in sorted(self._options[1:], key=likeness, reverse=True):
            reading = self._kind(option).read(text)
            is_empty = option.name not in self.values
            if (
                likeness(option) >= ALIKE
                and is_empty
                and not reading.stray
                and accepts(option, reading.value)
            ):
                self._place(option, text)
                return True
        return False

    def _fill_required(self) -> None:
        """Fill each required option that is empty with the last unplaced word, or else record that it is missing."""
        for option in self._options:
            if not option.required or option.name in self.values:
                continue
            if self._strays and is_free_text(option) and self._strays[-1].isalpha():
                self.values[option.name] = self._strays[-1]  # in `blanks:z pizza`, the word has come last
            else:
                self._problems.append(
                    Phrase("You left out {option}, which I need.", option=option.display_name)
                )
                self.values[option.name] = option_values.GAP

    @property
    def is_understood(self) -> bool:
        """True if all of the line went into options, and every value is allowed."""
        return not self._strays and not self._problems

    def objection(self) -> str:
        """The error message for a line that was not understood: what is wrong, a line to try, and the options."""
        unplaced = (
            tr("I'm not sure what you meant by {text}.", text=quoted(" ".join(self._strays)))
            if self._strays
            else ""
        )
        suggested = [_written(self._command, self._unclear.example or self.values)]
        if self._joined and len(self._strays) == 1:
            suggested.append(_written(self._command, self._given | {self._options[0].name: self._joined}))
        names, to_try = plain(", ".join(self._by_name)), any_of(dict.fromkeys(suggested))
        is_a_guess = self._strays and not self._unclear.example and option_values.GAP not in to_try
        return lines(
            plain(sentences(unplaced, *self._problems[:1], self._unclear.hint)),
            tr("Did you mean {words}?", words=to_try) if is_a_guess else tr("Try {line}", line=to_try),
            small(tr("Its options: {names}", names=names)) if self._options[1:] else "",
        )


def read_line(
    command: AnyCommand,
    line: str,
    given: Mapping[str, Any] | None = None,
    kinds: Mapping[str, OptionKind] | None = None,
) -> dict[str, Any]:
    """Parse a line such as `pizza blanks:z` into a command's arguments, and return them by name.

    `given` has the arguments that came in their own fields. `kinds` says how to parse each option, in place of what the
    command declares. Raises FormattedError, which suggests a corrected line, if any part is not understood.
    """
    reader = _Line(command, given or {}, kinds or command.extras)
    reader.read(line)
    if not reader.is_understood:
        raise FormattedError(listed([reader.objection]))
    return reader.values


def unpacked(command: AnyCommand, given: dict[str, Any]) -> dict[str, Any]:
    """Return a command's arguments, with any options that were typed into its first field split out.

    So `pizza blanks:z` in the first field also sets `blanks`. `given` is returned as it is if that field is empty or is
    not free text. Raises FormattedError if the line is not understood.
    """
    first = next(iter(command.parameters), None)
    if first is None or not is_free_text(first) or not given.get(first.name):
        return given
    return given | {first.name: first.default} | read_line(command, given[first.name], given)
