"""Judging a channel's events against its stored game."""

import secrets
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core.games.server_words import ServerWords
from core.lexicon.library import Library
from core.lexicon.suggest import near_spellings
from core.rules import opponent, party, setup, shiritori
from core.rules.options import Mode, Rules
from core.rules.state import COMPUTER, Attempt, Fault, Game, Outcome, Ruling, Table, Verdict
from core.rules.supply import can_go_on
from core.rules.words import Word
from core.store import chains, channels, games, players, rankings, servers
from core.store.database import Connection
from core.store.games import Match

IDLE_SECONDS = 15 * 60  # a lobby, or a member's own game, frees the channel after this long
LATE_SECONDS = 20  # a deadline that we notice this late passed while we were not watching


class Said(NamedTuple):
    """A message in a game channel that may be a move."""

    message_id: int
    attempt: Attempt
    reply_to: int | None = None  # left out for a reply to our latest notice
    mark: Verdict | None = None  # the verdict that it already bears, as it may after a backup is restored


class Report(NamedTuple):
    """What one event did: the rulings on it, and their game afterwards."""

    match: Match
    rulings: Sequence[Ruling] = ()
    message_id: int | None = None
    successor: Match | None = None  # the game that opened when this one ended
    suggestions: Sequence[Word] = ()
    meaning: str = ""  # of the computer's word
    coaches: bool = False  # it is a stranger's first mistake in this chain
    is_marked: bool = False  # its message bears a verdict already

    @property
    def live(self) -> Match | None:
        """The game now in play in the channel."""
        return self.successor if self.match.game.outcome else self.match

    @property
    def ended_by_mistake(self) -> bool:
        """True if a player's mistake or timeout has just ended the game."""
        first = self.rulings[0] if self.rulings else None
        return bool(first and first.game.outcome and first.fault not in (None, Fault.LEFT))

    @property
    def can_appeal(self) -> bool:
        """True if the game ended on a word that is not in the list."""
        return self.ended_by_mistake and self.rulings[0].fault is Fault.UNKNOWN


def _deadline_for(match: Match, now: float) -> float | None:
    """When a game that moves now will next need attention."""
    if match.game.outcome or match.repeats:
        return None
    return now + (IDLE_SECONDS if match.game.turn is None else party.turn_seconds(match.game))


def restart_clock(db: Connection, match: Match, now: float) -> Match:
    """Store a game, with its full time to run."""
    return games.save(db, match._replace(deadline=_deadline_for(match, now)))


