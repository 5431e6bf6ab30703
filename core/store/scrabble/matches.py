"""Matches and their lobbies in the database: the terms, seats, racks, bag, turns and clock."""

import json
import sqlite3
from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from core import tilesets
from core.actor import Actor
from core.rules.players import Level
from core.rules.scrabble.match import Challenge, Finish, Match, blank_sheet
from core.rules.tiles import TileSet
from core.store import threads
from core.store.database import Connection, Work
from core.store.guilds import add_guild
from core.store.scrabble.turns import COLUMNS, from_row, to_row

PIECE = 100  # matches


class Terms(NamedTuple):
    """The settings that a match is played by, which never change. `opponent` is the computer's level, if it plays."""

    tileset: str
    dictionary: str
    challenge: Challenge
    turn_seconds: int
    opponent: Level | None = None


class Event(StrEnum):
    """What a match may have to announce besides scored turns: its start, a challenge, a resignation or a timeout."""

    BEGAN = auto()
    CHALLENGED = auto()
    RESIGNED = auto()
    FORFEITED = auto()


class News(NamedTuple):
    """What a match's next message must tell: any `event`, the `seat` that caused it, and the latest turns.

    Those are the score sheet's entries from the index `first_line` on.
    """

    first_line: int = 0
    event: Event | None = None
    seat: int = 0
    bad_words: Sequence[str] = ()  # for which a play was challenged off
    skipped: Sequence[int] = ()  # seats that have just lost a turn to a wrong challenge


class Messages(NamedTuple):
    """The ids of a match's lobby, board and "your turn" messages, each None if there is no such message.

    `board_step` is the number of the match's state that the board shows, to compare with `Header.step`.
    """

    lobby_id: int | None
    board_id: int | None
    ping_id: int | None
    board_step: int


class Header(NamedTuple):
    """A match or a lobby without its racks, bag and turns.

    `step` goes up with each stored change, and `announced` is the last step that the channel has been shown.
    """

    id: int
    guild_id: int  # 0 in a DM
    channel_id: int
    terms: Terms
    invited: int | None
    step: int
    announced: int
    news: News
    slices_left: int
    next_tick: float | None
    is_lobby: bool
    finish: Finish | None
    players: tuple[int | None, ...]  # by seat
    turn: int
    changed_at: float
    locale: str  # in a DM, the member's language
    tileset: TileSet | None  # None only for an older release's match, whose set's file has gone
    messages: Messages
    rematch_of: int | None
    called: tuple[int, ...]  # to a rematch's lobby: those of the last match who have not joined
    hint_consents: frozenset[int]
    allows_hints: bool
    hints: tuple[int, ...]  # how many each seat has taken
    ended_by: int | None
    is_allowed: bool  # False if moderators now keep matches out of its channel

    @property
    def is_unannounced(self) -> bool:
        """True until the channel has been shown the match's latest change. The turn's clock waits for that."""
        return self.announced < self.step

    @property
    def on_turn(self) -> int | None:
        """The id of the player whose move it is, or None in a lobby or a finished match."""
        return None if self.finish or self.is_lobby else self.players[self.turn]


class StoredMatch(NamedTuple):
    """A match that has begun, loaded whole: its `Header`, and the rules' `Match` with its board, racks and bag."""

    header: Header
    match: Match


_AS_STORED = (
    "channel_id invited step announced slices_left next_tick turn changed_at locale rematch_of ended_by"
)


def _seats(db: Connection, match_id: int) -> list[tuple[int | None, int]]:
    """Each seat's user id and count of hints taken, in order."""
    sql = "SELECT user_id, hints FROM match_seats WHERE match_id = ? ORDER BY seat"
    return db.execute(sql, (match_id,)).fetchall()


def header(db: Connection, match_id: int) -> Header | None:
    """Load a match's players, terms and status, without its racks, bag or turns. None if there is no such match."""
    cursor = db.cursor()
    cursor.row_factory = sqlite3.Row
    sql = "SELECT * FROM matches LEFT JOIN tilesets ON tilesets.id = tileset_id WHERE matches.id = ?"
    if (row := cursor.execute(sql, (match_id,)).fetchone()) is None:
        return None
    terms, news = Terms(**json.loads(row["terms"])), News(**json.loads(row["news"]))
    seats, is_lobby = _seats(db, match_id), row["bag"] is None
    players = tuple(user_id for user_id, _ in seats)
    earlier = _seats(db, row["rematch_of"]) if is_lobby and row["rematch_of"] else []
    return Header(
        id=match_id,
        guild_id=row["guild_id"] or 0,
        terms=terms._replace(
            challenge=Challenge(terms.challenge), opponent=terms.opponent and Level(terms.opponent)
        ),
        news=news._replace(event=news.event and Event(news.event)),
        is_lobby=is_lobby,
        finish=row["finish"] and Finish(row["finish"]),
        players=players,
        tileset=row["definition"] and tilesets.from_json(row["definition"]),
        messages=Messages(*(row[column] for column in Messages._fields)),
        called=tuple(user_id for user_id, _ in earlier if user_id and user_id not in players),
        hint_consents=frozenset(json.loads(row["hint_consents"])),
        allows_hints=bool(row["allows_hints"]),
        hints=tuple(hints for _, hints in seats),
        is_allowed=are_allowed(db, row["channel_id"]),
        **{column: row[column] for column in _AS_STORED.split()},
    )


