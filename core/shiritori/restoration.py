"""Undoing an ending: bringing a chain back, and allowing the word that it ended on."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.actor import Actor, require_moderator
from core.errors import WordplayError, quoted
from core.rules.languages import played_as
from core.rules.shiritori import judging, setup
from core.rules.shiritori.options import Rules
from core.rules.shiritori.state import Attempt, GameKind, Outcome, Verdict
from core.servers.stars import day_of
from core.shiritori import credit, daily_goal, presets
from core.shiritori.deeds import ChainDeed
from core.shiritori.lifecycle import require_ended, standing_chain
from core.shiritori.referee import Referee, restart_clock
from core.shiritori.reports import Report, Said
from core.store import audit, bars
from core.store.database import Connection
from core.store.shiritori import appeals, channels, games, rankings, streaks
from core.store.shiritori.appeals import Appeal
from core.store.shiritori.games import StoredGame


class Restored(NamedTuple):
    """The result of putting an ended chain back in play."""

    report: Report
    pardoned: int | None  # whose mistake was undone
    set_aside: int  # the length of the chain that gave way
    undone_mistake: int | None  # its id, unless the rankings have been reset since


class WouldReplace(NamedTuple):
    """Nothing was restored, because a longer chain is in play and the moderator has not agreed to replace it."""

    ended: StoredGame
    live: StoredGame


class Hearing(NamedTuple):
    """The result of allowing the word that ended a game. The word is allowed even if the chain is not restored."""

    word: str
    chain: Restored | WouldReplace


def _take_back_mistake(db: Connection, stored: StoredGame, mistake: Appeal) -> int | None:
    """Remove the mistake that ended a game from its player's streak and figures.

    Returns the mistake's id, or None if it no longer counted, as after the rankings were reset.
    """
    appeals.drop(db, stored.id)
    if undone := streaks.undo_mistake(db, stored.guild_id, mistake.user_id, stored.id):
        day = day_of(db, stored.guild_id, mistake.played_at)
        rankings.adjust(db, stored.guild_id, mistake.user_id, day, mistakes=-1)
    return undone


def _rules_on_return(db: Connection, stored: StoredGame) -> Rules:
    """The rules for an ended game that is being restored: its own, unless a moderator has changed the channel's since.

    In that case they are those of the chain that followed it. If a game has been started, stopped or reset meanwhile,
    they are its own, but as relaxed or strict as the channel now is.
    """
    was_changed = stored.kind is GameKind.CHANNEL and any(
        audit.was_done_in(db, stored.guild_id, deed, {stored.channel_id}, stored.ended_at or 0)
        for deed in (ChainDeed.SET_UP, ChainDeed.CHANGED_RULES)
    )
    if not was_changed:
        return stored.game.rules
    if (chain := standing_chain(db, stored.channel_id)) and chain.run == stored.run:
        return chain.game.rules
    return presets.under_present_preset(db, stored.channel_id, stored.game.rules)


def _follow_its_language(db: Connection, restored: StoredGame, replaced: StoredGame) -> None:
    """Set a channel's default language to the `restored` chain's, if it was that of the chain that was `replaced`."""
    chosen = channels.settings(db, restored.channel_id)
    if restored.kind is GameKind.CHANNEL and chosen.defaults.get("language") == replaced.language:
        defaults = chosen.defaults | {"language": restored.language}
        channels.save_settings(db, restored.guild_id, restored.channel_id, chosen._replace(defaults=defaults))


def _bring_back(
    db: Connection, referee: Referee, actor: Actor, stored: StoredGame, replacing: int | None
) -> Restored | WouldReplace:
    """Put an ended game back in play, undo its win and its mistake, and set aside any game in its channel.

    If that game is longer, and its id is not `replacing`, nothing is changed and `WouldReplace` is returned.
    """
    live = games.live(db, stored.channel_id)
    if live and live.game.length > stored.game.length and live.id != replacing:
        return WouldReplace(stored, live)
    mistake = appeals.find(db, stored.id)
    loser, context = mistake.user_id if mistake else None, referee.context(db, stored)
    game = setup.reopened(stored.game, loser, bars.barred(db, stored.guild_id), context)
    if (rules := _rules_on_return(db, stored)) != game.rules:
        game = setup.with_rules(game, rules, context)
    if live:
        referee.close(db, live, Outcome.SET_ASIDE, actor.at)
        _follow_its_language(db, stored, live)
    credit.take_back_win(db, stored)
    undone = _take_back_mistake(db, stored, mistake) if mistake else None
    stored = restart_clock(db, games.put_in_play(db, stored._replace(game=game)), actor.at)
    daily_goal.fit_to_chains(db, referee.library, stored.guild_id, actor.at)
    # What was typed before was meant for another chain.
    channels.skip_to(db, stored.channel_id, actor.event_id)
    audit.log_action(db, actor, ChainDeed.RESTORED, stored.game.length)
    return Restored(Report(stored), loser, live.game.length if live else 0, undone)


def restore_earlier(db: Connection, referee: Referee, actor: Actor, back: int) -> Restored | WouldReplace:
    """Restore the chain that ended last in the actor's channel, or with `back` of 2 the one before, and so on.

    Only a moderator may. Returns `WouldReplace`, changing nothing, if a longer chain is in play.
    """
    require_moderator(actor)
    return _bring_back(db, referee, actor, require_ended(db, actor.channel_id, back), None)


def restore(
    db: Connection, referee: Referee, actor: Actor, game_id: int, ending: int, replacing: int | None
) -> Restored | WouldReplace:
    """Put the ended chain `game_id` back in play, for a moderator.

    `ending` is the number that it got when it ended, so that an outdated button raises WordplayError. If a longer chain
    is in play, nothing changes and `WouldReplace` is returned, unless `replacing` is that chain's id.
    """
    require_moderator(actor)
    stored = games.by_id(db, game_id)
    if stored is None or stored.channel_id != actor.channel_id:
        raise WordplayError("I no longer have that chain. /shiritori status shows the game that's on now.")
    if not stored.game.outcome or stored.ending != ending:
        raise WordplayError("That chain was already restored. If it has ended again, use /shiritori restore.")
    return _bring_back(db, referee, actor, stored, replacing)


def hear(
    db: Connection, referee: Referee, actor: Actor, game_id: int, message_id: int, replacing: int | None
) -> Hearing:
    """For a moderator, allow the word that ended the game `game_id`, and restore the chain, with that word if it fits.

    `message_id` is the word's message. A longer chain in play is replaced only if `replacing` is its id. Returns the
    word and what became of the chain. Raises WordplayError if the actor is no moderator, the word is blocked, or that
    mistake is no longer on record.
    """
    require_moderator(actor)
    stored, appeal = games.by_id(db, game_id), appeals.find(db, game_id)
    if not stored or not appeal or appeal.message_id != message_id or stored.channel_id != actor.channel_id:
        raise WordplayError(
            "That button no longer works. Use /words allow to add the word, and /shiritori restore to bring a "
            "chain back."
        )
    vocabulary, word = referee.context(db, stored).vocabulary, appeal.word
    if vocabulary.is_blocked(word):
        raise WordplayError(
            "{word} is blocked in this server. To unblock it, use /words allow. To bring the chain back "
            "without it, use /shiritori restore.",
            word=quoted(word),
        )
    if not vocabulary.lookup(word):
        (word,) = referee.words.change(db, actor, stored.game.rules.language, word, allowed=True)
    chain = _bring_back(db, referee, actor, stored, replacing)
    if isinstance(chain, Restored):
        chain = chain._replace(report=_play_again(db, referee, chain, appeal, actor.at))
    return Hearing(word, chain)


def ended_by(
    db: Connection, guild_id: int, code: str, words: Sequence[str]
) -> Iterator[tuple[StoredGame, Appeal]]:
    """Yield the chains of a server that ended because the list lacked one of `words`, each with that mistake.

    Only a channel's own chain in the language `code` counts, and only while the channel still plays one. Each channel
    gives its latest.
    """
    language = played_as(code)
    keys, seen = set(map(language.key, words)), set()
    for game_id, typed in appeals.unknown_words(db, guild_id):
        if language.key(typed) not in keys:
            continue
        stored, mistake = games.by_id(db, game_id), appeals.find(db, game_id)
        assert stored and mistake
        is_a_chain = stored.kind is GameKind.CHANNEL and stored.language == code and stored.game.length
        if is_a_chain and stored.channel_id not in seen and standing_chain(db, stored.channel_id):
            seen.add(stored.channel_id)
            yield stored, mistake


def _play_again(db: Connection, referee: Referee, chain: Restored, appeal: Appeal, now: float) -> Report:
    """Replay the word that ended a chain, now that a moderator has allowed it and restored the chain.

    `appeal` has the word and its player. If it is accepted it is stored, and otherwise the chain stays as it is, with
    no penalty. Returns the report to announce.
    """
    # Forgiven, because it may break a twist as well: then the chain returns without it.
    attempt = Attempt(appeal.user_id, appeal.word, appeal.played_at, forgiven=True)
    said, stored = Said(appeal.message_id, attempt, undone_mistake=chain.undone_mistake), chain.report.stored
    context = referee.context(db, stored, appeal.message_id)
    ruling = judging.judge(said.attempt, stored.game, context)
    if ruling.verdict is not Verdict.ACCEPTED:
        return Report(stored)
    return referee.settle(db, stored, ruling, context, now, said)