class Referee:
    """Holds no game: only the dictionaries to judge by."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self.words = ServerWords(library)

    def table(self, db: Connection, match: Match, message_id: int | None = None) -> Table:
        """What the rules consult for a stored game."""
        vocabulary = self.words.vocabulary(db, match.guild_id, match.game.rules.language)
        tileset = self.library.tileset_of(vocabulary.dictionary.language)
        return Table(vocabulary, chains.StoredChain(db, match.id, message_id), tileset)

    def judge(self, db: Connection, channel_id: int, words: Iterable[Said], now: float) -> list[Report]:
        """Judge words in order, each at most once. Chat, and a barred member's word, get no report."""
        match, judged = games.live(db, channel_id), channels.judged(db, channel_id)
        reports = []
        for said in words:
            is_new = judged.admit(said.message_id)
            if not match or not is_new or servers.is_barred(db, match.guild_id, said.attempt.player):
                continue
            judge = self._judge_marked if said.mark else self._judge_one
            if report := judge(db, match, said, now):
                reports.append(report)
                match = report.live
        channels.save_judged(db, channel_id, judged)
        return reports

    def _judge_one(self, db: Connection, match: Match, said: Said, now: float) -> Report | None:
        attempt, table = said.attempt, self.table(db, match, said.message_id)
        if said.reply_to and said.reply_to != chains.latest_message(db, match.id):
            attempt = attempt._replace(in_passing=True)
        ruling = shiritori.judge(attempt, match.game, table)
        return None if ruling.verdict is Verdict.CHAT else self.settle(db, match, ruling, table, now, said)

    def _judge_marked(self, db: Connection, match: Match, said: Said, now: float) -> Report | None:
        """Replay a word whose verdict the channel has seen and the database has lost, keeping that verdict."""
        attempt = said.attempt._replace(forgiven=said.mark is not Verdict.MISTAKE)
        _, fault = shiritori.assess(attempt.typed, attempt.player, match.game, self.table(db, match))
        if said.mark is not Verdict.ACCEPTED and not fault:
            return None
        if said.mark is Verdict.ACCEPTED and fault in (Fault.WRONG_START, Fault.REPEATED) and match.repeats:
            # It counted, so a new chain must have begun.
            match = self.open(db, self.close(db, match, Outcome.RESET, attempt.at), now)
        report = self._judge_one(db, match, said._replace(attempt=attempt), now)
        return report and report._replace(is_marked=True)

    def note_seen(self, db: Connection, channel_id: int, message_id: int) -> None:
        """Count a chat message as judged, so that a catch-up need not read back past it."""
        judged = channels.judged(db, channel_id)
        judged.admit(message_id)
        channels.save_judged(db, channel_id, judged)

    def settle(
        self,
        db: Connection,
        match: Match,
        ruling: Ruling,
        table: Table | None,
        now: float,
        said: Said | None = None,
    ) -> Report:
        """Store a ruling and all that follows from it: the computer's reply, totals, the clock, the end.

        Without a `table`, the computer makes no reply.
        """
        at, message_id = (said.attempt.at, said.message_id) if said else (now, None)
        if ruling.verdict in (Verdict.REFUSED, Verdict.TOO_SLOW):
            coaches = ruling.by_stranger and players.coach(db, match.id, ruling.player or 0)
            return Report(match, [ruling], message_id, coaches=coaches)
        report = Report(match, opponent.with_reply(ruling, table, at) if table else [ruling], message_id)
        if report.ended_by_mistake:
            self._keep_fatal_mistake(db, match, ruling, message_id, at)
        if report.can_appeal and table:
            lexicon = self.library.lexicon(match.game.rules.language)
            report = report._replace(suggestions=near_spellings(ruling.typed, lexicon, table.vocabulary))
        for each in report.rulings:
            self._count(db, match.guild_id, each, at)
            match = match._replace(game=each.game, points=match.points + each.points)
            if each.verdict is Verdict.ACCEPTED:
                match = match._replace(watched_message=None if each.player == COMPUTER else message_id)
            if each.player == COMPUTER and each.word and table:
                meaning = self.library.short_meaning(each.word, table.vocabulary.dictionary.language)
                report = report._replace(meaning=meaning)
        # Someone who resigns out of turn does not restart the clock of the player who is thinking.
        if ruling.fault is not Fault.LEFT or match.game.outcome or ruling.before.turn != ruling.game.turn:
            match = match._replace(deadline=_deadline_for(match, now))
        if not match.game.outcome:
            return report._replace(match=games.save(db, match))
        match = self.close(db, match, match.game.outcome, at)
        successor = self.open(db, match, now) if match.repeats else None
        return report._replace(match=match, successor=successor)

    def _count(self, db: Connection, guild_id: int, ruling: Ruling, at: float) -> None:
        if not ruling.player or ruling.fault is Fault.LEFT:
            return
        if ruling.verdict is Verdict.ACCEPTED:
            game = ruling.game
            rankings.count_word(db, guild_id, ruling.player, at, game.last_word, ruling.points, game.length)
        else:
            rankings.adjust(db, guild_id, ruling.player, at, mistakes=1)

    def _keep_fatal_mistake(
        self, db: Connection, match: Match, ruling: Ruling, message_id: int | None, at: float
    ) -> None:
        assert ruling.player is not None
        stats = rankings.stats(db, match.guild_id, ruling.player)
        word = ruling.typed if ruling.fault is Fault.UNKNOWN else ""
        appeal = servers.Appeal(word, ruling.player, message_id or 0, stats.streak if stats else 0, at)
        servers.save_appeal(db, match.id, appeal)

    def deal(self, db: Connection, guild_id: int, rules: Rules) -> Game:
        """A new game, not yet stored."""
        return setup.new_game(
            rules, self.words.vocabulary(db, guild_id, rules.language), secrets.randbits(31)
        )

    def open(self, db: Connection, after: Match, now: float) -> Match:
        """Open the game that follows another in its channel."""
        game = self.deal(db, after.guild_id, after.game.rules)
        if game.rules.mode is Mode.PARTY:
            game = game._replace(seats=party.reseated(after.game, servers.barred(db, after.guild_id)))
        match = games.create(db, after.channel_id, game, after.host, after.repeats, now)
        return restart_clock(db, match, now)

    def close(self, db: Connection, match: Match, outcome: Outcome, at: float) -> Match:
        """End a game, keeping it as history."""
        game = match.game._replace(outcome=outcome)
        rankings.credit_chain(db, match.guild_id, match.id, game.length)
        if game.winner:
            rankings.adjust(db, match.guild_id, game.winner, at, wins=1)
        return games.end(db, match._replace(game=game), at)

    def relink(self, db: Connection, guild_id: int, language: str) -> list[Match]:
        """Work out each game's next letter again, after a server's words have changed. Returns those that moved."""
        moved = []
        for match in games.live_in(db, guild_id):
            if match.game.rules.language != language or can_go_on(match.game, table := self.table(db, match)):
                continue
            if game := shiritori.relinked(match.game, table):
                moved.append(games.save(db, match._replace(game=game)))
        return moved

    def check_clock(self, db: Connection, channel_id: int, now: float, excused: bool) -> Report | None:
        """Act on a deadline. If the bot was away or slow, `excused`, the clock starts again instead."""
        match = games.live(db, channel_id)
        if match is None or match.deadline is None:
            return None
        if now < match.deadline:
            return None
        if excused or now > match.deadline + LATE_SECONDS:
            return Report(restart_clock(db, match, now))
        if match.game.turn is None:
            return Report(self.close(db, match, Outcome.ABANDONED, now))
        return self.settle(
            db, match, shiritori.miss_turn(match.game, Fault.TIMED_OUT), self.table(db, match), now
        )

    def resume(self, db: Connection, channel_id: int, floor: int, now: float) -> Match | None:
        """Finish a catch-up that has read as far as `floor`: a clock that ran meanwhile starts again."""
        channels.skip_to(db, channel_id, floor)
        match = games.live(db, channel_id)
        return match and restart_clock(db, match, now)

    def note_tampering(
        self, db: Connection, channel_id: int, message_ids: frozenset[int], now_reads: str | None
    ) -> Match | None:
        """The game, if its latest word was just deleted or changed and the channel has not been told."""
        match = games.live(db, channel_id)
        if match is None or match.watched_message not in message_ids:
            return None
        readings = self.table(db, match).vocabulary.readings(now_reads) if now_reads else ()
        if any(word.shown == match.game.last_word for word in readings):
            return None
        return games.save(db, match._replace(watched_message=None))
