"""Where the things are that a button can name."""

from core.store.database import Connection

# By what a button's handler calls the id.
TABLES = {"game_id": "games", "match_id": "matches", "review_id": "reviews"}


def is_elsewhere(db: Connection, kind: str, row_id: int, guild_id: int, channel_id: int) -> bool:
    """True if a game, a match or a review belongs to another server than this, or to another DM."""
    sql = f"SELECT coalesce(guild_id, 0), channel_id FROM {TABLES[kind]} WHERE id = ? AND channel_id IS NOT NULL"
    if (row := db.execute(sql, (row_id,)).fetchone()) is None:
        return False
    return bool(row[0] != guild_id or (not guild_id and row[1] != channel_id))


def skip_ids(db: Connection, count: int) -> None:
    """Leave the next `count` ids of each kind unused."""
    for table in TABLES.values():
        sql = "UPDATE sqlite_sequence SET seq = seq + ? WHERE name = ?"
        if not db.execute(sql, (count, table)).rowcount:
            db.execute("INSERT INTO sqlite_sequence (seq, name) VALUES (?, ?)", (count, table))
