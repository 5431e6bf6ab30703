"""The words of each game. Used words are looked up here, so a long chain takes no memory."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from core.rules.players import COMPUTER, is_person
from core.rules.shiritori.state import Answer, Ruling
from core.store.database import Connection, Database
from core.store.shiritori import players
from core.store.shiritori.older_formats import LANGUAGE

RACE_DEPTH = 64  # more moves than people make while a slow answer is on its way
RECAP_PIECE = 20_000  # words
EXPORT_COLUMNS = (
    "game channel_id mode language outcome position word written points player_id played_at".split()
)


class ChainWord(NamedTuple):
    """One accepted word of a chain, with its position from 1, its points and its player. `word` is as it is shown."""

    position: int
    word: str
    points: int
    user_id: int | None
    text: str  # differs from `word` where that has capitals or kanji


class Played(NamedTuple):
    """Who played a word, when, and in which message. A forgotten member has no id, and the computer no message."""

    user_id: int | None
    at: float
    message_id: int | None


class Share(NamedTuple):
    """How many of a chain's words and points were one player's."""

    user_id: int | None
    words: int
    points: int


class Recap(NamedTuple):
    """A finished chain in brief: its length, its first and last `words`, its best word, and each player's share."""

    length: int
    words: list[ChainWord]
    best: ChainWord
    shares: list[Share]


@dataclass
class StoredChain:
    """A game's accepted words in the `moves` table, as the `Chain` that the rules read and add to.

    `message_id` is the message being judged, and is stored with a person's word.
    """

    db: Connection
    game_id: int
    message_id: int | None = None

    def position_of(self, text: str) -> int | None:
        """Return the position at which the word `text` was last played, counting from 1, or None if it has not been."""
        sql = "SELECT max(position) FROM moves INDEXED BY moves_by_word WHERE game_id = ? AND word = ?"
        position: int | None = self.db.execute(sql, (self.game_id, text)).fetchone()[0]
        return position

    def positions(self, prefix: str) -> Mapping[str, int]:
        """Map each played word that starts with `prefix` to the position at which it was last played."""
        # One row of JSON is read far faster than 30,000 rows. Of a word's positions, the last stands.
        sql = """SELECT json_group_object(word, position) FROM (
            SELECT word, position FROM moves INDEXED BY moves_by_word
            WHERE game_id = ?1 AND word >= ?2 AND word < ?2 || char(1114111) ORDER BY word, position
        )"""
        found: dict[str, int] = json.loads(self.db.execute(sql, (self.game_id, prefix)).fetchone()[0])
        return found

    def latest(self) -> Iterable[Answer]:
        """Give the game's last `RACE_DEPTH` accepted words, newest first."""
        sql = "SELECT user_id, answered, played_at, word FROM moves WHERE game_id = ? ORDER BY position DESC LIMIT ?"
        rows = self.db.execute(sql, (self.game_id, RACE_DEPTH)).fetchall()
        return (Answer(user_id, tuple(answered.split()), at, text) for user_id, answered, at, text in rows)

    def has_word_by(self, player: int) -> bool:
        """True if this player has played at least one of the chain's words."""
        return players.has_word(self.db, self.game_id, player)

    def used_up_until(self, search: str) -> int:
        """Return the chain length below which `search` is known to find no playable word, or 0 if none is known."""
        sql = "SELECT coalesce(max(until_length), 0) FROM used_up WHERE game_id = ? AND search = ?"
        return int(self.db.execute(sql, (self.game_id, search)).fetchone()[0])

    def note_used_up(self, search: str, until: int) -> None:
        """Record that `search` will find no playable word while the chain is shorter than `until`.

        It is written in the same transaction as the moves that make it true, so it is undone if they are.
        """
        self.db.execute("INSERT OR REPLACE INTO used_up VALUES (?, ?, ?)", (self.game_id, search, until))

    def add(self, ruling: Ruling, at: float) -> None:
        """Store the word of an accepted ruling, played at the time `at`, and note that its player has a word here."""
        word, player, position = ruling.word, ruling.player, ruling.game.length
        assert word is not None
        shown = word.shown if word.shown != word.text else None
        message_id = None if player == COMPUTER else self.message_id
        answered = " ".join(ruling.before.needed)
        self.db.execute(
            "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (self.game_id, position, word.text, shown, ruling.points, player, message_id, answered, at),
        )
        if is_person(player):
            players.note_word(self.db, self.game_id, player, position)


_WORDS = "SELECT position, coalesce(shown, word), points, user_id, word FROM moves WHERE game_id = ? "


