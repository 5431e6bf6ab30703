"""Loading and saving games of Shiritori, each of which is one row of `games`. `chains.py` has their words."""

import json
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any, NamedTuple

from core.actor import NO_SERVER
from core.rules.players import Level
from core.rules.shiritori.modes import Mode
from core.rules.shiritori.options import Rules
from core.rules.shiritori.state import Fault, Game, GameKind, Outcome, Prompt, Seat
from core.store.database import Connection
from core.store.shiritori import channels, personal_bests, players, tries
from core.store.shiritori.older_formats import UNSTATED_RULES


class StoredGame(NamedTuple):
    """A row of `games`: the rules' `Game`, with what only the bot needs, such as its channel, deadline and record."""

    id: int
    guild_id: int
    channel_id: int
    run: int
    host: int | None
    record: int  # the length to beat: the channel's longest chain, or alone its player's personal best
    points: int
    deadline: float | None
    watched_message: int | None
    ending: int | None  # numbers its channel's endings in order; a button holds it, to tell if it is stale
    ended_at: float | None
    first_mode: str | None  # only for a chain whose mode has been changed
    offered_at: int | None  # its length when Hint and Skip were last offered for a thin letter
    locale: str  # of its member, in a DM
    game: Game

    @property
    def language(self) -> str:
        """The code of the dictionary that the game is played in, such as `en`."""
        return self.game.rules.language

    @property
    def kind(self) -> GameKind:
        """Whose game it is: the channel's, a member's, a solo one or a DM's."""
        return self.game.kind

    @property
    def spoken_language(self) -> str:
        """The language code for the game's messages, unless its server has chosen one.

        In a DM that is the member's language, and elsewhere the one that the game is played in.
        """
        return self.locale or self.language

    @property
    def has_record(self) -> bool:
        """True if the game is longer than its `record`: the channel's best in this mode, or a lone player's own.

        A chain that began in another mode never has the record.
        """
        return self.first_mode is None and self.game.length > self.record


_SELECT = """
    SELECT id, guild_id, channel_id, run, host, record, points, deadline, watched_message, ending, ended_at,
        first_mode, offered_at, locale, repeats, rules, seed, length, last_word, last_player, needed, lives, seats,
        turn, outcome, winner, links_before_talk, prompt
    FROM games WHERE """


def rules_from(options: dict[str, Any]) -> Rules:
    """Build `Rules` from a dict of its fields, in which the mode and the opponent's level may be plain strings."""
    opponent = Level(options["opponent"]) if options.get("opponent") else None
    return replace(Rules(**options), mode=Mode(options.get("mode", Mode.CLASSIC)), opponent=opponent)


@lru_cache(maxsize=512)
def _parsed_rules(text: str) -> Rules:
    return rules_from(UNSTATED_RULES | json.loads(text))


@lru_cache(maxsize=512)  # read at every move, and nearly always empty
def _parsed_links(text: str) -> tuple[str, ...]:
    """Read the stored JSON for `Game.links_before_talk`: earlier starting letters that players may still answer."""
    return tuple(json.loads(text))


def _parsed_prompt(text: str) -> Prompt:
    """Read the stored JSON for a word bomb's `Prompt`, the letters that its next word must contain."""
    letters, earlier, has_blown_up, faults, number = json.loads(text)
    return Prompt(letters, tuple(earlier), has_blown_up, tuple(map(Fault, faults)), number)


def _kind(guild_id: int, repeats: bool, seats: tuple[Seat, ...], turn: int | None) -> GameKind:
    """Work out from a game's row whether it is a DM's, a channel's standing chain, a solo game or a member's.

    `repeats` marks the standing chain, which restarts whenever it ends. `turn` is None in a lobby.
    """
    if guild_id == NO_SERVER:
        return GameKind.DM
    if repeats:
        return GameKind.CHANNEL
    return GameKind.SOLO if len(seats) == 1 and turn is not None else GameKind.MEMBER


