"""Game channels: which game is in play, which messages have been judged, and what moderators have chosen."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from core.store import threads
from core.store.database import Connection
from core.store.guilds import add_guild
from core.store.shiritori.older_formats import LANGUAGE

JUDGED_KEPT = 16  # ids; enough for messages that Discord delivers slightly out of order
WITHIN_A_MILLISECOND = (1 << 22) - 1  # the bits of an id that are not its time


@dataclass
class Judged:
    """Which of a channel's messages have been judged: every id up to `floor`, and the few listed in `above`."""

    floor: int
    above: list[int]

    @property
    def latest(self) -> int:
        """The highest message id that counts as judged."""
        return self.above[-1] if self.above else self.floor

    def admit(self, message_id: int) -> bool:
        """Mark a message as judged. Returns True if it is new, and False if it counted as judged already."""
        if message_id <= self.floor or message_id in self.above:
            return False
        self.above = sorted([*self.above, message_id])
        if len(self.above) > JUDGED_KEPT:
            self.floor = self.above.pop(0)
        return True


class ChannelSettings(NamedTuple):
    """A channel's default rules for new games, and whether members may start games and ask for hints there."""

    defaults: dict[str, Any]
    members_start: bool = False
    hints: bool = True


def live_channels(db: Connection) -> list[tuple[int, int, str]]:
    """Return the channel id, the server id and the language code of every game in play."""
    query = f"""
        SELECT channels.id, channels.guild_id, {LANGUAGE}
        FROM channels JOIN games ON games.id = game_id"""
    return db.execute(query).fetchall()


def _add_channel(db: Connection, guild_id: int, channel_id: int) -> None:
    """Add a row for a channel, and one for its server, unless they have them."""
    add_guild(db, guild_id)
    db.execute("INSERT OR IGNORE INTO channels (id, guild_id) VALUES (?, ?)", (channel_id, guild_id))


def begin_run(db: Connection, guild_id: int, channel_id: int, floor: int) -> None:
    """Record that someone has started, stopped or reset a channel's game, by adding one to the channel's `run` number.

    Chains that follow each other by themselves share a number. No message with an id up to `floor` will be judged. The
    channel's row is added if it has none.
    """
    _add_channel(db, guild_id, channel_id)
    db.execute("UPDATE channels SET run = run + 1, was_switched_off = 0 WHERE id = ?", (channel_id,))
    skip_to(db, channel_id, floor)


def current_run(db: Connection, channel_id: int) -> int:
    """Return how many starts, stops and resets a stored channel has had. A game's `run` is the count at its start."""
    return int(db.execute("SELECT run FROM channels WHERE id = ?", (channel_id,)).fetchone()[0])


def set_live(db: Connection, channel_id: int, game_id: int | None) -> None:
    """Record which game is in play in a channel, or with None that none is."""
    db.execute("UPDATE channels SET game_id = ? WHERE id = ?", (game_id, channel_id))


def set_untold(db: Connection, channel_id: int, game_id: int | None, since: float | None) -> None:
    """Record that a channel has yet to be told a game's result, and since when. With None, it is owed nothing."""
    db.execute(
        "UPDATE channels SET untold_game = ?, untold_since = ? WHERE id = ?", (game_id, since, channel_id)
    )


def note_told(db: Connection, channel_id: int, game_id: int) -> None:
    """Record that a channel is no longer owed this game's result. If it is owed another game's, that stays."""
    db.execute(
        "UPDATE channels SET untold_game = NULL WHERE id = ? AND untold_game = ?", (channel_id, game_id)
    )


def untold(db: Connection) -> list[tuple[int, float]]:
    """Return the id of each game whose result has yet to be posted, with the time since when it has been owed."""
    return db.execute(
        "SELECT untold_game, untold_since FROM channels WHERE untold_game IS NOT NULL"
    ).fetchall()


def judged(db: Connection, channel_id: int) -> Judged:
    """Return which of a channel's messages have been judged. For a channel that is not stored, none has."""
    row = db.execute("SELECT judged FROM channels WHERE id = ?", (channel_id,)).fetchone()
    floor, *above = map(int, row[0].split() if row else "0")
    return Judged(floor, above)


