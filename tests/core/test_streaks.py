"""Streaks and records, against a recount of what was played."""

import random
from contextlib import closing
from dataclasses import dataclass
from itertools import count, groupby
from pathlib import Path

import pytest

from core.actor import Actor
from core.rules import Attempt, Verdict
from core.servers.words import ServerWords
from core.shiritori import restoration
from core.shiritori.lifecycle import Lifecycle
from core.shiritori.referee import Referee
from core.shiritori.reports import Said
from core.store import audit, schema
from core.store.database import connect
from core.store.shiritori import appeals, games, rankings

SERVER, CHANNELS, PLAYERS = 1, (10, 11), (100, 101)
MODES = ("classic", "endless")


@dataclass
class Event:
    player: int
    game_id: int
    is_word: bool
    ended_game: bool = False


class Evening:
    """Plays on a real database, and keeps its own plain list of what happened."""

    def __init__(self, db, library):
        self.db, self.english, self.referee = db, library.english, Referee(ServerWords(library))
        self.lifecycle, self.ticks = Lifecycle(self.referee), count(1)
        self.events, self.modes = [], {}  # the modes are those in which each game's words were played

    def moderator(self, channel):
        tick = next(self.ticks)
        return Actor(SERVER, channel, 1, True, 100.0 * tick, tick)

    def say(self, channel, player, word):
        now = self.moderator(channel)
        for report in self.referee.judge(
            self.db, channel, [Said(now.event_id, Attempt(player, word, now.at))], 0
        ):
            self.note(report)

    def note(self, report, index=None):
        for ruling in report.rulings:
            is_word = ruling.verdict is Verdict.ACCEPTED
            if is_word or ruling.verdict is Verdict.MISTAKE:
                event = Event(ruling.player, report.stored.id, is_word, bool(ruling.game.outcome))
                self.events.insert(len(self.events) if index is None else index, event)
            if is_word:
                self.modes.setdefault(report.stored.id, []).append(ruling.game.rules.mode)

    def restore(self, channel, back=1, with_its_word=False):
        if not (ended := games.ended(self.db, channel, back)):
            return
        asked = (self.db, self.referee, self.moderator(channel), ended.id)
        live, appeal = games.live(self.db, channel).id, appeals.find(self.db, ended.id)
        if with_its_word and appeal and appeal.word:
            restored = restoration.hear(*asked, appeal.message_id, live).chain
        else:
            restored = restoration.restore(*asked, ended.ending, live)
        undone = [at for at, each in enumerate(self.events) if each.game_id == ended.id and each.ended_game]
        if undone:
            del self.events[undone[0]]
        self.note(restored.report, *undone)

    def act(self, rng):
        channel, player = rng.choice(CHANNELS), rng.choice(PLAYERS)
        start = (games.live(self.db, channel).game.needed or "t")[0]
        match rng.choices(["word", "wrong", "unknown", "restore", "mode", "reset"], [12, 2, 2, 3, 1, 1])[0]:
            case "word":
                self.say(channel, player, rng.choice(self.english.sample(start)).text)
            case "wrong":
                self.say(channel, player, "zebra")
            case "unknown":
                self.say(channel, player, f"{start}qz{''.join(rng.sample('bcdfg', 4))}t")
            case "restore":
                self.restore(channel, rng.randint(1, 3), rng.random() < 0.7)
            case "mode":
                self.lifecycle.configure_now(
                    self.db, self.moderator(channel), {"mode": rng.choice(MODES)}, {}, False
                )
            case "reset":
                self.lifecycle.reset(self.db, self.moderator(channel))

    def recount(self, player):
        own = "".join("w" if each.is_word else " " for each in self.events if each.player == player)
        runs = [len(run) for run in own.split(" ")]
        sql = "SELECT coalesce(max(length), 0) FROM moves JOIN games ON id = game_id WHERE user_id = ?"
        return (
            own.count("w"),
            own.count(" "),
            runs[-1],
            max(runs),
            self.db.execute(sql, (player,)).fetchone()[0],
        )

    def stored(self, player):
        stats = rankings.stats(self.db, SERVER, player)
        return (
            (stats.words, stats.mistakes, stats.streak, stats.best_streak, stats.longest)
            if stats
            else (0,) * 5
        )

    def record(self, channel, mode):
        """The longest opening run of words in a mode, among the channel's games."""
        firsts = (
            next((each, len(list(run))) for each, run in groupby(modes))
            for game_id, modes in self.modes.items()
            if games.by_id(self.db, game_id).channel_id == channel
        )
        return max((length for each, length in firsts if each == mode), default=0)


@pytest.fixture
def evening(library):
    schema.migrate(Path("db"))
    with closing(connect(Path("db"))) as db:
        db.execute("BEGIN")  # one transaction, so that no step waits for the disk
        evening = Evening(db, library)
        for channel in CHANNELS:
            evening.lifecycle.start(db, evening.moderator(channel), {})
        yield evening


@pytest.mark.parametrize("seed", range(12))
def test_after_any_play_ending_and_restore_the_figures_match_a_recount(evening, seed):
    rng = random.Random(seed)
    for _ in range(200):
        evening.act(rng)
        assert [evening.stored(each) for each in PLAYERS] == [evening.recount(each) for each in PLAYERS]
        for channel in CHANNELS:
            live = games.live(evening.db, channel)
            shown = live.game.length if live.has_record else live.record
            assert shown == evening.record(channel, live.game.rules.mode)


def test_a_restore_joins_the_streaks_on_both_sides_of_the_mistake(evening):
    for word in "toast tree zebra sun night".split():
        evening.say(10, 100, word)
    evening.restore(10)
    assert evening.stored(100) == (4, 0, 4, 4, 2)


def test_undoing_a_mistake_from_before_a_reset_leaves_the_new_rankings_alone(evening):
    for word in "toast tree zebra".split():
        evening.say(10, 100, word)
    audit.log_action(evening.db, moderator := evening.moderator(10), audit.Deed.RESET_RANKINGS)
    rankings.reset_some(evening.db, moderator.guild_id)
    for word in "sun zebra cat".split():
        evening.say(10, 100, word)
    evening.restore(10, back=2)
    assert evening.stored(100)[:4] == (2, 1, 1, 1)


def test_an_endless_chain_that_turns_classic_leaves_the_classic_record_alone(evening):
    def change(mode):
        return evening.lifecycle.configure_now(evening.db, evening.moderator(10), {"mode": mode}, {}, False)

    change("endless")
    for word in "toast tree zebra egg goat zebra tiger rat".split():
        evening.say(10, 100, word)
    change("classic")
    old, new = evening.lifecycle.reset(evening.db, evening.moderator(10))
    assert (old.has_record, new.record, change("endless").record) == (False, 0, 6)