def _headers(db: Connection, sql: str, *values: object) -> list[Header]:
    """The `Header` of each match whose id an SQL query gives."""
    return [found for (match_id,) in db.execute(sql, values).fetchall() if (found := header(db, match_id))]


def needing_us(db: Connection) -> list[Header]:
    """Every lobby and running match, and each finished one whose end has not been announced."""
    return _headers(db, "SELECT id FROM matches WHERE finish IS NULL OR announced < step")


def open_in(db: Connection, channel_id: int) -> list[Header]:
    """A channel's lobbies and running matches."""
    return _headers(db, "SELECT id FROM matches WHERE channel_id = ? AND finish IS NULL", channel_id)


def open_in_threads_of(db: Connection, guild_id: int, channel_id: int) -> list[Header]:
    """The lobbies and running matches in the threads that the bot has opened from a channel."""
    sql = """SELECT id FROM matches JOIN game_threads USING (channel_id)
        WHERE matches.guild_id = ? AND home_id = ? AND finish IS NULL"""
    return _headers(db, sql, guild_id, channel_id)


_SEATED = "FROM match_seats JOIN matches ON id = match_id WHERE user_id = ?"


def open_for(db: Connection, user_id: int) -> list[Header]:
    """The lobbies and running matches that a member is still in, anywhere."""
    return _headers(db, f"SELECT id {_SEATED} AND finish IS NULL AND NOT resigned", user_id)


def players_between(db: Connection, guild_id: int, start: float, end: float) -> list[int]:
    """The ids of the members who took a turn in any of a server's matches between the times `start` and `end`."""
    sql = """SELECT DISTINCT user_id FROM matches CROSS JOIN match_seats ON match_seats.match_id = id
        WHERE guild_id = ?1 AND changed_at >= ?2 AND user_id > 0 AND EXISTS (
            SELECT 1 FROM match_turns WHERE match_id = id AND player = seat AND played_at >= ?2 AND played_at < ?3
        )"""
    return [user_id for (user_id,) in db.execute(sql, (guild_id, start, end))]


def invitations_to(db: Connection, user_id: int) -> list[Header]:
    """The lobbies that are waiting for a member to accept."""
    return _headers(db, "SELECT id FROM matches WHERE invited = ?", user_id)


def latest_for(
    db: Connection, user_id: int, channel_id: int, *, only_finished: bool = False
) -> Header | None:
    """A member's last match that got past its lobby, in a channel or a thread that the bot opened from it.

    With `only_finished`, a match that is still running does not count.
    """
    home = "(SELECT home_id FROM game_threads WHERE game_threads.channel_id = matches.channel_id)"
    reached = "finish" if only_finished else "bag"
    sql = f"SELECT id {_SEATED} AND ? IN (channel_id, {home}) AND {reached} IS NOT NULL ORDER BY id DESC LIMIT 1"
    return next(iter(_headers(db, sql, user_id, channel_id)), None)


def create(db: Connection, actor: Actor, terms: Terms, invited: int | None, rematch_of: int | None) -> int:
    """Store a lobby with no players in the actor's channel, and return its id.

    `invited` is the member who is asked to play, and `rematch_of` the id of the match that this one follows.
    """
    if actor.guild_id:
        add_guild(db, actor.guild_id)
    sql = """INSERT INTO matches (guild_id, channel_id, terms, invited, changed_at, rematch_of)
        VALUES (?, ?, ?, ?, ?, ?) RETURNING id"""
    values = (
        actor.guild_id or None,
        actor.channel_id,
        json.dumps(terms._asdict()),
        invited,
        actor.at,
        rematch_of,
    )
    return int(db.execute(sql, values).fetchall()[0][0])


def give_tileset(db: Connection, tileset: TileSet) -> None:
    """Store a copy of a tile set for each match that has only its name, so that editing its file cannot change them."""
    lacking = "tileset_id IS NULL AND json_extract(terms, '$.tileset') = :name"
    values = {"name": tileset.name, "definition": tilesets.to_json(tileset)}
    if db.execute(f"SELECT 1 FROM matches WHERE {lacking}", values).fetchone():
        db.execute("INSERT OR IGNORE INTO tilesets (definition) VALUES (:definition)", values)
        its_id = "(SELECT id FROM tilesets WHERE definition = :definition)"
        db.execute(f"UPDATE matches SET tileset_id = {its_id} WHERE {lacking}", values)


