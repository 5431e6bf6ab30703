"""What stays of a forgotten member's daily limits, so that being forgotten does not reset them.

A row holds a keyed hash and never the id. It cannot be turned back into an id, but the member can be recognised.
"""

import hmac
from enum import StrEnum, auto

from core.store import meta
from core.store.database import Connection

LONGEST_SECONDS = 3 * 86_400  # a later end came from a wrong clock
_KEY = "holdover key"


class Limit(StrEnum):
    """What a member has used."""

    THREAD = auto()  # one that they opened in a server
    ENDING = auto()  # a chain that they ended in a server; its amount is the chain's length
    PUZZLE = auto()  # their go at a day's puzzle


def _hashed(key: str, user_id: int) -> bytes:
    return hmac.digest(key.encode(), str(user_id).encode(), "sha256")


def add(db: Connection, user_id: int, limit: Limit, scope: int, until: float, amount: int = 1) -> None:
    """Keep one use of a limit. `scope` is the server, or the puzzle's day."""
    member = _hashed(meta.secret(db, _KEY), user_id)
    db.execute("INSERT INTO holdovers VALUES (?, ?, ?, ?, ?)", (member, limit, scope, amount, until))


def uses(db: Connection, user_id: int, limit: Limit, scope: int, now: float) -> list[int]:
    """The amount of each use that still counts, from before a member was forgotten."""
    if (key := meta.get(db, _KEY)) is None:
        return []
    rows = db.execute(
        "SELECT amount FROM holdovers WHERE (member, kind, scope) = (?, ?, ?) AND until > ? AND until <= ?",
        (_hashed(key, user_id), limit, scope, now, now + LONGEST_SECONDS),
    )
    return [amount for (amount,) in rows]


def expire(db: Connection, now: float) -> None:
    """Delete those that have lapsed."""
    db.execute("DELETE FROM holdovers WHERE until <= ? OR until > ?", (now, now + LONGEST_SECONDS))
