"""Each member's longest word bomb alone."""

from core.rules.shiritori.state import Game
from core.store.database import Connection


def _key(solo: Game) -> tuple[object, ...]:
    rules = solo.rules
    return solo.on_turn, rules.language, rules.party_lives + rules.lives, rules.turn_seconds


def to_beat(db: Connection, solo: Game) -> int:
    """The most words that a run's player has had in its language, with its lives and its fuse."""
    sql = "SELECT coalesce(max(words), 0) FROM personal_bests WHERE (user_id, language, lives, fuse) = (?, ?, ?, ?)"
    return int(db.execute(sql, _key(solo)).fetchone()[0])


def note(db: Connection, solo: Game) -> None:
    """Keep the length of a run that has ended, if it is the best."""
    db.execute(
        """INSERT INTO personal_bests VALUES (?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET words = max(words, excluded.words)""",
        (*_key(solo), solo.length),
    )
