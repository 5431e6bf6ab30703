"""Shiritori's part of /setup: the presets, and starting, changing or moving a channel's chain by them."""

from dataclasses import asdict
from enum import StrEnum, auto
from typing import Any, NamedTuple

from core.actor import Actor, require_moderator
from core.errors import WordplayError
from core.rules.shiritori import setup
from core.rules.shiritori.modes import Mode
from core.rules.shiritori.options import Rules
from core.rules.shiritori.state import Outcome
from core.shiritori import daily_goal
from core.shiritori.deeds import ChainDeed
from core.shiritori.lifecycle import Lifecycle, rules_for, standing_chain
from core.shiritori.referee import Referee
from core.store import audit
from core.store.database import Connection
from core.store.shiritori import channels, games
from core.store.shiritori.games import StoredGame


class Preset(StrEnum):
    """The choices that /setup offers for how forgiving a channel's chain is."""

    RELAXED = auto()
    CLASSIC = auto()
    STRICT = auto()


OPTIONS: dict[Preset, dict[str, Any]] = {
    Preset.RELAXED: {"mode": Mode.ENDLESS, "strict": False, "lives": 0},
    Preset.CLASSIC: {"mode": Mode.CLASSIC, "strict": False},
    Preset.STRICT: {"mode": Mode.CLASSIC, "strict": True},
}
MEMBERS_START = {"members_start": True}


class Arranged(NamedTuple):
    """The result of /setup: the channel's chain, and whether a chain that already had words now has other rules."""

    stored: StoredGame
    has_changed: bool  # a chain that has words now has other rules


def preset_of(rules: Rules) -> Preset:
    """The preset nearest to some rules: RELAXED for an endless chain, or else STRICT or CLASSIC."""
    if rules.mode is Mode.ENDLESS:
        return Preset.RELAXED
    return Preset.STRICT if rules.strict else Preset.CLASSIC


def present_rules(db: Connection, channel_id: int) -> Rules:
    """The rules of a channel's chain, or if it has none those that its settings would give a new one."""
    chain = standing_chain(db, channel_id)
    return chain.game.rules if chain else rules_for(channels.settings(db, channel_id).defaults, {})


def _switch_to(db: Connection, channel_id: int, preset: Preset, rules: Rules) -> dict[str, Any]:
    """Return the rule options that change `rules` to `preset`, one of /setup's choices of how forgiving a chain is.

    The relaxed preset has no lives. So switching to it stores the channel's number of lives, and switching away gives
    them back.
    """
    if preset is preset_of(rules) and rules.mode is OPTIONS[preset]["mode"]:
        return {"mode": rules.mode, "strict": rules.strict}
    if preset is Preset.RELAXED:
        lives = rules.lives or channels.settings(db, channel_id).defaults.get("lives", 0)
        channels.swap_lives_set_aside(db, channel_id, lives)
        return OPTIONS[preset]
    set_aside = channels.swap_lives_set_aside(db, channel_id, 0)
    has_none_for_being_relaxed = preset_of(rules) is Preset.RELAXED and not rules.lives
    return OPTIONS[preset] | ({"lives": set_aside} if set_aside and has_none_for_being_relaxed else {})


def under_present_preset(db: Connection, channel_id: int, rules: Rules) -> Rules:
    """Return `rules` changed to the preset that a channel now has, keeping their language and other options."""
    preset = preset_of(present_rules(db, channel_id))
    return rules_for(asdict(rules), _switch_to(db, channel_id, preset, rules))


def _chain_to_set_up(db: Connection, channel_id: int) -> StoredGame | None:
    """A channel's chain, if it has one. Raises if a party or a member's own game has the channel."""
    if (chain := standing_chain(db, channel_id)) is None and games.live(db, channel_id):
        raise WordplayError("Another game is being played here. Wait until it ends, or use /shiritori stop.")
    return chain


def set_up(db: Connection, referee: Referee, actor: Actor, preset: Preset, language: str) -> Arranged:
    """Give the actor's channel a chain in `language`, as forgiving as `preset` says, and let members start games there.

    A running chain keeps its words and its other optional rules. One that has words also keeps its language.
    """
    chain, lifecycle = _chain_to_set_up(db, actor.channel_id), Lifecycle(referee)
    options = _switch_to(db, actor.channel_id, preset, present_rules(db, actor.channel_id))
    with audit.as_one_action(db, actor, ChainDeed.SET_UP, preset):
        if chain and (chain.game.length or chain.language == language):
            stored = lifecycle.configure_now(
                db, actor, options | {"language": chain.language}, MEMBERS_START, False
            )
        else:
            stored = _begin_afresh(db, lifecycle, actor, options | {"language": language})
    daily_goal.fit_to_chains(db, referee.library, actor.guild_id, actor.at, hub_to_be=actor.channel_id)
    has_changed = bool(chain and chain.game.length and stored.game.rules != chain.game.rules)
    return Arranged(stored, has_changed)


def _begin_afresh(db: Connection, lifecycle: Lifecycle, actor: Actor, options: dict[str, Any]) -> StoredGame:
    """Stop a channel's game, save `options` as its defaults, and start a chain by its old rules with those on top."""
    rules = rules_for(asdict(present_rules(db, actor.channel_id)), options)
    if games.live(db, actor.channel_id):
        lifecycle.stop(db, actor)
    lifecycle.configure(db, actor, options, MEMBERS_START, False)
    return lifecycle.start(db, actor, asdict(rules))


def change_language(
    db: Connection, actor: Actor, lifecycle: Lifecycle, game_id: int, code: str
) -> StoredGame:
    """Stop the chain of this id, which can be restored later, and begin one in another language."""
    require_moderator(actor)
    if (chain := games.live(db, actor.channel_id)) is None or chain.id != game_id:
        raise WordplayError("That chain has already ended. Run /setup again.")
    return _begin_afresh(db, lifecycle, actor, {"language": code})


def move(db: Connection, referee: Referee, actor: Actor, from_channel_id: int) -> StoredGame | None:
    """Move the chain and the settings of `from_channel_id` to the actor's channel, and return the chain.

    If there is an empty chain here, it is replaced, and the moved one becomes as relaxed or strict as that was. Returns
    None if there is no chain to move. Raises WordplayError if the chain here has words, or another kind of game is in
    play.
    """
    if (chain := standing_chain(db, from_channel_id)) is None:
        return None
    if (here := _chain_to_set_up(db, actor.channel_id)) and here.game.length:
        raise WordplayError(
            "This channel already has a chain with words in it. End it with /shiritori reset, then press the "
            "button again."
        )
    for channel_id in (from_channel_id, actor.channel_id):
        channels.begin_run(db, actor.guild_id, channel_id, actor.event_id)
    channels.swap_lives_set_aside(db, actor.channel_id, channels.swap_lives_set_aside(db, from_channel_id, 0))
    rules = under_present_preset(db, actor.channel_id, chain.game.rules) if here else chain.game.rules
    game = setup.with_rules(chain.game, rules, referee.context(db, chain))
    if here:
        referee.close(db, here, Outcome.SET_ASIDE, actor.at)
    old = channels.settings(db, from_channel_id)
    defaults = old.defaults | {name: getattr(rules, name) for name in ("mode", "strict", "lives", "language")}
    channels.save_settings(
        db, actor.guild_id, actor.channel_id, old._replace(defaults=defaults, members_start=True)
    )
    moved = games.put_in_play(db, games.move(db, chain, actor.channel_id)._replace(game=game))
    daily_goal.fit_to_chains(db, referee.library, actor.guild_id, actor.at)
    return moved
