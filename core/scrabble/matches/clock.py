"""A turn's time in a match.

It is spent in twelve slices, each stored as it ends. A bot that was down cannot say when it stopped, so it starts the
current slice again, and no player loses time that they did not have.
"""

import re
import unicodedata

from core.errors import WordplayError, quoted
from core.store.database import Connection
from core.store.scrabble import matches
from core.store.scrabble.matches import Header

SLICES = 12
REMIND_AT = 3  # slices left
MINUTE, HOUR, DAY = 60, 3600, 86_400
SHORTEST, USUAL, LONGEST = MINUTE, 3 * DAY, 7 * DAY
LOBBY_SECONDS = DAY
_UNITS = {
    "seconds": 1,
    "secs": 1,
    "minutes": MINUTE,
    "mins": MINUTE,
    "hours": HOUR,
    "hrs": HOUR,
    "days": DAY,
    "weeks": 7 * DAY,
}
_SPAN = re.compile(r"([0-9]{1,6}(?:[.,][0-9]+)?)\s*([a-z]*)\s*")


def read_turn_time(text: str) -> int:
    """Read a turn's length, such as `10m`, `2 hours` or `1d 12h`, as seconds.

    A bare number is minutes. Raises WordplayError unless it is from a minute to a week.
    """
    seconds, rest = 0.0, unicodedata.normalize("NFKC", text).strip().lower()
    while span := _SPAN.match(rest):
        unit = next((size for name, size in _UNITS.items() if name.startswith(span[2] or "m")), None)
        if unit is None:
            break
        seconds, rest = seconds + float(span[1].replace(",", ".")) * unit, rest[span.end() :]
    if rest or not SHORTEST <= seconds <= LONGEST:
        raise WordplayError(
            "A turn lasts from a minute to a week. Write it like 10m, 2h or 3d, not {text}.",
            text=quoted(text),
        )
    return round(seconds)


def slice_of(header: Header) -> float:
    """A twelfth of the time that a match allows for a turn, in seconds. The clock is saved once for each twelfth."""
    return header.terms.turn_seconds / SLICES


def deadline(header: Header) -> float:
    """The Unix time at which the player on turn will forfeit, if the clock keeps running."""
    return (header.next_tick or 0) + (header.slices_left - 1) * slice_of(header)


def begin_turn(db: Connection, header: Header, now: float) -> None:
    """Store a full clock for the player on turn, starting from `now`."""
    matches.set_clock(db, header.id, SLICES, now + slice_of(header))


def delayed(header: Header, now: float, lost: float) -> Header:
    """A copy of a match's header with `lost` seconds, in which nobody could play, given back to the player on turn.

    The clock runs a twelfth of a turn at a time, and no more is given back than the current twelfth has used. A lobby
    or a match with no clock is unchanged. Nothing is stored.
    """
    if header.next_tick is None or header.is_lobby:
        return header
    return header._replace(next_tick=min(header.next_tick + lost, now + slice_of(header)))


def give_back(db: Connection, header: Header, now: float, lost: float) -> Header:
    """Give the player on turn back `lost` seconds in which nobody could play. Stores and returns the new header.

    The clock runs a twelfth of a turn at a time, and no more is given back than the current twelfth has used.
    """
    header = delayed(header, now, lost)
    matches.set_clock(db, header.id, header.slices_left, header.next_tick)
    return header


def restart_slice(db: Connection, header: Header, now: float) -> None:
    """Give the player on turn back the time used in the current twelfth of their turn, by restarting it at `now`.

    A turn's clock is saved only once for each twelfth. It does nothing in a lobby, or in a match with no clock.
    """
    if header.next_tick is not None and not header.is_lobby:
        matches.set_clock(db, header.id, header.slices_left, now + slice_of(header))


def start_when_shown(db: Connection, match_id: int, step: int, now: float) -> Header | None:
    """Record that a match's channel has been shown its state number `step`, and run the turn's clock from `now`.

    Returns the match's header; or None, leaving the clock alone, if the match is gone, has changed since, or had been
    shown already.
    """
    header = matches.header(db, match_id)
    matches.note_announced(db, match_id, step)
    if header is None or header.step != step or header.announced == step:
        return None
    return give_back(db, header._replace(announced=step), now, now - header.changed_at)
