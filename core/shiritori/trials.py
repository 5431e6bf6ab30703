"""Questions about a channel's game that change nothing."""

from typing import NamedTuple

from core.rules.languages import ENGLISH
from core.rules.shiritori import judging
from core.rules.shiritori.state import Fault, Game
from core.rules.vocabulary import Word
from core.shiritori.referee import Referee
from core.store.database import Connection
from core.store.shiritori import channels, games


class Trial(NamedTuple):
    """What would happen if a word were played in `game` now: it would count if `fault` is None."""

    game: Game
    word: Word | None
    fault: Fault | None


def try_word(
    db: Connection, referee: Referee, channel_id: int, user_id: int, typed: str, code: str
) -> Trial | None:
    """Say whether a member could play `typed` in the channel's game now, without playing it.

    None if the channel has no game in the language `code`.
    """
    stored = games.live(db, channel_id)
    if stored is None or stored.game.rules.language != code:
        return None
    return Trial(stored.game, *judging.assess(typed, user_id, stored.game, referee.context(db, stored)))


def channel_language(db: Connection, channel_id: int) -> str:
    """Return the language code of the channel's game, or with no game that of its settings, or else English."""
    if stored := games.live(db, channel_id):
        return stored.game.rules.language
    return str(channels.settings(db, channel_id).defaults.get("language", ENGLISH.code))