def set_locale(db: Connection, match_id: int, locale: str) -> None:
    """Store the language of the member who plays a match in a DM. A match in a server is left as it is."""
    db.execute("UPDATE matches SET locale = ? WHERE id = ? AND guild_id IS NULL", (locale, match_id))


def seat_players(db: Connection, match_id: int, players: Sequence[int | None]) -> None:
    """Replace a lobby's seats with these players' ids, in order."""
    db.execute("DELETE FROM match_seats WHERE match_id = ?", (match_id,))
    rows = [(match_id, seat, user_id) for seat, user_id in enumerate(players)]
    db.executemany("INSERT INTO match_seats (match_id, seat, user_id) VALUES (?, ?, ?)", rows)


def set_hint_consents(db: Connection, match_id: int, user_ids: frozenset[int]) -> None:
    """Store which of a lobby's members have agreed to hints, in place of any earlier list."""
    db.execute("UPDATE matches SET hint_consents = ? WHERE id = ?", (json.dumps(sorted(user_ids)), match_id))


def settle_hints(db: Connection, match_id: int, are_allowed: bool) -> None:
    """Store whether a match has hints, and erase the list of who agreed to them in its lobby."""
    sql = "UPDATE matches SET allows_hints = ?, hint_consents = '[]' WHERE id = ?"
    db.execute(sql, (are_allowed, match_id))


def note_ended_by(db: Connection, match_id: int, user_id: int) -> None:
    """Store the id of the moderator who ends a match."""
    db.execute("UPDATE matches SET ended_by = ? WHERE id = ?", (user_id, match_id))


def delete(db: Connection, match_id: int) -> None:
    """Delete a match or a lobby altogether, as is done with a lobby that never filled."""
    db.execute("DELETE FROM matches WHERE id = ?", (match_id,))


def load(db: Connection, of: Header, tileset: TileSet) -> StoredMatch:
    """Load the match whose header is `of`, replaying its stored turns to rebuild the board. It must have begun."""
    sheet = blank_sheet(tileset, len(of.players))
    for row in db.execute(f"SELECT {COLUMNS} FROM match_turns WHERE match_id = ? ORDER BY number", (of.id,)):
        sheet.record(from_row(row, tileset))
    bag, turn, drawn = db.execute("SELECT bag, turn, drawn FROM matches WHERE id = ?", (of.id,)).fetchone()
    seats = db.execute(
        "SELECT rack, resigned, skips FROM match_seats WHERE match_id = ? ORDER BY seat", (of.id,)
    ).fetchall()
    match = Match(
        sheet=sheet,
        challenge=of.terms.challenge,
        racks=tuple(tileset.read(rack) for rack, _, _ in seats),
        bag=tileset.read(bag),
        turn=turn,
        drawn=drawn and tileset.read(drawn),
        resigned=frozenset(seat for seat, (_, resigned, _) in enumerate(seats) if resigned),
        to_skip=frozenset(seat for seat, (_, _, skips) in enumerate(seats) if skips),
        finish=of.finish,
    )
    return StoredMatch(of, match)


def save(db: Connection, match_id: int, match: Match, news: News, now: float) -> None:
    """Store a match's bag, racks and new turns, and add one to its `step`, the number of its state.

    `news` is what its next message must tell. The clock is not touched: `set_clock` stores that.
    """
    tileset = match.sheet.tileset
    db.execute(
        """UPDATE matches SET step = step + 1, invited = NULL, news = ?, bag = ?, turn = ?, drawn = ?, finish = ?,
            changed_at = ?6, began_at = iif(bag IS NULL, ?6, began_at), ended_at = iif(?5 IS NULL, NULL, ?6)
        WHERE id = ?7""",
        (
            json.dumps(news._asdict()),
            tileset.notate(match.bag),
            match.turn,
            match.drawn and tileset.notate(match.drawn),
            match.finish,
            now,
            match_id,
        ),
    )
    db.executemany(
        "UPDATE match_seats SET rack = ?, resigned = ?, skips = ? WHERE match_id = ? AND seat = ?",
        [
            (tileset.notate(rack), seat in match.resigned, seat in match.to_skip, match_id, seat)
            for seat, rack in enumerate(match.racks)
        ],
    )
    (stored,) = db.execute("SELECT count(*) FROM match_turns WHERE match_id = ?", (match_id,)).fetchone()
    db.executemany(
        "INSERT INTO match_turns VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (match_id, number, *to_row(entry.turn, tileset), now)
            for number, entry in enumerate(match.sheet.entries[stored:], stored + 1)
        ],
    )


