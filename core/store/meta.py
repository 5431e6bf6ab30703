"""Small facts about the bot itself, by key."""

import secrets

from core.store.database import Connection


def get(db: Connection, key: str) -> str | None:
    """Return the value that is stored under `key`, or None."""
    row = db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None


def put(db: Connection, key: str, value: str) -> None:
    """Store `value` under `key`, in place of any other."""
    db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))


def secret(db: Connection, key: str) -> str:
    """Return the random secret that is stored under `key`, making and storing one the first time."""
    if (value := get(db, key)) is None:
        put(db, key, value := secrets.token_hex(16))
    return value


def touch(db: Connection, now: float) -> None:
    """Write a value that nothing reads, to find out whether the database can be written: if not, the commit fails."""
    put(db, "last trial write", str(now))


def keys(db: Connection, prefix: str) -> list[str]:
    """Return the stored keys that start with `prefix`."""
    return [key for (key,) in db.execute("SELECT key FROM meta WHERE instr(key, ?) = 1", (prefix,))]


def delete(db: Connection, key: str) -> None:
    """Delete the value that is stored under `key`, if there is one."""
    db.execute("DELETE FROM meta WHERE key = ?", (key,))
