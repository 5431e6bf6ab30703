"""What to store when one of a match's public messages has been posted.

A match has one board message, and one ping that tells a player to move, at a time. Each function takes the `step`, or
numbered state of the match, that the message shows.
"""

from typing import NamedTuple

from core.scrabble.matches import clock
from core.store.database import Connection
from core.store.scrabble import match_messages, matches
from core.store.scrabble.matches import Header


class Arrival(NamedTuple):
    """What to do after a match's message is posted.

    `header` is the match, if its next message or its clock now needs seeing to, and `stale` has the ids of older
    messages to delete, or None in their place.
    """

    header: Header | None = None
    stale: tuple[int | None, ...] = ()


def _displaced(old_id: int | None, new_id: int | None) -> int | None:
    """The id of the message that a new one replaces, or None if they are the same message."""
    return None if old_id == new_id else old_id


def of_board(db: Connection, match_id: int, step: int, message_id: int, now: float) -> Arrival:
    """Note that the board for a match's `step` has been posted or edited as `message_id`.

    The turn's time begins now, unless a ping must follow: an edit notifies no one, so between people it needs one, as
    the end of a match does.
    """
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
    """Note that Discord has refused the board for a match's `step` for good.

    The ping goes all the same, and its Play button shows the board.
    """
    if (before := matches.header(db, match_id)) is None or before.step != step:
        return Arrival()
    match_messages.note_board(db, match_id, before.messages.board_id, step)
    return Arrival(matches.header(db, match_id))


def of_ping(db: Connection, match_id: int, step: int, message_id: int, now: float) -> Arrival:
    """Note that a match's ping, reminder or result has been posted as `message_id`.

    If it is the first news of this `step`, the turn's time begins. The ping before it becomes stale.
    """
    if (before := matches.header(db, match_id)) is None:
        return Arrival()
    match_messages.note_ping(db, match_id, message_id)
    stale = _displaced(before.messages.ping_id, message_id)
    return Arrival(clock.start_when_shown(db, match_id, step, now), (stale,))


def without_ping(db: Connection, match_id: int, step: int, now: float) -> Arrival:
    """Begin a turn's time although Discord has refused its ping for good, or the match could never end."""
    return Arrival(clock.start_when_shown(db, match_id, step, now))


def of_copy(db: Connection, match_id: int, step: int, message_id: int) -> Arrival:
    """Make a board that someone asked to see the match's own board message, unless the match has moved past `step`."""
    before = matches.header(db, match_id)
    if before is None or before.finish or not before.step == before.messages.board_step == step:
        return Arrival()
    match_messages.note_board(db, match_id, message_id, step)
    return Arrival(None, (before.messages.board_id,))
