"""Each member's personal bests: the most words that they have played in a word bomb alone."""

from core.rules.shiritori.state import Game
from core.store.database import Connection


def _key(solo: Game) -> tuple[object, ...]:
    """What a personal best is stored under: the player, the language, the lives and the seconds for a turn."""
    rules = solo.rules
    return solo.on_turn, rules.language, rules.party_lives + rules.lives, rules.turn_seconds


def to_beat(db: Connection, solo: Game) -> int:
    """Return the most words that the player of the solo word bomb `solo` has reached before, or 0 if they have no best.

    Only games with the same language, lives and seconds for a turn count.
    """
    sql = "SELECT coalesce(max(words), 0) FROM personal_bests WHERE (user_id, language, lives, fuse) = (?, ?, ?, ?)"
    return int(db.execute(sql, _key(solo)).fetchone()[0])


def note(db: Connection, solo: Game) -> None:
    """Store the length of the ended word bomb `solo` as its lone player's personal best, unless theirs is higher."""
    db.execute(
        """INSERT INTO personal_bests VALUES (?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET words = max(words, excluded.words)""",
        (*_key(solo), solo.length),
    )
