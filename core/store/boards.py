"""Each channel's Scrabble board, kept as its turns."""

from typing import NamedTuple

from core.rules.scrabble.board import Play
from core.rules.scrabble.scoresheet import Action, Turn
from core.rules.tiles import TileSet
from core.store.database import Connection
from core.store.guilds import add_guild

FORGOTTEN = (
    "Former member "  # and a number: a marker in the player column since format 3, worded where it is shown
)


class BoardHeader(NamedTuple):
    """Whose board it is, and how far along."""

    owner_id: int | None
    tileset: str
    turns: int
    last_entered_by: int | None


def header(db: Connection, channel_id: int) -> BoardHeader | None:
    """A channel's board, without its turns."""
    row = db.execute(
        """SELECT owner_id, tileset, coalesce(number, 0), entered_by FROM boards
        LEFT JOIN board_turns USING (channel_id) WHERE channel_id = ? ORDER BY number DESC LIMIT 1""",
        (channel_id,),
    ).fetchone()
    return BoardHeader(*row) if row else None


def turns(db: Connection, channel_id: int, tileset: TileSet) -> list[Turn]:
    """A board's turns, in order."""
    rows = db.execute(
        """SELECT player, action, row, col, down, word, tiles, count, rack, points FROM board_turns
        WHERE channel_id = ? ORDER BY number""",
        (channel_id,),
    )
    return [
        Turn(
            player=player,
            action=Action(action),
            play=Play(row, column, bool(down), tileset.read(word, ".")) if word else None,
            tiles=tileset.read(tiles),
            count=count,
            rack=tileset.read(rack),
            points=points,
        )
        for player, action, row, column, down, word, tiles, count, rack, points in rows
    ]


def delete(db: Connection, channel_id: int) -> None:
    """Remove a channel's board."""
    db.execute("DELETE FROM boards WHERE channel_id = ?", (channel_id,))


def create(db: Connection, guild_id: int, channel_id: int, owner_id: int, tileset: TileSet) -> None:
    """Put an empty board in place of any other."""
    add_guild(db, guild_id)
    delete(db, channel_id)
    db.execute("INSERT INTO boards VALUES (?, ?, ?, ?)", (channel_id, guild_id, owner_id, tileset.name))


def add_turn(
    db: Connection, channel_id: int, number: int, entered_by: int, turn: Turn, tileset: TileSet
) -> None:
    """Keep a turn, counting from 1."""
    play = (*turn.play[:3], tileset.notate(turn.play.word)) if turn.play else (None,) * 4
    rest = (tileset.notate(turn.tiles), turn.count, tileset.notate(turn.rack), turn.points)
    db.execute(
        "INSERT INTO board_turns VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (channel_id, number, entered_by, turn.player, turn.action, *play, *rest),
    )


def delete_turn(db: Connection, channel_id: int, number: int) -> None:
    """Remove a turn."""
    db.execute("DELETE FROM board_turns WHERE channel_id = ? AND number = ?", (channel_id, number))


def forget_member(db: Connection, user_id: int) -> None:
    """Remove a member's id from every board. Their turns stay together, under a number."""
    db.execute("UPDATE boards SET owner_id = NULL WHERE owner_id = ?", (user_id,))
    db.execute("UPDATE board_turns SET entered_by = NULL WHERE entered_by = ?", (user_id,))
    sql = "SELECT channel_id, min(number) FROM board_turns WHERE player = ? GROUP BY channel_id"
    for channel_id, first_turn in db.execute(sql, (mention := f"<@{user_id}>",)).fetchall():
        db.execute(
            "UPDATE board_turns SET player = ? WHERE channel_id = ? AND player = ?",
            (f"{FORGOTTEN}{first_turn}", channel_id, mention),
        )
