"""Shiritori's part of /setup: starting a channel's chain, or changing the one that is running."""

from dataclasses import asdict
from typing import Any, NamedTuple

from core.actor import Actor, require_moderator
from core.errors import WordplayError
from core.rules.shiritori.modes import Mode
from core.rules.shiritori.options import Rules
from core.rules.shiritori.state import GameKind
from core.servers.setup import Choices, Preset
from core.shiritori.lifecycle import Lifecycle, rules_for
from core.store.database import Connection
from core.store.shiritori import channels, games
from core.store.shiritori.games import StoredGame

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


def _present_rules(db: Connection, channel_id: int) -> Rules:
    """The running chain's, or else those of the channel's settings."""
    chain = games.live(db, channel_id)
    return (
        chain.game.rules
        if chain and chain.kind is GameKind.CHANNEL
        else rules_for(channels.settings(db, channel_id).defaults, {})
    )


def present_choices(db: Connection, actor: Actor, choices: Choices) -> Choices:
    """The choices, with the channel's preset and language."""
    rules = _present_rules(db, actor.channel_id)
    return choices._replace(preset=_preset_of(rules), language=rules.language)


def _options_for(preset: Preset, rules: Rules) -> dict[str, Any]:
    """What a preset changes. Rules that have it already stay as they are, shared lives and all."""
    if preset is _preset_of(rules) and rules.mode is OPTIONS[preset]["mode"]:
        return {"mode": rules.mode, "strict": rules.strict}
    return OPTIONS[preset]


def set_up(db: Connection, lifecycle: Lifecycle, actor: Actor, choices: Choices) -> Arranged:
    """Apply a preset, keeping the channel's other twists. A chain that has words also keeps its language."""
    chain = games.live(db, actor.channel_id)
    if chain and chain.kind is not GameKind.CHANNEL:
        raise WordplayError(
            "A party or a member's own game is being played here. Wait for its end, or use /shiritori stop."
        )
    options = _options_for(choices.preset, _present_rules(db, actor.channel_id))
    if chain and (chain.game.length or chain.language == choices.language):
        stored = lifecycle.configure_now(
            db, actor, options | {"language": chain.language}, MEMBERS_START, False
        )
        return Arranged(stored, chain.game.length > 0 and stored.game.rules != chain.game.rules)
    return Arranged(_begin_afresh(db, lifecycle, actor, options | {"language": choices.language}), False)


def _begin_afresh(db: Connection, lifecycle: Lifecycle, actor: Actor, options: dict[str, Any]) -> StoredGame:
    rules = rules_for(asdict(_present_rules(db, actor.channel_id)), options)
    if games.live(db, actor.channel_id):
        lifecycle.stop(db, actor)
    lifecycle.configure(db, actor, options, MEMBERS_START, False)
    return lifecycle.start(db, actor, asdict(rules))


def change_language(
    db: Connection, lifecycle: Lifecycle, actor: Actor, game_id: int, code: str
) -> StoredGame:
    """Put a chain aside, where it can be restored, and begin one in another language."""
    require_moderator(actor)
    if (chain := games.live(db, actor.channel_id)) is None or chain.id != game_id:
        raise WordplayError("That chain has ended since. Run /setup again.")
    return _begin_afresh(db, lifecycle, actor, {"language": code})