def _from_row(row: tuple[Any, ...]) -> StoredGame:
    own, guild_id, repeats, state = row[:14], row[1], row[14], row[15:]
    rules, seed, length, last_word, last_player, needed, lives, seats, turn, outcome, winner, talk, prompt = (
        state
    )
    seats = tuple(Seat(*seat) for seat in json.loads(seats)) if seats else ()
    game = Game(
        rules=_parsed_rules(rules),
        seed=seed,
        length=length,
        last_word=last_word,
        last_player=last_player,
        needed=tuple(needed.split()),
        lives=lives,
        seats=seats,
        turn=turn,
        outcome=Outcome(outcome) if outcome else None,
        winner=winner,
        links_before_talk=_parsed_links(talk),
        prompt=_parsed_prompt(prompt) if prompt else None,
        kind=_kind(guild_id, repeats, seats, turn),
    )
    return _with_challenger(StoredGame._make((*own, game)))


def _with_challenger(stored: StoredGame) -> StoredGame:
    """In a member's own game against the computer, set `challenger` to its host, so that only their words count.

    Any other game is returned as it is.
    """
    if stored.kind is GameKind.CHANNEL or not stored.game.rules.traits.computer_answers:
        return stored
    return stored._replace(game=stored.game._replace(challenger=stored.host))


def _one(db: Connection, where: str, *values: object) -> StoredGame | None:
    """Load the first game that the SQL in `where` selects, with `values` as its parameters, or None."""
    row = db.execute(_SELECT + where, values).fetchone()
    return _from_row(row) if row else None


def started_at(db: Connection, game_id: int) -> float:
    """Return the time at which a stored game was created."""
    return float(db.execute("SELECT started_at FROM games WHERE id = ?", (game_id,)).fetchone()[0])


def by_id(db: Connection, game_id: int) -> StoredGame | None:
    """Return the game with this id, in play or ended, or None if it is not stored."""
    return _one(db, "id = ?", game_id)


def require(db: Connection, game_id: int) -> StoredGame:
    """Return the game with this id, which the caller knows to be stored."""
    stored = by_id(db, game_id)
    assert stored is not None
    return stored


def live(db: Connection, channel_id: int) -> StoredGame | None:
    """Return the game that is in play in a channel, or None."""
    return _one(db, "id = (SELECT game_id FROM channels WHERE id = ?)", channel_id)


def ended(db: Connection, channel_id: int, back: int = 1) -> StoredGame | None:
    """Return a channel's last ended game that had words, or with `back` of 2 the one before, and so on; or None."""
    where = (
        "channel_id = ? AND ending IS NOT NULL AND outcome IS NOT NULL ORDER BY ending DESC LIMIT 1 OFFSET ?"
    )
    return _one(db, where, channel_id, back - 1)


def ended_before(db: Connection, stored: StoredGame) -> StoredGame | None:
    """Return the game with words that ended just before `stored` in its channel, or None.

    If `stored` is still in play, that is the last to have ended.
    """
    if not stored.game.outcome:
        return ended(db, stored.channel_id)
    where = "channel_id = ? AND ending < ? AND outcome IS NOT NULL ORDER BY ending DESC LIMIT 1"
    return _one(db, where, stored.channel_id, stored.ending)


def latest_chain(db: Connection, channel_id: int) -> StoredGame | None:
    """Return a channel's game in play if it has a word, or else the last that ended with words, or None."""
    stored = live(db, channel_id)
    return stored if stored and stored.game.length else ended(db, channel_id)


def live_in(db: Connection, guild_id: int, limit: int = -1) -> list[StoredGame]:
    """Return a server's games in play. With a `limit`, only that many, from its oldest channels."""
    where = "id IN (SELECT game_id FROM channels WHERE guild_id = ? AND game_id ORDER BY id LIMIT ?)"
    return [_from_row(row) for row in db.execute(_SELECT + where, (guild_id, limit)).fetchall()]


def on_the_clock(db: Connection) -> list[StoredGame]:
    """Return every game in play, in any server, that has a deadline."""
    where = "id IN (SELECT game_id FROM channels) AND deadline IS NOT NULL"
    return [_from_row(row) for row in db.execute(_SELECT + where).fetchall()]


