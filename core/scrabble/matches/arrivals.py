"""What follows when one of a match's public messages arrives. It has one board and one ping at a time."""

from typing import NamedTuple

from core.scrabble.matches import clock
from core.store.database import Connection
from core.store.scrabble import match_messages, matches
from core.store.scrabble.matches import Header


class Arrival(NamedTuple):
    """The match if it now needs something else, and the messages that the new one has made stale."""

    header: Header | None = None
    stale: tuple[int | None, ...] = ()


def _displaced(old_id: int | None, new_id: int | None) -> int | None:
    return None if old_id == new_id else old_id


def of_board(db: Connection, match_id: int, step: int, message_id: int, now: float) -> Arrival:
    """An edit notifies no one, so between people a ping must follow it before the turn's time begins."""
    if (before := matches.header(db, match_id)) is None:
        return Arrival()
    if step < before.messages.board_step:  # a slow retry has found a board that a later one has replaced
        return Arrival(None, (_displaced(message_id, before.messages.board_id),))
    match_messages.note_board(db, match_id, message_id, step)
    old_board = _displaced(before.messages.board_id, message_id)
    needs_a_ping = message_id == before.messages.board_id and not before.terms.opponent
    if before.step != step:
        return Arrival(None, (old_board,))
    if before.finish or needs_a_ping:
        return Arrival(matches.header(db, match_id), (old_board,))
    match_messages.note_ping(db, match_id, None)
    return Arrival(clock.start_when_shown(db, match_id, step, now), (old_board, before.messages.ping_id))


def without_board(db: Connection, match_id: int, step: int, _now: float) -> Arrival:
    """Discord has refused a step's board for good. The ping goes all the same, and its Play shows the board."""
    if (before := matches.header(db, match_id)) is None or before.step != step:
        return Arrival()
    match_messages.note_board(db, match_id, before.messages.board_id, step)
    return Arrival(matches.header(db, match_id))


def of_ping(db: Connection, match_id: int, step: int, message_id: int, now: float) -> Arrival:
    """A turn's ping, its reminder, or the result."""
    if (before := matches.header(db, match_id)) is None:
        return Arrival()
    match_messages.note_ping(db, match_id, message_id)
    stale = _displaced(before.messages.ping_id, message_id)
    return Arrival(clock.start_when_shown(db, match_id, step, now), (stale,))


def without_ping(db: Connection, match_id: int, step: int, now: float) -> Arrival:
    """Discord has refused a step's ping for good. The turn's time begins all the same, or the match could never end."""
    return Arrival(clock.start_when_shown(db, match_id, step, now))


def of_copy(db: Connection, match_id: int, step: int, message_id: int) -> Arrival:
    """A board that someone asked for becomes the match's own, unless the match has moved on meanwhile."""
    before = matches.header(db, match_id)
    if before is None or before.finish or not before.step == before.messages.board_step == step:
        return Arrival()
    match_messages.note_board(db, match_id, message_id, step)
    return Arrival(None, (before.messages.board_id,))
