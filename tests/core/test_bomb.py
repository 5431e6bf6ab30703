"""The rules of the word bomb, with no store and no Discord."""

from dataclasses import replace
from itertools import islice
from statistics import mean

import pytest

from cogs.shiritori.text.bomb import BombWording
from core.errors import WordplayError
from core.rules import (
    Attempt,
    Context,
    Fault,
    Level,
    MemoryChain,
    Mode,
    Outcome,
    Rules,
    Verdict,
    Vocabulary,
    judge,
)
from core.rules.players import COMPUTER
from core.rules.shiritori import bomb, judging, party, prompts, setup
from core.rules.shiritori.fragments import fragments_of
from core.rules.shiritori.state import Prompt
from core.rules.vocabulary import Word
from core.rules.word_set import WordSet


class Table:
    def __init__(self, vocabulary, players=(1, 2, 3), seed=0, **options):
        self.context = Context(vocabulary, MemoryChain())
        rules = setup.checked(Rules(Mode.BOMB, **options), vocabulary)
        game = setup.new_game(rules, vocabulary, seed)
        for player in players:
            game = party.join(game, player)
        self.game = setup.begun(game, self.context)

    @property
    def letters(self):
        return self.game.prompt.letters

    @property
    def lives(self):
        return [seat.lives for seat in self.game.seats]

    def _take(self, ruling):
        self.game = ruling.game
        return ruling

    def say(self, word, letters=None, player=None):
        if letters:
            self.game = self.game._replace(prompt=Prompt(letters))
        return self._take(judge(Attempt(player or self.game.on_turn, word), self.game, self.context))

    def answer(self):
        assert self.say(next(prompts.answers(self.game, self.context)).shown).verdict is Verdict.ACCEPTED

    def wait(self):
        return self._take(judging.miss_turn(self.game, Fault.TIMED_OUT, self.context))


@pytest.fixture
def english(library):
    return Vocabulary(library.english)


@pytest.mark.parametrize(
    ("typed", "letters", "verdict", "fault"),
    [
        ("Finger", "ing", Verdict.ACCEPTED, None),
        ("thing", "ing", Verdict.REFUSED, Fault.REPEATED),
        ("sign", "ing", Verdict.REFUSED, Fault.LACKS_PROMPT),
        ("fingre", "ing", Verdict.REFUSED, Fault.UNKNOWN),
        ("qwerqwer", "ing", Verdict.REFUSED, Fault.UNKNOWN),
        ("ear", "ear", Verdict.REFUSED, Fault.IS_PROMPT),
        ("ing", "ing", Verdict.REFUSED, Fault.IS_PROMPT),
        ("no", "no", Verdict.REFUSED, Fault.IS_PROMPT),
        ("Norway", "no", Verdict.REFUSED, Fault.NAME),
        ("lol", "ing", Verdict.CHAT, Fault.UNKNOWN),
        ("nice", "ic", Verdict.ACCEPTED, None),
    ],
)
def test_a_word_is_listed_unused_and_holds_the_letters(english, typed, letters, verdict, fault):
    table = Table(english)
    table.say("thing", "ing")
    ruling = table.say(typed, letters)
    assert (ruling.verdict, ruling.fault, table.lives) == (verdict, fault, [3, 3, 3])
    assert table.game.on_turn == (3 if verdict is Verdict.ACCEPTED else 2)


def test_others_words_are_chat(english):
    assert Table(english).say("finger", "ing", player=2).verdict is Verdict.CHAT


def test_a_prompt_that_blows_up_passes_once_and_is_then_given_away(english):
    table = Table(english)
    letters = table.letters
    assert (table.wait().example, table.letters, table.game.on_turn) == (None, letters, 2)
    example = table.wait().example
    assert letters in example.key and english.dictionary.is_familiar(example)
    assert (table.letters != letters, table.lives) == (True, [2, 2, 3])
    assert table.wait().example is None


def test_the_words_that_are_given_away_begin_in_many_ways(english):
    assert len({Table(english, players=[1], seed=seed).wait().example.key[0] for seed in range(40)}) > 10


def test_alone_each_prompt_is_given_away_and_nobody_wins(english):
    table = Table(english, players=[1])
    assert all(table.wait().example for _ in range(3))
    assert (table.game.outcome, table.game.winner) == (Outcome.SOLO_OVER, None)


@pytest.mark.parametrize("twists", [{}, {"rising": True}, {"banned_letter": "e"}, {"required_letter": "u"}])
def test_every_prompt_of_a_long_game_has_ten_unused_familiar_answers(english, twists):
    table, familiar = Table(english, **twists), list(english.dictionary.familiar_keys(""))
    for _ in range(120):
        holding = (Word(key, key, key) for key in familiar if table.letters in key)
        valid = (word for word in holding if not judging.assess(word.key, 0, table.game, table.context)[1])
        assert len(list(islice(valid, 10))) == 10, table.letters
        table.answer()


@pytest.mark.parametrize("seed", range(3))
def test_prompts_start_easy_harden_and_do_not_come_again(english, seed):
    table, asked = Table(english, seed=seed), []
    for _ in range(40):
        asked.append(table.letters)
        table.answer()
    counts = [fragments_of(english.dictionary).counts[each] for each in asked]
    assert min(counts[:8]) >= 500 > max(counts[8:24]) and min(counts[8:24]) >= 100 > max(counts[24:])
    assert min(counts) >= 30 and len(set(asked)) == 40


def test_in_a_crowd_everyones_first_prompt_is_easy(english):
    table = Table(english, players=range(1, 31))
    for _ in range(30):
        assert fragments_of(english.dictionary).counts[table.letters] >= 500
        table.answer()


