"""The words of each game. Used words are looked up here, so a long chain takes no memory."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from core.rules.state import COMPUTER, Answer, Ruling
from core.store.database import Connection

RACE_DEPTH = 32  # more moves than three seconds can hold
EXPORT_COLUMNS = (
    "game channel_id mode language outcome position word written points player_id played_at".split()
)


class Link(NamedTuple):
    """One word of a chain."""

    position: int
    word: str
    points: int
    user_id: int | None
    text: str  # differs from `word` where that has capitals or kanji


class Share(NamedTuple):
    """One player's part in a chain."""

    user_id: int | None
    words: int
    points: int


class Recap(NamedTuple):
    """A finished chain in brief. `links` leaves out the middle of a long one."""

    length: int
    links: list[Link]
    best: Link
    shares: list[Share]


@dataclass
class StoredChain:
    """The rules' `Chain`, over the moves table. `message_id` is the message being judged."""

    db: Connection
    game_id: int
    used_up: set[Hashable]
    message_id: int | None = None

    def position_of(self, text: str) -> int | None:
        """Where the word was last played."""
        sql = "SELECT max(position) FROM moves INDEXED BY moves_by_word WHERE game_id = ? AND word = ?"
        position: int | None = self.db.execute(sql, (self.game_id, text)).fetchone()[0]
        return position

    def latest(self) -> Iterable[Answer]:
        """The last few moves, newest first."""
        sql = (
            "SELECT user_id, answered, played_at FROM moves WHERE game_id = ? ORDER BY position DESC LIMIT ?"
        )
        rows = self.db.execute(sql, (self.game_id, RACE_DEPTH)).fetchall()
        return (Answer(user_id, tuple(answered.split()), at) for user_id, answered, at in rows)

    def add(self, ruling: Ruling, at: float) -> None:
        """Keep an accepted word."""
        word = ruling.word
        assert word is not None
        self.db.execute(
            "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(
                    self.game_id,
                    ruling.game.length,
                    word.text,
                    word.shown if word.shown != word.text else None,
                ),
                *(ruling.points, ruling.player, None if ruling.player == COMPUTER else self.message_id),
                *(" ".join(ruling.before.needed), at),
            ),
        )


_LINKS = "SELECT position, coalesce(shown, word), points, user_id, word FROM moves WHERE game_id = ? "


def links(db: Connection, game_id: int, first: int, last: int) -> list[Link]:
    """The words at these positions, counting from 1."""
    rows = db.execute(_LINKS + "AND position BETWEEN ? AND ? ORDER BY position", (game_id, first, last))
    return [Link(*row) for row in rows]


def as_text(db: Connection, game_id: int) -> str:
    """The whole chain, one word a line."""
    return "".join(f"{row[1]}\n" for row in db.execute(_LINKS + "ORDER BY position", (game_id,)))


def recap(db: Connection, game_id: int, length: int, each_end: int = 12) -> Recap:
    """What a recap picture shows."""
    ends = links(db, game_id, 1, each_end) + links(db, game_id, max(length - each_end, each_end) + 1, length)
    best = Link(*db.execute(_LINKS + "ORDER BY points DESC, position LIMIT 1", (game_id,)).fetchone())
    sql = (
        "SELECT user_id, count(*), sum(points) FROM moves WHERE game_id = ? GROUP BY user_id ORDER BY 3 DESC"
    )
    return Recap(length, ends, best, [Share(*row) for row in db.execute(sql, (game_id,))])


def latest_messages(db: Connection, seconds: float, depth: int = 50) -> dict[int, list[int]]:
    """By channel, the messages of each game's last few words, if typed within `seconds` of the very last."""
    live = "FROM channels CROSS JOIN games ON games.id = channels.game_id CROSS JOIN moves ON moves.game_id = games.id"
    (last,) = db.execute(f"SELECT coalesce(max(played_at), 0) {live} AND position = length").fetchone()
    found: dict[int, list[int]] = {}
    sql = f"SELECT channel_id, message_id {live} AND position > length - ? WHERE message_id AND played_at > ?"
    for channel_id, message_id in db.execute(sql, (depth, last - seconds)):
        found.setdefault(channel_id, []).append(message_id)
    return found


def export_rows(
    db: Connection, guild_id: int, after: tuple[int, int], limit: int
) -> Iterator[tuple[Any, ...]]:
    """A server's moves in the order of EXPORT_COLUMNS, from just after a (game, position)."""
    for (game_id,) in db.execute(
        "SELECT id FROM games WHERE guild_id = ? AND id >= ? ORDER BY id", (guild_id, after[0])
    ).fetchall():
        rows = db.execute(
            """SELECT game_id, channel_id, mode, coalesce(json_extract(rules, '$.language'), 'en'), outcome,
                position, word, coalesce(shown, word), moves.points, user_id,
                strftime('%Y-%m-%dT%H:%M:%SZ', played_at, 'unixepoch')
            FROM moves JOIN games ON games.id = game_id WHERE game_id = ? AND position > ?
            ORDER BY position LIMIT ?""",
            (game_id, after[1] if game_id == after[0] else 0, limit),
        ).fetchall()
        yield from rows
        if not (limit := limit - len(rows)):
            return
