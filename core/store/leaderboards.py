"""Ranking members by any amount."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from core.store.database import Connection


class Period(StrEnum):
    """Calendar periods. A week begins on Monday."""

    ALL = "all"
    MONTH = "month"
    WEEK = "week"


class Standing(NamedTuple):
    """A line of a leaderboard. Equal amounts share a place."""

    place: int
    user_id: int
    amount: int


class Leaderboard(NamedTuple):
    """One page, the number of members on all pages, and the caller's own line."""

    page: list[Standing]
    size: int
    own: Standing | None


def ranked(db: Connection, amounts: str, values: Sequence[object], user_id: int, rows: range) -> Leaderboard:
    """These rows of a ranking, counting from 0. `amounts` is our own query, which gives user_id and amount."""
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
