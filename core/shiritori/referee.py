"""Judging a channel's events against its stored game."""

import logging
import secrets
from collections.abc import Sequence
from typing import cast

from cachetools import LRUCache

from core.errors import SetupError, WordplayError
from core.lexicon.lexicon import Lexicon
from core.rules.shiritori import false_links, judging, party, setup
from core.rules.shiritori.judging import link_of
from core.rules.shiritori.options import Rules
from core.rules.shiritori.state import Context, Fault, Game, GameKind, Leniency, Outcome, Ruling, Verdict
from core.servers.words import ServerWords
from core.shiritori import credit, offers, remarks, settling
from core.shiritori.conduct import StoredConduct, log_ending
from core.shiritori.reports import Report, Said
from core.store import bars
from core.store.database import Connection, all_or_nothing, is_storage_failure
from core.store.shiritori import appeals, chains, channels, games, personal_bests, rankings
from core.store.shiritori.games import StoredGame

log = logging.getLogger(__name__)

BRIEF_SECONDS = 3  # a clock that stood still for longer starts afresh, with a new prompt
RESULT_SECONDS = 10 * 60  # after this, a result that was never shown is not worth interrupting a new chain
GAMES_WITH_FALSE_LINKS = 10_000


def restart_clock(db: Connection, stored: StoredGame, now: float) -> StoredGame:
    """Save a game with a fresh deadline counted from `now`, and return it.

    A channel's standing chain has no clock, so its deadline is None, as is that of a game that is over.
    """
    return games.save(db, stored._replace(deadline=settling.deadline_for(stored.game, now)))


def prompt_again(db: Connection, before: StoredGame, now: float) -> StoredGame | None:
    """Restart a game's clock so that its player can be asked again, when their turn was never announced.

    `before` is the game as last known. Returns it as now stored, or None if it is no longer in play.
    """
    stored = games.live(db, before.channel_id)
    return restart_clock(db, stored, now) if stored and stored.id == before.id else None


def untold_result(db: Connection, game_id: int, now: float) -> Report | None:
    """Return a report by which to announce an ended game whose result has yet to be posted in its channel.

    None if there is no such result, or if it is over ten minutes old and a new chain has words. It is then marked as
    posted.
    """
    if (stored := games.by_id(db, game_id)) is None:
        return None
    live, since = games.live(db, stored.channel_id), dict(channels.untold(db)).get(game_id)
    is_too_late = since is None or (live and live.game.length and now > since + RESULT_SECONDS)
    if is_too_late or not stored.game.outcome:
        channels.note_told(db, stored.channel_id, game_id)
        return None
    return Report(stored, successor=live, mistake=appeals.find(db, game_id))