def in_dms_before(db: Connection, at: float, limit: int) -> list[StoredGame]:
    """Return up to `limit` games in DMs, ended or not, that were started before the time `at`."""
    rows = db.execute(_SELECT + "guild_id = ? AND started_at < ? LIMIT ?", (NO_SERVER, at, limit))
    return [_from_row(row) for row in rows.fetchall()]


def set_locale(db: Connection, stored: StoredGame, locale: str) -> StoredGame:
    """Store the language in which a game in a DM speaks to its member, and return the game with it."""
    db.execute("UPDATE games SET locale = ? WHERE id = ?", (locale, stored.id))
    return stored._replace(locale=locale)


def note_offer(db: Connection, stored: StoredGame) -> None:
    """Record that Hint and Skip were offered unasked at the game's present length, to space out such offers."""
    db.execute("UPDATE games SET offered_at = ? WHERE id = ?", (stored.game.length, stored.id))


def _record(db: Connection, channel_id: int, mode: Mode) -> int:
    """Return the length to beat in a channel and a mode: its longest ended chain that was all played in that mode.

    A chain that began in this mode and changed to another counts up to the change.
    """
    sql = """SELECT max(
        (SELECT coalesce(max(length), 0) FROM games
            WHERE channel_id = ?1 AND mode = ?2 AND outcome IS NOT NULL AND first_mode IS NULL),
        (SELECT coalesce(max(first_mode_length), 0) FROM games WHERE channel_id = ?1 AND first_mode = ?2)
    )"""
    return int(db.execute(sql, (channel_id, mode)).fetchone()[0])


def _best_to_beat(db: Connection, solo: StoredGame) -> int:
    """Return the personal best, in words, that a word bomb played alone has to beat.

    If the stored best equals this game's length, this game may have set it before being restored. The game's earlier
    `record` is then returned, so that it does not compete with itself.
    """
    best = personal_bests.to_beat(db, solo.game)
    return solo.record if 0 < best == solo.game.length else best


def _change_mode(db: Connection, game_id: int, mode: Mode) -> None:
    """Before a chain with words first changes to another `mode`, store its old mode and how long it grew in that.

    The channel's records count only that part of it. Going back to the old mode before another word is played undoes
    this.
    """
    db.execute(
        """UPDATE games SET first_mode = mode, first_mode_length = length
        WHERE id = ? AND mode != ? AND length AND first_mode IS NULL""",
        (game_id, mode),
    )
    db.execute(
        """UPDATE games SET first_mode = NULL, first_mode_length = NULL
        WHERE id = ? AND first_mode = ? AND first_mode_length = length""",
        (game_id, mode),
    )


def put_in_play(db: Connection, stored: StoredGame) -> StoredGame:
    """Save a game and its rules as the game in play in its channel, and return it with the length that it has to beat.

    That is its `record`, which is worked out afresh. Call this when a game begins, is restored or changes its rules.
    `save` is enough after a move.
    """
    rules = stored.game.rules
    save(db, stored)
    _change_mode(db, stored.id, rules.mode)
    is_alone = stored.kind.is_played_alone
    record = _best_to_beat(db, stored) if is_alone else _record(db, stored.channel_id, rules.mode)
    sql = "UPDATE games SET mode = ?, rules = ?, record = ? WHERE id = ?"
    db.execute(sql, (rules.mode, json.dumps(asdict(rules)), record, stored.id))
    channels.set_live(db, stored.channel_id, stored.id)
    return require(db, stored.id)


