"""What stays of a forgotten member's daily limits, so that being forgotten does not reset them.

A row holds a keyed hash and never the id. It cannot be turned back into an id, but the member can be recognised.
"""

import hmac

from core.store import meta
from core.store.database import Connection

LONGEST_SECONDS = 3 * 86_400  # a later end came from a wrong clock
_KEY = "holdover key"


def _hashed(key: str, user_id: int) -> bytes:
    return hmac.digest(key.encode(), str(user_id).encode(), "sha256")


def add(db: Connection, user_id: int, limit: str, scope: int, until: float, amount: int = 1) -> None:
    """Record, under a hash of a member's id, one use of a daily limit that counts until the time `until`.

    `limit` is its name. `scope` says what it is a limit within, such as a server's id, and `amount` how much was used.
    """
    member = _hashed(meta.secret(db, _KEY), user_id)
    db.execute("INSERT INTO holdovers VALUES (?, ?, ?, ?, ?)", (member, limit, scope, amount, until))


def uses(db: Connection, user_id: int, limit: str, scope: int, now: float) -> list[int]:
    """Return the amount of each use of a limit that a member made before being forgotten, and that still counts.

    `limit` and `scope` are as they were given to `add`.
    """
    if (key := meta.get(db, _KEY)) is None:
        return []
    rows = db.execute(
        "SELECT amount FROM holdovers WHERE (member, kind, scope) = (?, ?, ?) AND until > ? AND until <= ?",
        (_hashed(key, user_id), limit, scope, now, now + LONGEST_SECONDS),
    )
    return [amount for (amount,) in rows]


def expire(db: Connection, now: float) -> None:
    """Delete the recorded uses that have lapsed, and any that end so far ahead that the clock was wrong."""
    db.execute("DELETE FROM holdovers WHERE until <= ? OR until > ?", (now, now + LONGEST_SECONDS))
