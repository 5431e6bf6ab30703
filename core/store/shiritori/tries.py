"""The wrong words since each chain's last word, and the message with Hint and Skip that each channel has open."""

from typing import NamedTuple

from core.store.database import Connection


class FailedTries(NamedTuple):
    """What has gone wrong, and been said about it, since a chain's last word."""

    number: int = 0
    is_explained: bool = False  # a try that cost nothing has had its line
    has_warned: bool = False  # the last word's player has been told to let someone else play


class OpenOffer(NamedTuple):
    """A message of the bot's that still has Hint and Skip buttons. They work while `game_id` has `length` words."""

    channel_id: int
    message_id: int
    game_id: int
    length: int


def at_link(db: Connection, game_id: int, length: int) -> FailedTries:
    """Return the wrong words that a game has had since it reached `length` words, and what was said about them."""
    sql = "SELECT count, is_explained, has_warned FROM failed_tries WHERE game_id = ? AND length = ?"
    row = db.execute(sql, (game_id, length)).fetchone()
    return FailedTries(row[0], bool(row[1]), bool(row[2])) if row else FailedTries()


def save(db: Connection, game_id: int, length: int, failed: FailedTries) -> None:
    """Store a game's failed tries at its present `length`, in place of those at any earlier length."""
    db.execute("INSERT OR REPLACE INTO failed_tries VALUES (?, ?, ?, ?, ?)", (game_id, length, *failed))


def forget(db: Connection, game_id: int) -> None:
    """Delete an ended game's failed tries, so that it starts afresh if it is restored."""
    db.execute("DELETE FROM failed_tries WHERE game_id = ?", (game_id,))


def open_offers(db: Connection) -> list[OpenOffer]:
    """Return the messages, one a channel at most, that still have Hint and Skip under them."""
    return [OpenOffer(*row) for row in db.execute("SELECT * FROM open_offers")]


def open_offer(db: Connection, offer: OpenOffer) -> None:
    """Record which message in a channel has the Hint and Skip buttons, in place of any earlier one.

    Nothing is stored if the channel's row has been deleted meanwhile.
    """
    db.execute("INSERT OR REPLACE INTO open_offers SELECT id, ?2, ?3, ?4 FROM channels WHERE id = ?1", offer)


def close_offer(db: Connection, offer: OpenOffer) -> None:
    """Delete the record of a message whose Hint and Skip are gone. A later offer in that channel stays."""
    db.execute("DELETE FROM open_offers WHERE channel_id = ? AND message_id = ?", offer[:2])