def close_unread(db: Connection, match_id: int, now: float) -> None:
    """Mark a match as stopped, with nothing left to announce, without loading it.

    This is for one whose channel is gone, or that cannot be read.
    """
    sql = """UPDATE matches SET finish = ?, next_tick = NULL, announced = step, board_step = step, ended_at = ?,
        changed_at = ? WHERE id = ?"""
    db.execute(sql, (Finish.STOPPED, now, now, match_id))


def set_clock(db: Connection, match_id: int, slices_left: int, next_tick: float | None) -> None:
    """Store a match's clock, which counts a turn's time in twelfths.

    `slices_left` is how many remain, counting the current one, and `next_tick` is the Unix time at which that ends, or
    None for no clock.
    """
    db.execute(
        "UPDATE matches SET slices_left = ?, next_tick = ? WHERE id = ?", (slices_left, next_tick, match_id)
    )


def note_announced(db: Connection, match_id: int, step: int) -> None:
    """Store that a match's channel has been shown its state number `step`, unless it has been shown a later one."""
    db.execute("UPDATE matches SET announced = max(announced, ?) WHERE id = ?", (step, match_id))


def note_unshown(db: Connection, channel_id: int, now: float) -> list[Header]:
    """Mark a channel's running matches as not yet shown, which stops their clocks, and return their headers."""
    sql = """UPDATE matches SET announced = step - 1, board_step = step - 1, board_id = NULL, changed_at = ?
        WHERE channel_id = ? AND finish IS NULL AND announced = step AND step RETURNING id"""
    return _headers(db, sql, now, channel_id)


def are_allowed(db: Connection, channel_id: int) -> bool:
    """False if moderators keep matches out of a channel, or out of the one that its thread was opened from."""
    sql = "SELECT 1 FROM channels_without_matches WHERE channel_id IN (?, ?)"
    return not db.execute(sql, (channel_id, threads.home_of(db, channel_id))).fetchone()


def set_allowed(db: Connection, guild_id: int, channel_id: int, allowed: bool) -> None:
    """Keep matches out of a channel, or let them back."""
    add_guild(db, guild_id)
    db.execute("DELETE FROM channels_without_matches WHERE channel_id = ?", (channel_id,))
    if not allowed:
        db.execute("INSERT INTO channels_without_matches VALUES (?, ?)", (channel_id, guild_id))


def forget_some(db: Connection, user_id: int) -> Work:
    """Take a member's id off up to 100 matches, and say whether work remains.

    Their matches in DMs, and the lobbies that invite them, are deleted.
    """
    db.execute("DELETE FROM matches WHERE invited = ?", (user_id,))
    db.execute("UPDATE matches SET ended_by = NULL WHERE ended_by = ?", (user_id,))
    seated = db.execute(f"SELECT id, guild_id {_SEATED} LIMIT ?", (user_id, PIECE)).fetchall()
    db.executemany(
        "DELETE FROM matches WHERE id = ?", [(each,) for each, guild_id in seated if guild_id is None]
    )
    sql = "UPDATE match_seats SET user_id = NULL, draft = '' WHERE match_id = ? AND user_id = ?"
    db.executemany(sql, [(each, user_id) for each, _ in seated])
    return Work.DONE if len(seated) < PIECE else Work.REMAINS


def _delete_some(db: Connection, where: str, value: float) -> Work:
    """Delete up to 100 matches that fit an SQL condition with one `value`, and say whether work remains."""
    sql = f"DELETE FROM matches WHERE id IN (SELECT id FROM matches WHERE {where} LIMIT ?)"
    return Work.DONE if db.execute(sql, (value, PIECE)).rowcount < PIECE else Work.REMAINS


def erase_some(db: Connection, guild_id: int) -> Work:
    """Delete up to 100 of a server's matches, and say whether work remains."""
    return _delete_some(db, "guild_id = ?", guild_id)


def expire_some(db: Connection, before: float) -> Work:
    """Delete up to 100 matches in DMs that ended, or could not be shown, before this time. Say whether work remains."""
    return _delete_some(
        db, "guild_id IS NULL AND changed_at < ? AND (finish IS NOT NULL OR announced < step)", before
    )


def place_of(db: Connection, match_id: int) -> tuple[int, int] | None:
    """The server and the channel of a match, or None if it is not stored. A DM's server is 0."""
    row = db.execute(
        "SELECT coalesce(guild_id, 0), channel_id FROM matches WHERE id = ?", (match_id,)
    ).fetchone()
    return (row[0], row[1]) if row else None


def lobbies_in(db: Connection, guild_id: int) -> list[Header]:
    """A server's lobbies that anyone may join, which leaves out invitations and rematches."""
    sql = """SELECT id FROM matches
        WHERE guild_id = ? AND finish IS NULL AND bag IS NULL AND invited IS NULL AND rematch_of IS NULL"""
    return _headers(db, sql, guild_id)