class Referee:
    """Judges a channel's words and deadlines against its stored game, and stores the results.

    It holds no game between calls. It remembers only the letters that chat has made each chain seem to need.
    """

    def __init__(self, words: ServerWords) -> None:
        self.words, self.library = words, words.library
        # By game id, and for the writer's thread alone. They only ever excuse a word, so a stale one does no harm.
        self._false_links = LRUCache[int, tuple[str, ...]](GAMES_WITH_FALSE_LINKS)

    def context(self, db: Connection, stored: StoredGame, message_id: int | None = None) -> Context:
        """Return the `Context` for ruling on a stored game: its server's words, its chain and its players' history.

        A word that is accepted in it is stored with `message_id`. Raises `SetupError` if the dictionary is missing.
        """
        vocabulary = self.words.vocabulary(db, stored.guild_id, stored.game.rules.language)
        tileset = self.library.tileset_of(vocabulary.dictionary.language)
        leniency = Leniency(cast(Lexicon, vocabulary.dictionary), StoredConduct(db, stored))
        return Context(vocabulary, chains.StoredChain(db, stored.id, message_id), tileset, leniency=leniency)

    def judge(self, db: Connection, channel_id: int, words: Sequence[Said], now: float) -> list[Report]:
        """Judge messages in order against the channel's game, store the results, and return a report of each.

        A message that was judged before is skipped. Chat, and a barred member's word, get no report.
        """
        stored, judged = games.live(db, channel_id), channels.judged(db, channel_id)
        judge = self._judge_one if len(words) == 1 else self._judge_one_of_many
        reports = []
        for said in words:
            is_new = judged.admit(said.message_id)
            if not stored or not is_new:
                continue
            if report := judge(db, stored, said, now):
                reports.append(report)
                stored = report.live
        channels.save_judged(db, channel_id, judged)
        return reports

    def _judge_one_of_many(self, db: Connection, stored: StoredGame, said: Said, now: float) -> Report | None:
        """Judge one word of a batch. If a bug raises, that word alone is undone, logged and dropped."""
        try:
            with all_or_nothing(db):
                return self._judge_one(db, stored, said, now)
        except Exception as error:
            if isinstance(error, WordplayError) or is_storage_failure(error):
                raise
            log.exception("Dropped a word in channel %d", stored.channel_id)
            return None

    def _judge_one(self, db: Connection, stored: StoredGame, said: Said, now: float) -> Report | None:
        """Judge and store one message. None if it is ignored, as chat and a barred member's words are."""
        if bars.is_barred(db, stored.guild_id, said.attempt.player):
            # Others cannot see the bar, so to them the word is one more that we have ignored.
            ignored = Ruling(Verdict.CHAT, stored.game, stored.game, None, said.attempt.typed)
            self._remember(stored, ignored, self._context_amid_chat(db, stored, said))
            return None
        return (self._judge_marked if said.mark else self._judge_afresh)(db, stored, said, now)

    def _context_amid_chat(self, db: Connection, stored: StoredGame, said: Said) -> Context:
        """Return the `Context` for a message, with the letters that recent chat may have led its player to answer."""
        context = self.context(db, stored, said.message_id)
        if said.near_moves or stored.id in self._false_links:
            context = context._replace(false_links=self._false_links.get(stored.id, ()))
            seen = false_links.after_near_moves(said.near_moves, stored.game, context)
            return context._replace(false_links=seen)
        return context

    def _remember(self, stored: StoredGame, ruling: Ruling, context: Context) -> None:
        """Update the letters that this game wrongly seems to need, after a ruling, for judging its next message."""
        if standing := false_links.after_ruling(ruling, context):
            self._false_links[stored.id] = standing
        elif context.false_links:
            self._false_links.pop(stored.id, None)

    def _judge_afresh(self, db: Connection, stored: StoredGame, said: Said, now: float) -> Report | None:
        """Rule on a message and store the result. Returns its report, with what to say or offer, or None for chat."""
        attempt, context = said.attempt, self._context_amid_chat(db, stored, said)
        is_invited = said.is_reply_to_a_bot and not stored.game.length  # as by the opening, or the hub
        answers_something_else = said.reply_to and said.reply_to != chains.latest_message(db, stored.id)
        if answers_something_else and not is_invited:
            attempt = attempt._replace(in_passing=True)
        # A word that already bears a ✅ was a move, however much it looks like chat.
        ruling = judging.judge(attempt, stored.game, context, amid_chat=said.mark is not Verdict.ACCEPTED)
        self._remember(stored, ruling, context)
        if ruling.verdict is Verdict.CHAT:
            return None
        report = self.settle(db, stored, ruling, context, now, said)
        if ruling.fault:
            return remarks.on_a_fault(db, report, context, is_late=attempt.forgiven or bool(said.mark))
        if report.stored.game.outcome or attempt.forgiven:
            return report
        if offer := offers.for_a_thin_letter(db, report.stored, context):
            return report._replace(offer=offer, stored=report.stored._replace(offered_at=ruling.game.length))
        return report

    def _judge_marked(self, db: Connection, stored: StoredGame, said: Said, now: float) -> Report | None:
        """Judge a message that already has the bot's reaction, as after a backup is restored, so as to agree with that.

        A ✅ word that does not fit the channel's chain starts a new one. Returns its report; or None for chat, and for
        a word that was refused then but is valid now.
        """
        attempt = said.attempt._replace(forgiven=said.mark is not Verdict.MISTAKE)
        _, fault = judging.assess(attempt.typed, attempt.player, stored.game, self.context(db, stored))
        if said.mark is not Verdict.ACCEPTED and not fault:
            return None
        fits_another_chain = said.mark is Verdict.ACCEPTED and fault in (Fault.WRONG_START, Fault.REPEATED)
        if fits_another_chain and stored.kind is GameKind.CHANNEL:
            # It counted, so a new chain must have begun.
            stored = self.open(db, self.close(db, stored, Outcome.RESET, attempt.at), now)
        report = self._judge_afresh(db, stored, said._replace(attempt=attempt), now)
        return report and report._replace(is_marked=True)

    def note_seen(self, db: Connection, channel_id: int, message_id: int) -> None:
        """Mark a chat message as judged, so that it is not read again when the bot looks for ones that it missed."""
        judged = channels.judged(db, channel_id)
        judged.admit(message_id)
        channels.save_judged(db, channel_id, judged)

    def settle(
        self,
        db: Connection,
        stored: StoredGame,
        ruling: Ruling,
        context: Context | None,
        now: float,
        said: Said | None = None,
    ) -> Report:
        """Store a ruling and all that follows from it: the computer's reply, totals, the clock and the game's end.

        `said` is the message that was ruled on, if there was one. Without a `context`, the computer makes no reply.
        """
        at, message_id = (said.attempt.at, said.message_id) if said else (now, None)
        vocabulary = context.vocabulary if context else None
        if ruling.verdict not in (Verdict.ACCEPTED, Verdict.MISTAKE):
            return Report(
                settling.save_refusal(db, stored, ruling), [ruling], message_id, vocabulary=vocabulary
            )
        rulings = judging.with_reply(ruling, context, at) if context else [ruling]
        report = Report(
            settling.advanced(stored, rulings, message_id, now),
            rulings,
            message_id,
            meaning=settling.meaning_of_computers_word(self.library, rulings[-1], vocabulary),
            goal=credit.count_ruling(
                db, self.library, stored, ruling, at, said.undone_mistake if said else None
            ),
            vocabulary=vocabulary,
        )
        if report.ended_by_mistake:
            report = settling.keep_fatal_mistake(db, self.library, report, at)
        if outcome := report.stored.game.outcome:
            return self._finish(db, report, outcome, at, now)
        games.save(db, report.stored)
        return report

    def _finish(self, db: Connection, report: Report, outcome: Outcome, at: float, now: float) -> Report:
        """End the game in `report` at the time `at`, log who ended it, and return the report with the game as stored.

        If it was the channel's standing chain, a new one is opened, as the report's `successor`.
        """
        stored = self._close_untold(db, report.stored, outcome, at)
        log_ending(db, stored, report.rulings[0].player, at)
        successor = self.open(db, stored, now) if stored.kind is GameKind.CHANNEL else None
        return report._replace(stored=stored, successor=successor)

    def deal(self, db: Connection, guild_id: int, rules: Rules, kind: GameKind) -> Game:
        """Return a new game of this `kind`, with a random seed, for a server's words. It is not stored yet."""
        return setup.new_game(
            rules, self.words.vocabulary(db, guild_id, rules.language), secrets.randbits(31), kind
        )

    def open(self, db: Connection, after: StoredGame, now: float) -> StoredGame:
        """Store and return a new game with the channel, rules and host of `after`, and start its clock if it has one.

        A party or word bomb opens as a lobby with the same players on full lives, except those who resigned, were
        forgotten or are barred.
        """
        game = self.deal(db, after.guild_id, after.game.rules, after.kind.before_start)
        if game.is_party:
            game = game._replace(seats=party.reseated(after.game, bars.barred(db, after.guild_id)))
        stored = games.create(db, after.channel_id, game, after.host, now)
        return restart_clock(db, stored, now)

    def close(self, db: Connection, stored: StoredGame, outcome: Outcome, at: float) -> StoredGame:
        """End a game with `outcome` at the time `at`, and return it as it is kept in the channel's history.

        Its players are credited with its length, any win and any personal best. The caller must announce the ending.
        """
        game = stored.game._replace(outcome=outcome)
        if game.length:
            game = self._as_ended(db, stored._replace(game=game))
        rankings.credit_chain(db, stored.guild_id, stored.id, game.length)
        credit.count_win(db, stored, at)
        if game.kind.is_played_alone and not game.is_lobby:
            personal_bests.note(db, game)
        channels.set_untold(db, stored.channel_id, None, None)
        return games.end(db, stored._replace(game=game), at)

    def _as_ended(self, db: Connection, stored: StoredGame) -> Game:
        """Return a game that is over with what its result needs from its words, such as a word bomb's longest."""
        try:
            vocabulary = self.words.vocabulary(db, stored.guild_id, stored.language)
        except SetupError:  # its dictionary is gone, which must not keep the game from ending
            return stored.game
        return link_of(stored.game.rules).ended(stored.game, chains.words_played(db, stored.id), vocabulary)

    def _close_untold(self, db: Connection, stored: StoredGame, outcome: Outcome, at: float) -> StoredGame:
        """End a game as `close` does, and record that its channel is owed the result, since no command will give it."""
        stored = self.close(db, stored, outcome, at)
        channels.set_untold(db, stored.channel_id, stored.id, at)
        return stored

    def relink(self, db: Connection, guild_id: int, language: str) -> list[StoredGame]:
        """After a server's words change, give another starting letter to each chain in `language` with no answer left.

        Returns the games that were changed.
        """
        moved = []
        for stored in games.live_in(db, guild_id):
            if stored.language != language:
                continue
            if game := link_of(stored.game.rules).unstuck(stored.game, self.context(db, stored)):
                moved.append(games.save(db, stored._replace(game=game)))
        return moved

    def check_clock(
        self, db: Connection, channel_id: int, due: float, now: float, lost: float
    ) -> Report | None:
        """Act on the deadline `due` of a channel's game: the player on turn loses a life, or an idle game is closed.

        Returns the report to announce, or None if that is no longer its deadline. `lost` is the seconds for which
        nobody could play there. If there were any, up to three are just added to the deadline, giving None, and after
        more the clock starts afresh.
        """
        stored = games.live(db, channel_id)
        if stored is None or stored.deadline != due:
            return None
        if lost > BRIEF_SECONDS:
            return Report(restart_clock(db, stored, now))
        if lost:
            games.save(db, stored._replace(deadline=due + lost))
            return None
        if stored.game.turn is None:
            return Report(self._close_untold(db, stored, Outcome.ABANDONED, now))
        context = self.context(db, stored)
        return self.settle(db, stored, judging.miss_turn(stored.game, Fault.TIMED_OUT, context), context, now)

    def resume(self, db: Connection, channel_id: int, floor: int, now: float) -> StoredGame | None:
        """Go back to live play in a channel, after judging the messages that the bot missed while it was away.

        Messages up to the id `floor` count as judged, and the game's clock restarts. Returns the game in play, or None.
        """
        channels.skip_to(db, channel_id, floor)
        stored = games.live(db, channel_id)
        return stored and restart_clock(db, stored, now)
