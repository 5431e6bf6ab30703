"""Which of our messages are a match's lobby, its board and its ping."""

from core.store.database import Connection


def note_lobby(db: Connection, match_id: int, message_id: int) -> None:
    """Keep the lobby's."""
    db.execute("UPDATE matches SET lobby_id = ? WHERE id = ?", (message_id, match_id))


def note_board(db: Connection, match_id: int, message_id: int | None, step: int) -> None:
    """Keep the board's, and the step that it shows."""
    db.execute("UPDATE matches SET board_id = ?, board_step = ? WHERE id = ?", (message_id, step, match_id))


def note_ping(db: Connection, match_id: int, message_id: int | None) -> None:
    """Keep the ping's, or note that there is none."""
    db.execute("UPDATE matches SET ping_id = ? WHERE id = ?", (message_id, match_id))


def note_reminded(db: Connection, match_id: int) -> bool:
    """False if the match has had a reminder before."""
    sql = "UPDATE matches SET was_reminded = 1 WHERE id = ? AND NOT was_reminded"
    return bool(db.execute(sql, (match_id,)).rowcount)