def end(db: Connection, stored: StoredGame, at: float) -> StoredGame:
    """Save a game that ended at the time `at`, leave its channel with none in play, and return it.

    A game with words gets the channel's next `ending` number, by which it can be found and restored.
    """
    channels.set_live(db, stored.channel_id, None)
    db.execute("DELETE FROM used_up WHERE game_id = ?", (stored.id,))
    tries.forget(db, stored.id)
    if stored.game.length:
        sql = "SELECT coalesce(max(ending), 0) + 1 FROM games WHERE channel_id = ? AND ending IS NOT NULL"
        stored = stored._replace(ending=db.execute(sql, (stored.channel_id,)).fetchone()[0], ended_at=at)
        db.execute("UPDATE games SET ending = ?, ended_at = ? WHERE id = ?", (stored.ending, at, stored.id))
    return save(db, stored._replace(deadline=None, watched_message=None))


def create(db: Connection, channel_id: int, game: Game, host: int | None, now: float) -> StoredGame:
    """Store a new game as the one in play in a channel, and return it. `host` is the member who started it.

    The channel must have a row already, as it does after `channels.begin_run`.
    """
    game_id = db.execute(
        """INSERT INTO games (guild_id, channel_id, run, mode, rules, seed, host, repeats, started_at, record)
        SELECT guild_id, id, run, :mode, :rules, :seed, :host, :repeats, :now, :record
        FROM channels WHERE id = :channel""",
        {
            "record": _record(db, channel_id, game.rules.mode),
            "channel": channel_id,
            "mode": game.rules.mode,
            "rules": json.dumps(asdict(game.rules)),
            "seed": game.seed,
            "host": host,
            "repeats": game.kind is GameKind.CHANNEL,
            "now": now,
        },
    ).lastrowid
    channels.set_live(db, channel_id, game_id)
    stored = live(db, channel_id)
    assert stored is not None
    players.add(db, stored.id, [host, *(seat.player for seat in game.seats)])
    return save(db, _with_challenger(stored._replace(game=game)))


def save(db: Connection, stored: StoredGame) -> StoredGame:
    """Write what a move can change in a game, such as its last word, lives, points and deadline, and return it.

    Its rules are not written: `put_in_play` does that.
    """
    game = stored.game
    db.execute(
        """UPDATE games SET length = ?, last_word = ?, last_player = ?, needed = ?, lives = ?, seats = ?,
            turn = ?, outcome = ?, winner = ?, links_before_talk = ?, prompt = ?, points = ?, deadline = ?,
            watched_message = ?
        WHERE id = ?""",
        (
            *(game.length, game.last_word, game.last_player, " ".join(game.needed), game.lives),
            json.dumps(game.seats) if game.seats else "",
            *(game.turn, game.outcome, game.winner),
            json.dumps(game.links_before_talk) if game.links_before_talk else "[]",
            json.dumps(game.prompt) if game.prompt else "",
            *(stored.points, stored.deadline, stored.watched_message, stored.id),
        ),
    )
    return stored


def place_of(db: Connection, game_id: int) -> tuple[int, int] | None:
    """The server and the channel that a game is or was played in, or None if that is not stored. A DM's server is 0."""
    row = db.execute("SELECT guild_id, channel_id FROM games WHERE id = ?", (game_id,)).fetchone()
    return (row[0], row[1]) if row else None


def move(db: Connection, stored: StoredGame, channel_id: int) -> StoredGame:
    """Put a game that is in play in another channel of its server, which must have a row and no game of its own."""
    channels.set_live(db, stored.channel_id, None)
    db.execute(
        """UPDATE games SET channel_id = ?1, run = ?2, words_elsewhere = length, ending = NULL, watched_message = NULL
        WHERE id = ?3""",
        (channel_id, channels.current_run(db, channel_id), stored.id),
    )
    return put_in_play(db, require(db, stored.id))


def lobby_message(db: Connection, game_id: int) -> int | None:
    """Return the id of the message that shows a party's lobby, or None if none is known."""
    row = db.execute("SELECT lobby_message FROM games WHERE id = ?", (game_id,)).fetchone()
    return row[0] if row else None


def note_lobby_message(db: Connection, game_id: int, message_id: int) -> None:
    """Store the id of the message that shows a party's lobby."""
    db.execute("UPDATE games SET lobby_message = ? WHERE id = ?", (message_id, game_id))
