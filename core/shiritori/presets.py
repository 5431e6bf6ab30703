"""Shiritori's part of /setup: starting a channel's chain, or changing the one that is running."""

from typing import Any, NamedTuple

from core.actor import Actor, require_moderator
from core.errors import WordplayError
from core.rules.shiritori.modes import Mode
from core.rules.shiritori.options import Rules
from core.servers.setup import Choices, Preset
from core.shiritori.lifecycle import Lifecycle, rules_for
from core.store import channels, games
from core.store.database import Connection
from core.store.games import StoredGame

OPTIONS: dict[Preset, dict[str, Any]] = {
    Preset.RELAXED: {"mode": Mode.ENDLESS, "strict": False, "lives": 0},
    Preset.CLASSIC: {"mode": Mode.CLASSIC, "strict": False},
    Preset.STRICT: {"mode": Mode.CLASSIC, "strict": True},
}
MEMBERS_START = {"members_start": True}


class Arranged(NamedTuple):
    """The chain after a /setup."""

    stored: StoredGame
    has_changed: bool  # a chain that has words now has other rules


def _preset_of(rules: Rules) -> Preset:
    if rules.mode is Mode.ENDLESS:
        return Preset.RELAXED
    return Preset.STRICT if rules.strict else Preset.CLASSIC


def present_choices(db: Connection, actor: Actor, choices: Choices) -> Choices:
    """The running chain's preset and language, or else those of the channel's settings."""
    chain = games.live(db, actor.channel_id)
    saved = channels.settings(db, actor.channel_id).defaults
    rules = chain.game.rules if chain and chain.repeats else rules_for(saved, {})
    return choices._replace(preset=_preset_of(rules), language=rules.language)


def set_up(db: Connection, lifecycle: Lifecycle, actor: Actor, choices: Choices) -> Arranged:
    """Apply a preset, keeping the channel's other twists. A chain that has words also keeps its language."""
    chain, options = games.live(db, actor.channel_id), OPTIONS[choices.preset]
    if chain and not chain.repeats:
        raise WordplayError(
            "A party or a member's own game is being played here. Wait for its end, or use /shiritori stop."
        )
    if chain and (chain.game.length or chain.language == choices.language):
        stored = lifecycle.configure_now(
            db, actor, options | {"language": chain.language}, MEMBERS_START, False
        )
        return Arranged(stored, chain.game.length > 0 and stored.game.rules != chain.game.rules)
    return Arranged(_begin_afresh(db, lifecycle, actor, options | {"language": choices.language}), False)


def _begin_afresh(db: Connection, lifecycle: Lifecycle, actor: Actor, options: dict[str, Any]) -> StoredGame:
    if games.live(db, actor.channel_id):
        lifecycle.stop(db, actor)
    lifecycle.configure(db, actor, options, MEMBERS_START, False)
    return lifecycle.start(db, actor, {})


def change_language(
    db: Connection, lifecycle: Lifecycle, actor: Actor, game_id: int, code: str
) -> StoredGame:
    """Put a chain aside, where it can be restored, and begin one in another language."""
    require_moderator(actor)
    if (chain := games.live(db, actor.channel_id)) is None or chain.id != game_id:
        raise WordplayError("That chain has ended since. Run /setup again.")
    return _begin_afresh(db, lifecycle, actor, OPTIONS[_preset_of(chain.game.rules)] | {"language": code})
