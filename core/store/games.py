"""Stored games."""

import json
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any, NamedTuple

from core.rules.options import Level, Mode, Rules
from core.rules.state import Game, Outcome, Seat
from core.store import channels
from core.store.database import Connection


class Match(NamedTuple):
    """A stored game: its state, and what the rules need not know about it."""

    id: int
    guild_id: int
    channel_id: int
    run: int
    host: int | None
    repeats: bool
    record: int
    points: int
    deadline: float | None
    watched_message: int | None
    game: Game


_SELECT = """
    SELECT id, guild_id, channel_id, run, host, repeats, record, points, deadline, watched_message,
        rules, seed, length, last_word, last_player, needed, lives, seats, turn, outcome, winner
    FROM games WHERE """


def rules_from(options: dict[str, Any]) -> Rules:
    """Rules from their stored form."""
    opponent = Level(options["opponent"]) if options.get("opponent") else None
    return replace(Rules(**options), mode=Mode(options.get("mode", Mode.CLASSIC)), opponent=opponent)


@lru_cache(maxsize=512)
def _parsed_rules(text: str) -> Rules:
    return rules_from(json.loads(text))


def _match(row: tuple[Any, ...]) -> Match:
    rules, seed, length, last_word, last_player, needed, lives, seats, turn, outcome, winner = row[10:]
    game = Game(
        rules=_parsed_rules(rules),
        seed=seed,
        length=length,
        last_word=last_word,
        last_player=last_player,
        needed=tuple(needed.split()),
        lives=lives,
        seats=tuple(Seat(*seat) for seat in json.loads(seats)) if seats else (),
        turn=turn,
        outcome=Outcome(outcome) if outcome else None,
        winner=winner,
    )
    return Match._make((*row[:10], game))


def _one(db: Connection, where: str, *values: object) -> Match | None:
    row = db.execute(_SELECT + where, values).fetchone()
    return _match(row) if row else None


def by_id(db: Connection, game_id: int) -> Match | None:
    """Any stored game."""
    return _one(db, "id = ?", game_id)


def live(db: Connection, channel_id: int) -> Match | None:
    """The game in play in a channel."""
    return _one(db, "id = (SELECT game_id FROM channels WHERE id = ?)", channel_id)


def latest_chain(db: Connection, guild_id: int, channel_id: int) -> Match | None:
    """The game in play if it has a word, or else the last one that had."""
    match = live(db, channel_id)
    if match and match.game.length:
        return match
    return _one(
        db, "guild_id = ? AND channel_id = ? AND length ORDER BY id DESC LIMIT 1", guild_id, channel_id
    )


def seating(db: Connection, user_id: int) -> list[Match]:
    """Every party, past or present, in which a member has a seat."""
    return [_match(row) for row in db.execute(_SELECT + "instr(seats, ?)", (f"[{user_id},",))]


def longest_since(db: Connection, match: Match) -> int:
    """The longest chain begun in the channel after this one, leaving out any that an appeal set aside."""
    sql = """SELECT coalesce(max(length), 0) FROM games
        WHERE guild_id = ? AND channel_id = ? AND id > ? AND outcome IS NOT 'set_aside'"""
    return int(db.execute(sql, (match.guild_id, match.channel_id, match.id)).fetchone()[0])


def create(db: Connection, channel_id: int, game: Game, host: int | None, repeats: bool, now: float) -> Match:
    """Store a new game as the one in play."""
    game_id = db.execute(
        """INSERT INTO games (guild_id, channel_id, run, mode, rules, seed, host, repeats, started_at, record)
        SELECT guild_id, id, run, :mode, :rules, :seed, :host, :repeats, :now, (
            SELECT coalesce(max(length), 0) FROM games
            WHERE channel_id = :channel AND mode = :mode AND outcome IS NOT NULL
        ) FROM channels WHERE id = :channel""",
        {
            "channel": channel_id,
            "mode": game.rules.mode,
            "rules": json.dumps({k: v for k, v in asdict(game.rules).items() if v != getattr(Rules, k)}),
            "seed": game.seed,
            "host": host,
            "repeats": repeats,
            "now": now,
        },
    ).lastrowid
    channels.set_live(db, channel_id, game_id)
    match = live(db, channel_id)
    assert match is not None
    return save(db, match._replace(game=game))


def save(db: Connection, match: Match) -> Match:
    """Write everything about a game that can change."""
    game = match.game
    db.execute(
        """UPDATE games SET length = ?, last_word = ?, last_player = ?, needed = ?, lives = ?, seats = ?,
            turn = ?, outcome = ?, winner = ?, points = ?, deadline = ?, watched_message = ? WHERE id = ?""",
        (
            *(game.length, game.last_word, game.last_player, " ".join(game.needed), game.lives),
            json.dumps(game.seats) if game.seats else "",
            *(game.turn, game.outcome, game.winner),
            *(match.points, match.deadline, match.watched_message, match.id),
        ),
    )
    return match
