"""Judging a channel's events against its stored game."""

import secrets
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from core.games.server_words import ServerWords
from core.lexicon.library import Library
from core.lexicon.suggest import near_spellings
from core.rules import opponent, party, setup, shiritori
from core.rules.options import Mode, Rules
from core.rules.state import COMPUTER, Attempt, Fault, Game, Outcome, Ruling, Table, Verdict
from core.rules.words import Word
from core.store import chains, channels, games, rankings, servers
from core.store.database import Connection
from core.store.games import Match

IDLE_SECONDS = 15 * 60  # a lobby, or a member's own game, frees the channel after this long
LATE_SECONDS = 20  # a deadline that we notice this late passed while we were not watching
NOTES_KEPT = 256  # games


class Said(NamedTuple):
    """A lone word in a game channel."""

    message_id: int
    attempt: Attempt


class Report(NamedTuple):
    """What one event did: the rulings on it, and their game afterwards."""

    match: Match
    rulings: Sequence[Ruling] = ()
    message_id: int | None = None
    successor: Match | None = None  # the game that opened when this one ended
    suggestions: Sequence[Word] = ()
    meaning: str = ""  # of the computer's word

    @property
    def live(self) -> Match | None:
        """The game now in play in the channel."""
        return self.successor if self.match.game.outcome else self.match

    @property
    def can_appeal(self) -> bool:
        """True if the game ended on a word that is not in the list."""
        return bool(self.rulings and self.rulings[0].game.outcome and self.rulings[0].fault is Fault.UNKNOWN)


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
        self._used_up: Callable[[int], set[Hashable]] = lru_cache(NOTES_KEPT)(lambda game_id: set())

    def table(self, db: Connection, match: Match, message_id: int | None = None) -> Table:
        """What the rules consult for a stored game."""
        vocabulary = self.words.vocabulary(db, match.guild_id, match.game.rules.language)
        tileset = self.library.tileset_of(vocabulary.dictionary.language)
        return Table(
            vocabulary, chains.StoredChain(db, match.id, self._used_up(match.id), message_id), tileset
        )

    def judge(self, db: Connection, channel_id: int, words: Iterable[Said], now: float) -> list[Report]:
        """Judge words in order, each at most once. Chat, and a barred member's word, get no report."""
        match, judged = games.live(db, channel_id), channels.judged(db, channel_id)
        reports = []
        for message_id, attempt in words:
            if (
                match
                and judged.admit(message_id)
                and not servers.is_barred(db, match.guild_id, attempt.player)
            ):
                table = self.table(db, match, message_id)
                ruling = shiritori.judge(attempt, match.game, table)
                if ruling.verdict is not Verdict.CHAT:
                    reports.append(self.settle(db, match, ruling, table, now, Said(message_id, attempt)))
                    match = reports[-1].live
        channels.save_judged(db, channel_id, judged)
        return reports

    def settle(
        self, db: Connection, match: Match, ruling: Ruling, table: Table, now: float, said: Said | None = None
    ) -> Report:
        """Store a ruling and all that follows from it: the computer's reply, totals, the clock, the end."""
        at, message_id = (said.attempt.at, said.message_id) if said else (now, None)
        if ruling.verdict in (Verdict.REFUSED, Verdict.TOO_SLOW):
            return Report(match, [ruling], message_id)
        report = Report(match, opponent.with_reply(ruling, table, at), message_id)
        if report.can_appeal and said:
            report = report._replace(suggestions=self._open_appeal(db, match, said, table))
        for each in report.rulings:
            self._count(db, match.guild_id, each, at)
            match = match._replace(game=each.game, points=match.points + each.points)
            if each.verdict is Verdict.ACCEPTED:
                match = match._replace(watched_message=None if each.player == COMPUTER else message_id)
            if each.player == COMPUTER and each.word:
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

    def _open_appeal(self, db: Connection, match: Match, said: Said, table: Table) -> list[Word]:
        player, typed, at, _ = said.attempt
        stats = rankings.stats(db, match.guild_id, player)
        appeal = servers.Appeal(typed, player, said.message_id, stats.streak if stats else 0, at)
        servers.save_appeal(db, match.id, appeal)
        return near_spellings(typed, self.library.lexicon(match.game.rules.language), table.vocabulary)

    def deal(self, db: Connection, guild_id: int, rules: Rules) -> Game:
        """A new game, not yet stored."""
        return setup.new_game(
            rules, self.words.vocabulary(db, guild_id, rules.language), secrets.randbits(31)
        )

    def open(self, db: Connection, after: Match, now: float) -> Match:
        """Open the game that follows another in its channel."""
        game = self.deal(db, after.guild_id, after.game.rules)
        if game.rules.mode is Mode.PARTY:
            game = game._replace(seats=party.reseated(after.game))
        match = games.create(db, after.channel_id, game, after.host, after.repeats, now)
        return restart_clock(db, match, now)

    def close(self, db: Connection, match: Match, outcome: Outcome, at: float) -> Match:
        """End a game, keeping it as history."""
        game = match.game._replace(outcome=outcome)
        channels.set_live(db, match.channel_id, None)
        rankings.credit_chain(db, match.guild_id, match.id, game.length)
        if game.winner:
            rankings.adjust(db, match.guild_id, game.winner, at, wins=1)
        return games.save(db, match._replace(game=game, deadline=None, watched_message=None))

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
        readings = self.table(db, match).vocabulary.lookup(now_reads) if now_reads else ()
        if any(word.shown == match.game.last_word for word in readings):
            return None
        return games.save(db, match._replace(watched_message=None))
