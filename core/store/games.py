"""Games, and the channels that they are played in."""

import json
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from core.rules.options import Level, Mode, Rules
from core.rules.state import Game, Outcome, Seat
from core.store.database import Connection

JUDGED_KEPT = 16  # ids; enough for messages that Discord delivers slightly out of order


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


@dataclass
class Judged:
    """Which of a channel's messages have been judged: all up to a floor, and a few above it."""

    floor: int
    above: list[int]

    @property
    def latest(self) -> int:
        """The id after which nothing has been judged."""
        return self.above[-1] if self.above else self.floor

    def admit(self, message_id: int) -> bool:
        """Note a message, and say whether it is new."""
        if message_id <= self.floor or message_id in self.above:
            return False
        self.above = sorted([*self.above, message_id])
        if len(self.above) > JUDGED_KEPT:
            self.floor = self.above.pop(0)
        return True


class ChannelSettings(NamedTuple):
    """What moderators have chosen for a channel."""

    defaults: dict[str, Any]
    members_start: bool = False
    hints: bool = True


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


def live_channels(db: Connection) -> list[tuple[int, int]]:
    """The id and server of each channel that has a game."""
    return db.execute("SELECT id, guild_id FROM channels WHERE game_id IS NOT NULL").fetchall()


def add_guild(db: Connection, guild_id: int) -> None:
    """Make sure of the row that all of a server's data hangs from."""
    db.execute("INSERT OR IGNORE INTO guilds (id) VALUES (?)", (guild_id,))


def _add_channel(db: Connection, guild_id: int, channel_id: int) -> None:
    add_guild(db, guild_id)
    db.execute("INSERT OR IGNORE INTO channels (id, guild_id) VALUES (?, ?)", (channel_id, guild_id))


def begin_run(db: Connection, guild_id: int, channel_id: int, floor: int) -> None:
    """Mark a start, stop or reset. No message with an id up to `floor` will be judged."""
    _add_channel(db, guild_id, channel_id)
    db.execute("UPDATE channels SET run = run + 1 WHERE id = ?", (channel_id,))
    skip_to(db, channel_id, floor)


def current_run(db: Connection, channel_id: int) -> int:
    """How many starts, stops and resets the channel has had."""
    return int(db.execute("SELECT run FROM channels WHERE id = ?", (channel_id,)).fetchone()[0])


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
    set_live(db, channel_id, game_id)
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


def set_live(db: Connection, channel_id: int, game_id: int | None) -> None:
    """Say which game, if any, is in play."""
    db.execute("UPDATE channels SET game_id = ? WHERE id = ?", (game_id, channel_id))


def judged(db: Connection, channel_id: int) -> Judged:
    """Which messages have been judged."""
    row = db.execute("SELECT judged FROM channels WHERE id = ?", (channel_id,)).fetchone()
    floor, *above = map(int, row[0].split() if row else "0")
    return Judged(floor, above)


def save_judged(db: Connection, channel_id: int, ids: Judged) -> None:
    """Keep which messages have been judged."""
    text = " ".join(map(str, [ids.floor, *ids.above]))
    db.execute("UPDATE channels SET judged = ? WHERE id = ?", (text, channel_id))


def skip_to(db: Connection, channel_id: int, floor: int) -> None:
    """Count every message up to this id as judged."""
    ids = judged(db, channel_id)
    save_judged(db, channel_id, Judged(max(floor, ids.floor), [each for each in ids.above if each > floor]))


def settings(db: Connection, channel_id: int) -> ChannelSettings:
    """A channel's settings."""
    row = db.execute(
        "SELECT defaults, members_start, hints FROM channels WHERE id = ?", (channel_id,)
    ).fetchone()
    return ChannelSettings(json.loads(row[0]), bool(row[1]), bool(row[2])) if row else ChannelSettings({})


def save_settings(db: Connection, guild_id: int, channel_id: int, chosen: ChannelSettings) -> None:
    """Keep a channel's settings."""
    _add_channel(db, guild_id, channel_id)
    db.execute(
        "UPDATE channels SET defaults = ?, members_start = ?, hints = ? WHERE id = ?",
        (json.dumps(chosen.defaults), chosen.members_start, chosen.hints, channel_id),
    )
