"""What stays of a forgotten member's daily limits, so that being forgotten does not reset them.

A row holds a keyed hash and never the id. It cannot be turned back into an id, but the member can be recognised.
"""

import hmac

from core.store import meta
from core.store.database import Connection

LONGEST_SECONDS = 3 * 86_400  # a later end came from a wrong clock
_KEY = "holdover key"


def _hashed(key: str, user_id: int) -> bytes:
    """A keyed hash of a member's id, by which they can be recognised without the id being stored."""
    return hmac.digest(key.encode(), str(user_id).encode(), "sha256")


def add(db: Connection, user_id: int, limit: str, scope: int, until: float, amount: int = 1) -> None:
    """Record that a member who is being erased has used some of a daily limit, so that /forget-me does not reset it.

    It is stored under a hash of their id, and counts until the Unix time `until`. `limit` is the limit's name, `scope`
    what it applies within, such as a server's id, and `amount` how much was used.
    """
    member = _hashed(meta.secret(db, _KEY), user_id)
    db.execute("INSERT INTO holdovers VALUES (?, ?, ?, ?, ?)", (member, limit, scope, amount, until))


def uses(db: Connection, user_id: int, limit: str, scope: int, now: float) -> list[int]:
    """Return how much of a daily limit a member used before /forget-me erased them: one amount for each use.

    Only uses that still count at `now` are given. `limit` is the limit's name, and `scope` what it applies within, such
    as a server's id.
    """
    if (key := meta.get(db, _KEY)) is None:
        return []
    rows = db.execute(
        "SELECT amount FROM holdovers WHERE (member, kind, scope) = (?, ?, ?) AND until > ? AND until <= ?",
        (_hashed(key, user_id), limit, scope, now, now + LONGEST_SECONDS),
    )
    return [amount for (amount,) in rows]


def expire(db: Connection, now: float) -> None:
    """Delete the notes of erased members' daily limits that have run out, or that a wrong clock dated far ahead."""
    db.execute("DELETE FROM holdovers WHERE until <= ? OR until > ?", (now, now + LONGEST_SECONDS))
