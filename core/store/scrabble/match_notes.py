"""What a player has in hand during one turn of a match: a typed word, and a hint."""

from typing import NamedTuple

from core.store.database import Connection


class Notes(NamedTuple):
    """The word that a player has typed this turn, and the hint that they have taken.

    They are stored because a button's id must not hold a rack's letters.
    """

    draft: str
    draft_number: int  # which tells the buttons of one word from those of the next
    hint: str
    hint_stage: int


def of(db: Connection, match_id: int, seat: int) -> Notes:
    """The typed word and the hint that are stored for one seat of a match."""
    sql = "SELECT draft, drafts, hint, hint_stage FROM match_seats WHERE match_id = ? AND seat = ?"
    return Notes(*db.execute(sql, (match_id, seat)).fetchone())


def clear(db: Connection, match_id: int) -> None:
    """Erase the typed word and the hint of every seat in a match, at the end of a turn."""
    db.execute("UPDATE match_seats SET draft = '', hint = '', hint_stage = 0 WHERE match_id = ?", (match_id,))


def save_draft(db: Connection, match_id: int, seat: int, typed: str) -> int:
    """Store the word that a player has typed, in place of their last, and return its number among their drafts."""
    sql = "UPDATE match_seats SET draft = ?, drafts = drafts + 1 WHERE match_id = ? AND seat = ? RETURNING drafts"
    return int(db.execute(sql, (typed, match_id, seat)).fetchall()[0][0])


def save_hint(db: Connection, match_id: int, seat: int, hint: str, stage: int) -> None:
    """Store the play that a player's hint suggests this turn, and `stage`, which is how much of it they have been told.

    The turn's first call stores the play and adds one to the seat's count of hints. Later calls can only raise the
    stage.
    """
    db.execute(
        """UPDATE match_seats SET hints = hints + (hint = ''), hint = iif(hint = '', ?, hint),
            hint_stage = max(hint_stage, ?) WHERE match_id = ? AND seat = ?""",
        (hint, stage, match_id, seat),
    )