PANGRAM = "blacksmith overweight dupery fan"


def test_the_alphabet_wins_back_a_life(english):
    table = Table(english, players=[1])
    table.wait()
    lives = [table.say(word, word[:2]).game.seats[0].lives for word in PANGRAM.split()]
    assert (lives, len(table.game.seats[0].letters_to_use)) == ([2, 2, 2, 3], 22)


def with_the_alphabet_done(vocabulary, **options):
    table = Table(vocabulary, players=[1], **options)
    for word in PANGRAM.split():
        table.say(word, word[:2])
    return table


@pytest.mark.parametrize(
    ("options", "hearts"),
    [({}, [3, 2, 1, 0]), ({"lives": 1}, [3, 3, 2, 1, 0]), ({"party_lives": 1}, [0])],
    ids=["usual", "a shared life goes first", "one life each gives no spare"],
)
def test_an_alphabet_that_is_finished_with_no_life_lost_is_one_spare_life(english, options, hearts):
    table = with_the_alphabet_done(english, **options)
    assert [table.wait().game.seats[0].lives for _ in hearts] == hearts


def test_a_spare_life_saves_a_player_with_one_heart_and_the_bot_says_so(english):
    table = with_the_alphabet_done(english)
    table.game = party.with_seat(table.game, 0, table.game.seats[0]._replace(lives=1))
    saved = table.wait()
    assert (table.lives, table.game.outcome, len(table.game.seats[0].letters_to_use)) == ([1], None, 22)
    said = [next(BombWording().ruling_lines(each, None, False)) for each in (saved, table.wait())]
    assert said == ["💥 Boom! The spare life saves <@1>.", "💥 Boom! <@1> is out."]


def test_a_servers_own_words_count_and_its_blocked_ones_are_never_said(english):
    first = Table(english, players=[1])
    letters, example = first.letters, first.wait().example.text
    own = Word(*[f"zz{letters}zz"] * 3)
    table = Table(replace(english, blocked=frozenset([example]), allowed={own.key: own}), players=[1])
    assert table.say(example).fault is Fault.BLOCKED
    assert table.wait().example.text != example
    assert table.say(own.key, letters).verdict is Verdict.ACCEPTED
    assert Table(replace(english, blocked=frozenset([letters]))).letters != letters


def test_an_obscene_word_counts_but_is_not_repeated_as_the_longest(english):
    table = Table(english, players=[1])
    assert [table.say(word, "it").verdict for word in ("kite", "bullshitting")] == [Verdict.ACCEPTED] * 2
    ended = bomb.BombLink().ended(table.game, [(1, "kite"), (1, "bullshitting")], english)
    assert ended.seats[0].longest_word == "kite"


def test_a_prompt_that_has_just_been_blocked_does_not_pass_on(english):
    table = Table(english)
    blocked = table.letters
    table.context = table.context._replace(vocabulary=replace(english, blocked=frozenset([blocked])))
    assert table.wait().game.prompt.letters != blocked


def test_a_small_list_ends_as_a_win_when_no_fair_prompt_is_left():
    table = Table(Vocabulary(WordSet(f"{first}at" for first in "bcefhmoprstv")))
    for _ in range(3):
        table.answer()
    assert (table.game.outcome, table.game.winner) == (Outcome.EXHAUSTED, 3)


def test_the_computer_wins_if_the_last_word_is_its_own():
    table = Table(Vocabulary(WordSet(f"{first}at" for first in "bcefhmoprst")), players=[1, COMPUTER])
    for _ in range(2):
        table.answer()
    assert (table.game.outcome, table.game.winner) == (Outcome.EXHAUSTED, COMPUTER)


def test_without_a_list_of_obscene_words_no_word_is_given_away():
    assert (
        Table(Vocabulary(WordSet(f"{first}at" for first in "bcefhmoprstv")), players=[1]).wait().example
        is None
    )


@pytest.mark.parametrize(
    ("words", "code", "cause"),
    [
        ("ねこ こま", "ja", "needs an alphabet"),
        ("사과 과일", "ko", "needs an alphabet"),
        ("一心一意 意气风发", "zh", "needs an alphabet"),
        ("cat tar", "en", "too short for a word bomb"),
    ],
)
def test_a_dictionary_that_cannot_be_played_says_why(words, code, cause):
    with pytest.raises(WordplayError, match=cause):
        setup.checked(Rules(Mode.BOMB, code), Vocabulary(WordSet(words.split(), code)))


@pytest.mark.parametrize("twist", [{"link": 2}, {"first_letter": "a"}])
def test_a_twist_of_the_chains_link_is_refused(english, twist):
    with pytest.raises(WordplayError, match="isn't a chain"):
        Table(english, **twist)


def test_each_level_misses_less_and_all_miss_more_on_rare_letters(english):
    table, bands = Table(english, opponent=Level.EASY), fragments_of(english.dictionary).bands
    game = table.game._replace(turn=3)
    assert game.on_turn == COMPUTER

    def misses(level, band):
        games = (game._replace(prompt=Prompt(letters)) for letters in band[:160])
        return mean(
            judging.link_of(each.rules).computer_word(level, each, table.context) is None for each in games
        )

    easy, hard = ([misses(level, band) for level in Level] for band in (bands[0], bands[4]))
    assert easy == sorted(easy, reverse=True) and hard == sorted(hard, reverse=True)
    assert all(0 < common < rare < 0.8 for common, rare in zip(easy, hard, strict=True))
