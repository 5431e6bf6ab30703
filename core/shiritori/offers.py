"""Offering Hint and Skip to a chain that is stuck."""

from typing import NamedTuple

from core.rules.shiritori import skipping
from core.rules.shiritori.state import Context
from core.store import channels, games
from core.store.database import Connection
from core.store.games import StoredGame


class HelpOffer(NamedTuple):
    """The help that is offered, and why."""

    hint: bool
    skip: bool
    after_lull: bool  # or else few words are left


def _offer(db: Connection, stored: StoredGame, context: Context, *, after_lull: bool) -> HelpOffer | None:
    hint, skip = channels.settings(db, stored.channel_id).hints, not skipping.words_until_skip(context)
    if not (hint or skip) or not context.vocabulary.dictionary.knows_obscenities:
        return None
    games.note_offer(db, stored)
    return HelpOffer(hint, skip and bool(stored.game.needed), after_lull)


def for_a_thin_letter(db: Connection, stored: StoredGame, context: Context) -> HelpOffer | None:
    """The offer that a new link is due. In a very long chain every letter wears thin, so those are spaced out."""
    game, last = stored.game, stored.offered_at
    if not game.rules.may_skip:
        return None
    is_soon = last is not None and game.length - last < skipping.SKIP_EVERY
    if is_soon and not skipping.is_always_thin(game, context):
        return None
    return (
        _offer(db, stored, context, after_lull=False) if skipping.has_few_words_left(game, context) else None
    )


def lull_ends_at(stored: StoredGame, context: Context) -> float | None:
    """When the link that stands now is due an offer for having waited, if it ever is."""
    if not stored.game.rules.may_skip or stored.offered_at == stored.game.length:
        return None
    return skipping.lull_ends_at(context)


def after_a_lull(db: Connection, stored: StoredGame, context: Context) -> HelpOffer | None:
    """The offer to a chain that has waited."""
    return _offer(db, stored, context, after_lull=True)