def save_judged(db: Connection, channel_id: int, ids: Judged) -> None:
    """Store which of a channel's messages have been judged."""
    text = " ".join(map(str, [ids.floor, *ids.above]))
    db.execute("UPDATE channels SET judged = ? WHERE id = ?", (text, channel_id))


def skip_to(db: Connection, channel_id: int, floor: int) -> None:
    """Count all of a channel's messages up to the id `floor` as judged, so that none of them will be."""
    ids = judged(db, channel_id)
    save_judged(db, channel_id, Judged(max(floor, ids.floor), [each for each in ids.above if each > floor]))


def all_ids(db: Connection) -> list[int]:
    """Return the id of every channel that has had a game or settings."""
    return [channel_id for (channel_id,) in db.execute("SELECT id FROM channels")]


def blur_judged(db: Connection, channel_ids: Iterable[int], event_id: int) -> None:
    """Erase the message ids by which these channels remember what they have judged, since an id leads to its author.

    Each keeps one cut-off in their place, up to which messages count as judged. It is the last possible id in the
    latest message's millisecond, or `event_id`, the id of the request to be forgotten, if that comes between them.
    """
    for channel_id in channel_ids:
        ids = judged(db, channel_id)
        end = ids.latest | WITHIN_A_MILLISECOND
        if ids.latest and ids != Judged(end, []):
            save_judged(db, channel_id, Judged(event_id if ids.latest <= event_id < end else end, []))


def settings(db: Connection, channel_id: int) -> ChannelSettings:
    """Return a channel's Shiritori settings, or the defaults if it has none.

    A game's thread takes its parent channel's default rules, overridden by those stored for the thread. It follows the
    parent's `members_start` and `hints` until either is set in the thread, and then keeps its own for both.
    """
    home = "SELECT home_id FROM game_threads WHERE channel_id = ?1 AND NOT has_own_switches"
    sql = f"SELECT members_start, hints FROM channels WHERE id = coalesce(({home}), ?1)"
    switches = db.execute(sql, (channel_id,)).fetchone() or ()
    defaults = _defaults(db, threads.home_of(db, channel_id)) | _defaults(db, channel_id)
    return ChannelSettings(defaults, *map(bool, switches))


def _defaults(db: Connection, channel_id: int) -> dict[str, Any]:
    """The default rule options that are stored for this very channel, by name. Empty if it has none."""
    row = db.execute("SELECT defaults FROM channels WHERE id = ?", (channel_id,)).fetchone()
    return json.loads(row[0]) if row else {}


def swap_lives_set_aside(db: Connection, channel_id: int, lives: int) -> int:
    """Store a number of `lives` to give back to a channel's chain later, and return the number stored before, or 0.

    /setup's relaxed choice has no lives, so the channel's number waits here until another is chosen.
    """
    row = db.execute("SELECT lives_set_aside FROM channels WHERE id = ?", (channel_id,)).fetchone()
    db.execute("UPDATE channels SET lives_set_aside = ? WHERE id = ?", (lives, channel_id))
    return int(row[0]) if row else 0


def save_settings(db: Connection, guild_id: int, channel_id: int, chosen: ChannelSettings) -> None:
    """Store a channel's settings, adding its row if it has none."""
    _add_channel(db, guild_id, channel_id)
    db.execute(
        "UPDATE channels SET defaults = ?, members_start = ?, hints = ? WHERE id = ?",
        (json.dumps(chosen.defaults), chosen.members_start, chosen.hints, channel_id),
    )


def note_switched_off(db: Connection) -> None:
    """Mark every channel that has a game as one in which Shiritori has been switched off."""
    db.execute("UPDATE channels SET was_switched_off = 1 WHERE game_id IS NOT NULL")


def switched_off(db: Connection) -> set[int]:
    """Return the ids of the channels that had a game when Shiritori was switched off, and have yet to resume."""
    return {channel_id for (channel_id,) in db.execute("SELECT id FROM channels WHERE was_switched_off")}


def note_back_on(db: Connection, channel_id: int) -> None:
    """Clear a channel's mark of having been switched off."""
    db.execute("UPDATE channels SET was_switched_off = 0 WHERE id = ?", (channel_id,))
