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
    """What the caller must do next, after one of a match's messages has been posted.

    `header` is the match if it now needs its next message sent or its timer set, and otherwise None. `stale` has the
    ids of older messages to delete; skip any that are None.
    """

    header: Header | None = None
    stale: tuple[int | None, ...] = ()


def _displaced(old_id: int | None, new_id: int | None) -> int | None:
    """The id of the message that a new one replaces, or None if they are the same message."""
    return None if old_id == new_id else old_id


def of_board(db: Connection, match_id: int, step: int, message_id: int, now: float) -> Arrival:
    """Record that a match's board has been posted or edited as `message_id`, and return what to do next.

    `step` is the number of the match's state that it shows. If that is the latest, the turn's clock starts now, unless
    another message must follow first: the result, or a mention of the next player, since an edit notifies no one.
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
    """Record that Discord will not take the message with a match's board, and return what to do next.

    The message that tells the player to move is still to be sent, and its Play button shows the board. Nothing is
    stored if the match is gone, or has changed since its state number `step`.
    """
    if (before := matches.header(db, match_id)) is None or before.step != step:
        return Arrival()
    match_messages.note_board(db, match_id, before.messages.board_id, step)
    return Arrival(matches.header(db, match_id))


def of_ping(db: Connection, match_id: int, step: int, message_id: int, now: float) -> Arrival:
    """Record that a match's "your turn" message, reminder or result has been posted, and return what to do next.

    `step` is the number of the match's state that it tells of. If that is the latest and had not been announced, the
    turn's clock starts. The previous such message is returned for deletion.
    """
    if (before := matches.header(db, match_id)) is None:
        return Arrival()
    match_messages.note_ping(db, match_id, message_id)
    stale = _displaced(before.messages.ping_id, message_id)
    return Arrival(clock.start_when_shown(db, match_id, step, now), (stale,))


def without_ping(db: Connection, match_id: int, step: int, now: float) -> Arrival:
    """Start a turn's clock although Discord will not take its "your turn" message, and return what to do next.

    Otherwise the match could never end. `step` is the number of the match's state that the message was for.
    """
    return Arrival(clock.start_when_shown(db, match_id, step, now))


def of_copy(db: Connection, match_id: int, step: int, message_id: int) -> Arrival:
    """Adopt a board that was posted on request as the match's board message, and return the old one for deletion.

    `step` is the number of the match's state that it shows. Nothing happens if the match has ended or changed since, or
    its own board has yet to show that state.
    """
    before = matches.header(db, match_id)
    if before is None or before.finish or not before.step == before.messages.board_step == step:
        return Arrival()
    match_messages.note_board(db, match_id, message_id, step)
    return Arrival(None, (before.messages.board_id,))
