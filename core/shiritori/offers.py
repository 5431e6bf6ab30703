"""Offering Hint and Skip to a chain that is stuck."""

from typing import NamedTuple

from core.rules.shiritori import skipping
from core.rules.shiritori.state import Context
from core.store.database import Connection
from core.store.shiritori import channels, games
from core.store.shiritori.games import StoredGame

TRIES_BEFORE_HELP = 2


class HelpOffer(NamedTuple):
    """Which of the Hint and Skip buttons go under a notice."""

    hint: bool
    skip: bool


def _help_at_hand(db: Connection, stored: StoredGame, context: Context) -> HelpOffer | None:
    """Return which of Hint and Skip would work in this game now, or None if neither would."""
    hint, skip = channels.settings(db, stored.channel_id).hints, not skipping.words_until_skip(context)
    return (
        HelpOffer(hint, skip) if (hint or skip) and context.vocabulary.dictionary.knows_obscenities else None
    )


def for_a_thin_letter(db: Connection, stored: StoredGame, context: Context) -> HelpOffer | None:
    """Return which of the Hint and Skip buttons to offer unasked, if few well-known words can come next; or else None.

    In a very long chain every letter runs low, so offers come ten words apart, except for letters like X that always
    have few. An offer is noted in the stored game.
    """
    game, last = stored.game, stored.offered_at
    if not game.rules.may_skip:
        return None
    is_soon = last is not None and game.length - last < skipping.SKIP_EVERY
    if is_soon and not skipping.is_always_thin(game, context):
        return None
    if not skipping.has_few_words_left(game, context) or not (offer := _help_at_hand(db, stored, context)):
        return None
    games.note_offer(db, stored)
    return offer


def after_failed_tries(db: Connection, stored: StoredGame, context: Context, failed: int) -> HelpOffer | None:
    """Return the Hint and Skip to offer after `failed` wrong words at the present letter, or None if it is too soon.

    It takes two, or only one where few familiar words are left.
    """
    game = stored.game
    if not game.rules.may_skip or not game.needed:
        return None
    is_due = failed >= TRIES_BEFORE_HELP or skipping.has_few_words_left(game, context)
    return _help_at_hand(db, stored, context) if is_due else None
