"""Game channels: which game is in play, which messages have been judged, and what moderators have chosen."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from core.store.database import Connection
from core.store.guilds import add_guild
from core.store.shiritori.older_formats import LANGUAGE

JUDGED_KEPT = 16  # ids; enough for messages that Discord delivers slightly out of order
WITHIN_A_MILLISECOND = (1 << 22) - 1  # the bits of an id that are not its time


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


def live_channels(db: Connection) -> list[tuple[int, int, str]]:
    """The id, server and language of each channel that has a game. The oldest games name no language for English."""
    query = f"""
        SELECT channels.id, channels.guild_id, {LANGUAGE}
        FROM channels JOIN games ON games.id = game_id"""
    return db.execute(query).fetchall()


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


def set_live(db: Connection, channel_id: int, game_id: int | None) -> None:
    """Say which game, if any, is in play."""
    db.execute("UPDATE channels SET game_id = ? WHERE id = ?", (game_id, channel_id))


def set_untold(db: Connection, channel_id: int, game_id: int | None, since: float | None) -> None:
    """Say which game's result, if any, the channel is owed."""
    db.execute(
        "UPDATE channels SET untold_game = ?, untold_since = ? WHERE id = ?", (game_id, since, channel_id)
    )


def note_told(db: Connection, channel_id: int, game_id: int) -> None:
    """Note that a game's result is owed no longer."""
    db.execute(
        "UPDATE channels SET untold_game = NULL WHERE id = ? AND untold_game = ?", (channel_id, game_id)
    )


def is_owed_a_result(db: Connection, channel_id: int) -> bool:
    """True until a channel has been told how its last game ended."""
    return (
        db.execute("SELECT 1 FROM channels WHERE id = ? AND untold_game", (channel_id,)).fetchone()
        is not None
    )


def untold(db: Connection) -> list[tuple[int, float]]:
    """Each game whose result is owed, and since when."""
    return db.execute(
        "SELECT untold_game, untold_since FROM channels WHERE untold_game IS NOT NULL"
    ).fetchall()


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


def all_ids(db: Connection) -> list[int]:
    """Every channel that has had a game or settings."""
    return [channel_id for (channel_id,) in db.execute("SELECT id FROM channels")]


def blur_judged(db: Connection, channel_ids: Iterable[int], event_id: int) -> None:
    """Replace these channels' message ids with a floor that is no one's message.

    The floor is the end of the latest message's millisecond, or `event_id` if that falls within it.
    """
    for channel_id in channel_ids:
        ids = judged(db, channel_id)
        end = ids.latest | WITHIN_A_MILLISECOND
        if ids.latest and ids != Judged(end, []):
            save_judged(db, channel_id, Judged(event_id if ids.latest <= event_id < end else end, []))


def settings(db: Connection, channel_id: int) -> ChannelSettings:
    """A channel's settings. A game's thread has its home channel's two switches, unless it was given its own."""
    home = "SELECT home_id FROM game_threads WHERE channel_id = ?1 AND NOT has_own_switches"
    sql = f"SELECT members_start, hints FROM channels WHERE id = coalesce(({home}), ?1)"
    switches = db.execute(sql, (channel_id,)).fetchone() or ()
    row = db.execute("SELECT defaults FROM channels WHERE id = ?", (channel_id,)).fetchone()
    return ChannelSettings(json.loads(row[0]) if row else {}, *map(bool, switches))


def save_settings(db: Connection, guild_id: int, channel_id: int, chosen: ChannelSettings) -> None:
    """Keep a channel's settings."""
    _add_channel(db, guild_id, channel_id)
    db.execute(
        "UPDATE channels SET defaults = ?, members_start = ?, hints = ? WHERE id = ?",
        (json.dumps(chosen.defaults), chosen.members_start, chosen.hints, channel_id),
    )