def words_between(db: Connection, game_id: int, first: int, last: int) -> list[ChainWord]:
    """Return a game's words from position `first` to `last`, both included, counting from 1."""
    rows = db.execute(_WORDS + "AND position BETWEEN ? AND ? ORDER BY position", (game_id, first, last))
    return [ChainWord(*row) for row in rows]


def words_played(db: Connection, game_id: int) -> Iterator[tuple[int | None, str]]:
    """Yield the player and the spelling of each of a game's words, in order. Nothing is read until it is iterated."""
    sql = "SELECT user_id, coalesce(shown, word) FROM moves WHERE game_id = ? ORDER BY position"
    yield from db.execute(sql, (game_id,))


def player_at(db: Connection, game_id: int, position: int) -> int | None:
    """Return the id of whoever played a game's word at `position`. None if there is none, or they were forgotten."""
    row = db.execute(
        "SELECT user_id FROM moves WHERE game_id = ? AND position = ?", (game_id, position)
    ).fetchone()
    return row[0] if row else None


def last_played(db: Connection, game_id: int, text: str) -> Played | None:
    """Return who last played the word `text` in a game, when, and in which message; None if no one has."""
    # A message in the channel that a chain was moved from is left out, since a link to it would lead astray.
    sql = """SELECT user_id, played_at, iif(position > words_elsewhere, message_id, NULL)
        FROM moves INDEXED BY moves_by_word CROSS JOIN games ON id = game_id
        WHERE game_id = ? AND word = ? ORDER BY position DESC LIMIT 1"""
    row = db.execute(sql, (game_id, text)).fetchone()
    return Played(*row) if row else None


def latest_message(db: Connection, game_id: int) -> int | None:
    """Return the id of the newest message that holds one of a game's last two words. The computer's have none."""
    sql = "SELECT max(message_id) FROM (SELECT message_id FROM moves WHERE game_id = ? ORDER BY position DESC LIMIT 2)"
    message_id: int | None = db.execute(sql, (game_id,)).fetchone()[0]
    return message_id


def _sum_up(db: Connection, game_id: int, first: int) -> tuple[ChainWord, list[Share]]:
    """Return the best word and each player's share among `RECAP_PIECE` of a game's words, from position `first`."""
    piece, values = "AND position BETWEEN ? AND ?", (game_id, first, first + RECAP_PIECE - 1)
    best = ChainWord(
        *db.execute(f"{_WORDS} {piece} ORDER BY points DESC, position LIMIT 1", values).fetchone()
    )
    sql = f"SELECT user_id, count(*), sum(points) FROM moves WHERE game_id = ? {piece} GROUP BY user_id"
    return best, [Share(*row) for row in db.execute(sql, values)]


async def recap(database: Database, game_id: int, length: int, each_end: int = 12) -> Recap:
    """Read the `Recap` of a game of `length` words, with `each_end` words from its start and from its end.

    A long chain is read in pieces, so that other reads get their turn.
    """
    ends = await database.read(words_between, game_id, 1, each_end)
    ends += await database.read(words_between, game_id, max(length - each_end, each_end) + 1, length)
    bests, words, points = [], Counter[int | None](), Counter[int | None]()
    for first in range(1, length + 1, RECAP_PIECE):
        best, shares = await database.read(_sum_up, game_id, first)
        bests.append(best)
        for share in shares:
            words[share.user_id] += share.words
            points[share.user_id] += share.points
    shares = [Share(user_id, words[user_id], total) for user_id, total in points.most_common()]
    return Recap(length, ends, max(bests, key=lambda each: each.points), shares)


def latest_messages(db: Connection, seconds: float, depth: int = 50) -> dict[int, list[int]]:
    """Map each channel to the message ids of its live game's last `depth` words, keeping only the recent ones.

    Recent is within `seconds` of the latest word in any live game, which at a start is about when the bot stopped.
    """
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
    """Yield up to `limit` of a server's moves as rows of `EXPORT_COLUMNS`, in order of game and position.

    They start just after `after`, which is a game's id and a position.
    """
    for (game_id,) in db.execute(
        "SELECT id FROM games WHERE guild_id = ? AND id >= ? ORDER BY id", (guild_id, after[0])
    ).fetchall():
        rows = db.execute(
            f"""SELECT game_id, channel_id, mode, {LANGUAGE}, outcome,
                position, word, coalesce(shown, word), moves.points, user_id,
                strftime('%Y-%m-%dT%H:%M:%SZ', played_at, 'unixepoch')
            FROM moves JOIN games ON games.id = game_id WHERE game_id = ? AND position > ?
            ORDER BY position LIMIT ?""",
            (game_id, after[1] if game_id == after[0] else 0, limit),
        ).fetchall()
        yield from rows
        if not (limit := limit - len(rows)):
            return
