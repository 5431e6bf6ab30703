"""Small facts about the bot itself, by key."""

import secrets

from core.store.database import Connection


def get(db: Connection, key: str) -> str | None:
    """A stored value."""
    row = db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None


def put(db: Connection, key: str, value: str) -> None:
    """Store a value."""
    db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))


def secret(db: Connection, key: str) -> str:
    """A random value that only this database has, which is made when it is first wanted."""
    if (value := get(db, key)) is None:
        put(db, key, value := secrets.token_hex(16))
    return value


def touch(db: Connection, now: float) -> None:
    """Change something harmless, so that the commit has to reach the disk."""
    put(db, "last trial write", str(now))


def keys(db: Connection, prefix: str) -> list[str]:
    """The keys that begin so."""
    return [key for (key,) in db.execute("SELECT key FROM meta WHERE instr(key, ?) = 1", (prefix,))]


def delete(db: Connection, key: str) -> None:
    """Forget a value."""
    db.execute("DELETE FROM meta WHERE key = ?", (key,))
