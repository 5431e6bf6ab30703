"""Ranking members by any amount."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from core.store.database import Connection


class Period(StrEnum):
    """The stretch of the calendar that a ranking covers. A week begins on Monday."""

    ALL = "all"
    MONTH = "month"
    WEEK = "week"


class Standing(NamedTuple):
    """A line of a leaderboard. Equal amounts share a place."""

    place: int
    user_id: int
    amount: int


class Leaderboard(NamedTuple):
    """One page of a ranking, the number of members on all its pages, and the asking member's line if they have one."""

    page: list[Standing]
    size: int
    own: Standing | None


def ranked(db: Connection, amounts: str, values: Sequence[object], user_id: int, rows: range) -> Leaderboard:
    """Return the `rows` of a ranking, counting from 0, with the line of the member `user_id`.

    `amounts` is a query of ours, never a user's text, that gives the columns user_id and amount, and `values` are its
    parameters. Only amounts above 0 are ranked.
    """
    ranking = f"WITH ranking AS (SELECT * FROM ({amounts}) WHERE amount > 0)"
    page = db.execute(
        f"{ranking} SELECT user_id, amount FROM ranking ORDER BY amount DESC, user_id LIMIT ? OFFSET ?",
        (*values, len(rows), rows.start),
    ).fetchall()
    own = db.execute(f"{ranking} SELECT amount FROM ranking WHERE user_id = ?", (*values, user_id)).fetchone()
    size, above_page, above_own = db.execute(
        f"{ranking} SELECT count(*), total(amount > ?), total(amount > ?) FROM ranking",
        (*values, page[0][1] if page else 0, own[0] if own else 0),
    ).fetchone()
    places = {page[0][1]: int(above_page) + 1} if page else {}
    standings = [
        Standing(places.setdefault(n, at), user, n) for at, (user, n) in enumerate(page, rows.start + 1)
    ]
    return Leaderboard(standings, size, Standing(int(above_own) + 1, user_id, own[0]) if own else None)
