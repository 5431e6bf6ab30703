"""Each channel's Scrabble board, kept as its turns."""

import zlib
from typing import NamedTuple

from core.rules.scrabble.scoresheet import Turn
from core.rules.tiles import TileSet
from core.store.database import Connection
from core.store.guilds import add_guild
from core.store.scrabble.turns import COLUMNS, from_row, to_row

# With a number after it, this stands in the player column for a forgotten member. It is translated where it is shown.
FORGOTTEN = "Former member "


class BoardHeader(NamedTuple):
    """A channel's board in brief: its owner, its tile set's name, its count of turns, and who typed the last."""

    owner_id: int | None
    tileset: str
    turns: int
    last_entered_by: int | None


def header(db: Connection, channel_id: int) -> BoardHeader | None:
    """A channel's board without its turns, or None if it has no board."""
    row = db.execute(
        """SELECT owner_id, tileset, coalesce(number, 0), entered_by FROM boards
        LEFT JOIN board_turns USING (channel_id) WHERE channel_id = ? ORDER BY number DESC LIMIT 1""",
        (channel_id,),
    ).fetchone()
    return BoardHeader(*row) if row else None


def turns(db: Connection, channel_id: int, tileset: TileSet) -> list[Turn]:
    """The turns on a channel's board, in the order in which they were entered."""
    rows = db.execute(
        f"SELECT {COLUMNS} FROM board_turns WHERE channel_id = ? ORDER BY number", (channel_id,)
    )
    return [from_row(row, tileset) for row in rows]


def entered_by(db: Connection, channel_id: int) -> list[int | None]:
    """The id of the member who typed each turn on a channel's board, in order. None is a forgotten member."""
    sql = "SELECT entered_by FROM board_turns WHERE channel_id = ? ORDER BY number"
    return [user_id for (user_id,) in db.execute(sql, (channel_id,))]


def fingerprint(db: Connection, channel_id: int) -> str:
    """A short checksum of the turns on a channel's board, to tell later whether they have changed."""
    rows = db.execute("SELECT * FROM board_turns WHERE channel_id = ?", (channel_id,)).fetchall()
    return f"{zlib.crc32(repr(rows).encode()):x}"


def delete(db: Connection, channel_id: int) -> None:
    """Remove a channel's board."""
    db.execute("DELETE FROM boards WHERE channel_id = ?", (channel_id,))


def create(db: Connection, guild_id: int, channel_id: int, owner_id: int, tileset: TileSet) -> None:
    """Store an empty board for a channel, deleting any board that it had."""
    add_guild(db, guild_id)
    delete(db, channel_id)
    db.execute("INSERT INTO boards VALUES (?, ?, ?, ?)", (channel_id, guild_id, owner_id, tileset.name))


def add_turn(
    db: Connection, channel_id: int, number: int, entered_by: int, turn: Turn, tileset: TileSet
) -> None:
    """Store turn `number` of a channel's board, counting from 1. `entered_by` is the member who typed it."""
    db.execute(
        "INSERT INTO board_turns VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (channel_id, number, entered_by, *to_row(turn, tileset)),
    )


def keep_turns(db: Connection, channel_id: int, number: int) -> None:
    """Delete the turns of a channel's board that come after the first `number`."""
    db.execute("DELETE FROM board_turns WHERE channel_id = ? AND number > ?", (channel_id, number))


def forget_member(db: Connection, user_id: int) -> None:
    """Remove a member's id from every board. Their turns stay, under a name such as "Former member 3"."""
    db.execute("UPDATE boards SET owner_id = NULL WHERE owner_id = ?", (user_id,))
    db.execute("UPDATE board_turns SET entered_by = NULL WHERE entered_by = ?", (user_id,))
    # An imported game's name, or one that an earlier release took, may have more around the mention.
    sql = """SELECT channel_id, player, min(number) FROM board_turns INDEXED BY board_turns_by_player
        WHERE instr(player, ?) GROUP BY channel_id, player"""
    for channel_id, player, first_turn in db.execute(sql, (f"@{user_id}>",)).fetchall():
        db.execute(
            "UPDATE board_turns SET player = ? WHERE channel_id = ? AND player = ?",
            (f"{FORGOTTEN}{first_turn}", channel_id, player),
        )
