"""The ids of a match's messages: its lobby, its board, and the ping that tells a player to move."""

from core.store.database import Connection


def note_lobby(db: Connection, match_id: int, message_id: int) -> None:
    """Store the id of the message that shows a match's lobby."""
    db.execute("UPDATE matches SET lobby_id = ? WHERE id = ?", (message_id, match_id))


def note_board(db: Connection, match_id: int, message_id: int | None, step: int) -> None:
    """Store the id of the message that shows a match's board, and `step`, the number of the state that it shows."""
    db.execute("UPDATE matches SET board_id = ?, board_step = ? WHERE id = ?", (message_id, step, match_id))


def note_ping(db: Connection, match_id: int, message_id: int | None) -> None:
    """Store the id of the message that tells a match's player to move, or None if there is no such message."""
    db.execute("UPDATE matches SET ping_id = ? WHERE id = ?", (message_id, match_id))


def note_reminded(db: Connection, match_id: int) -> bool:
    """Mark a match as having had a reminder of its clock. Returns False if it had had one already."""
    sql = "UPDATE matches SET was_reminded = 1 WHERE id = ? AND NOT was_reminded"
    return bool(db.execute(sql, (match_id,)).rowcount)
