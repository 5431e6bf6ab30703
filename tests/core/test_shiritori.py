"""The rules of Shiritori, with no store and no Discord."""

from collections import Counter
from dataclasses import fields
from itertools import pairwise
from types import SimpleNamespace

import marisa_trie
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import WordplayError
from core.lexicon import talk
from core.lexicon.lexicon import Lexicon, name_record
from core.lexicon.library import Library
from core.lexicon.patterns import read_entries
from core.lexicon.suggest import near_spellings
from core.rules import Attempt, Game, Level, Mode, Outcome, Rules, Verdict, judge
from core.rules.languages import ENGLISH, LANGUAGES
from core.rules.shiritori import availability, goals, judging, opponent, party, setup
from core.rules.shiritori.chat import spoken_word
from core.rules.shiritori.state import Context, Fault, Leniency, MemoryChain
from core.rules.shiritori.twists import Twist
from core.rules.typed import lone_word
from core.rules.vocabulary import Shape, Tier, Vocabulary
from core.rules.word_set import WordSet
from harness.duel import duel
from tests.support import outside

tiny_words = st.text("abc", min_size=2, max_size=4)
any_rules = st.builds(
    Rules,
    mode=st.sampled_from([Mode.CLASSIC, Mode.ENDLESS]),
    lives=st.integers(0, 5),
    take_turns=st.booleans(),
    min_length=st.sampled_from([0, 3]),
    link=st.integers(1, 2),
    banned_letter=st.sampled_from(["", "c"]),
    reuse_after=st.sampled_from([0, 0, 2]),
)


def context_of(words):
    return Context(Vocabulary(Lexicon(marisa_trie.Trie(words), ENGLISH, "test")), MemoryChain(), None)


@pytest.mark.parametrize(
    "message", ["Egg", "egg!", "**egg**", " egg. ", "egg 🥚", "_egg_", "`egg`", "egg <:egg:123>"]
)
def test_one_word_is_found_in_its_trimmings(message):
    assert lone_word(message).lower() == "egg"


@pytest.mark.parametrize(
    "message", ["nice one", ".", "😂", "https://a.b", "<@123>", "", "!rank", "b4", "x" * 65]
)
def test_anything_else_is_chat(message):
    assert lone_word(message) is None


@pytest.mark.parametrize(
    ("before", "typed", "verdict"),
    [
        ("pearl", "lol", Verdict.CHAT),
        ("apple", "xD", Verdict.CHAT),
        ("apple", "ok", Verdict.CHAT),
        ("zoo", "ok", Verdict.ACCEPTED),
        ("apple", "hahaha", Verdict.CHAT),
        ("apple", "zzxq", Verdict.CHAT),
        ("apple", "ezzxq", Verdict.MISTAKE),
        ("apple", "nice", Verdict.CHAT),
        ("lemon", "nice", Verdict.ACCEPTED),
        ("apple", "thaaanks", Verdict.CHAT),
        ("pearl", "lmaoo", Verdict.CHAT),
        ("fish", "hiii", Verdict.CHAT),
        ("apple", "mango", Verdict.MISTAKE),
        ("egg", "ear", Verdict.MISTAKE),
        ("apple", "meet", Verdict.MISTAKE),
        ("apple", "wheel", Verdict.MISTAKE),
        ("lemon", "Norway", Verdict.REFUSED),
        ("lemon", "nasa", Verdict.REFUSED),
        ("apple", "Norway", Verdict.CHAT),
    ],
)
def test_chat_or_move(library, before, typed, verdict):
    context = Context(Vocabulary(library.english), MemoryChain(), None)
    game = judge(Attempt(1, before), Game(Rules(), lives=1), context).game
    assert judge(Attempt(1, typed, 10), game, context).verdict is verdict


@given(st.sets(tiny_words, min_size=1, max_size=25), any_rules, st.data())
def test_a_game_is_never_stuck_and_ends_as_a_win_only_when_no_word_is_left(words, rules, data):
    context, game = context_of(words), Game(rules, lives=rules.starting_lives)
    for turn in range(40):
        ruling = judge(
            Attempt(turn % 2 + 1, data.draw(st.sampled_from(sorted(words))), turn * 10), game, context
        )
        assert ruling.game.length == game.length + (ruling.verdict is Verdict.ACCEPTED)
        game = ruling.game
        left = [word for word in words if not judging.assess(word, 3, game, context)[1]]
        if game.length and game.outcome is not Outcome.MISTAKE:
            assert bool(left) == (game.outcome is None)
        if game.outcome:
            break


@given(st.sets(tiny_words, min_size=1), st.lists(st.tuples(st.integers(1, 3), tiny_words, st.floats(0, 5))))
def test_whatever_is_typed_the_chain_obeys_the_three_rules(words, attempts):
    context, game, at, chain = context_of(words), Game(Rules(), lives=99), 0, []
    for player, typed, pause in attempts:
        ruling = judge(Attempt(player, typed, at := at + pause), game, context)
        if ruling.verdict is Verdict.ACCEPTED:
            chain.append(typed)
        elif ruling.verdict is not Verdict.MISTAKE:
            assert ruling.game == game
        if (game := ruling.game).outcome:
            break
    assert set(chain) <= words
    assert len(set(chain)) == len(chain)
    assert all(first[-1] == second[0] for first, second in pairwise(chain))


def test_a_long_chain_played_in_dictionary_order_is_not_reread_for_each_move():
    context = context_of([f"s{a}{b}{c}s" for a in "abcdefghij" for b in "abcdefghij" for c in "abcdefghij"])
    asked, position_of = [], context.chain.position_of
    context.chain.position_of = lambda text: asked.append(text) or position_of(text)
    game = Game(Rules(), lives=1)
    for word in list(context.vocabulary.dictionary.starting("s")):
        game = judge(Attempt(1, word.text), game, context).game
    assert game.outcome is Outcome.EXHAUSTED
    assert len(asked) < 5 * game.length


@given(st.integers(2, 50), st.lists(st.booleans(), max_size=200))
def test_a_party_always_has_a_living_player_on_turn_until_one_is_left(size, leaves):
    game = Game(Rules(Mode.PARTY))
    for player in range(1, size + 1):
        game = party.join(game, player)
    game = party.begin(game)
    for leaving in leaves:
        assert party.is_in(game, game.on_turn)
        game = party.leave(game, game.on_turn) if leaving else judging.penalise(game)
        if game.outcome:
            assert [seat.player for seat in game.seats if seat.lives] == [game.winner]
            break


def test_a_party_holds_fifty_and_its_clock_tightens():
    game = Game(Rules(Mode.PARTY))
    for player in range(1, 51):
        game = party.join(game, player)
    with pytest.raises(WordplayError, match="full"):
        party.join(game, 51)
    assert [party.turn_seconds(game._replace(length=length)) for length in (0, 9, 500)] == [20, 17, 8]


def test_a_random_first_letter_varies_and_can_be_played(library):
    vocabulary, rules = Vocabulary(library.english), Rules(first_letter="random", banned_letter="e")
    openings = {setup.new_game(rules, vocabulary, seed).needed for seed in range(26)}
    assert len(openings) > 20
    assert ("e",) not in openings


@pytest.mark.parametrize("levels", list(pairwise(Level)))
def test_each_level_beats_the_one_below(library, levels):
    assert sum(duel(levels, seed, library.english)[0] for seed in range(40)) >= 0.7 * 40


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])
def test_the_bot_plays_mostly_base_forms_with_varied_endings(library, level):
    context = Context(Vocabulary(library.english), MemoryChain())
    games = (Game(Rules(), seed, length=1, needed=("estrndagl"[seed % 9],)) for seed in range(200))
    words = [judging.link_of(game.rules).computer_word(level, game, context).key for game in games]
    endings = Counter(word[-1] for word in words)
    assert sum(word.endswith(("ies", "ed", "ing", "est")) for word in words) < 10
    assert endings["s"] < 20 and endings["s"] + endings["t"] < 60 and len(endings) > 14


@pytest.mark.parametrize("word", "eighths puniest weest running stopped cities happily baked".split())
def test_an_inflected_form_is_told_from_its_base(library, word):
    forms = [library.english.lookup(each)[0] for each in (word, "table")]
    assert [opponent.is_inflected(each, library.english) for each in forms] == [True, False]


def test_the_long_word_goal_is_about_as_easy_in_japanese_as_in_english(settings, add_language):
    add_language("ja")
    for lexicon in map(Library(settings).lexicon, ("en", "ja")):
        length, familiar = goals.reach_of(lexicon, Shape()).long_word, lexicon.familiar("", Tier.COMMON)
        assert 0.25 < sum(len(word.key) >= length for word in familiar) / len(familiar) < 0.45


def test_the_bot_never_volunteers_an_obscene_or_blocked_word(library):
    context = context_of(["shit", "shits", "sun"])
    context = context._replace(
        vocabulary=Vocabulary(context.vocabulary.dictionary, blocked=frozenset(["sun"]))
    )
    game = Game(Rules(), length=1, needed=("s",))
    assert judging.link_of(game.rules).computer_word(Level.HARD, game, context) is None
    assert list(judging.link_of(game.rules).hint_words(game, context)) == []
    assert near_spellings("fcuk", library.english, Vocabulary(library.english)) == []
    assert judge(Attempt(1, "shit"), game, context).verdict is Verdict.ACCEPTED


@pytest.mark.parametrize("mode", [Mode.CLASSIC, Mode.ENDLESS])
@pytest.mark.parametrize("amid_chat", [True, False])
@pytest.mark.parametrize("opening", ["box", "tut"])  # only tut itself could follow tut
def test_an_opening_that_nothing_can_follow_is_refused_at_no_cost(mode, amid_chat, opening):
    context, game = context_of(["box", "cab", "tut"]), Game(Rules(mode=mode))
    ruling = judge(Attempt(1, opening), game, context, amid_chat=amid_chat)
    assert (ruling.verdict, ruling.fault, ruling.game) == (Verdict.REFUSED, Fault.DEAD_END, game)


def test_the_same_word_may_win_later_and_the_bot_never_opens_with_it():
    context, game = context_of(["box", "cab"]), Game(Rules())
    assert [word.text for word in judging.link_of(game.rules).hint_words(game, context)] == ["cab"]
    game = judge(Attempt(1, "cab"), game, context).game
    assert judge(Attempt(2, "box"), game, context).game.outcome is Outcome.EXHAUSTED


def test_few_real_one_word_messages_count_as_mistakes(library):
    rows = [line.split("\t") for line in outside.shared("chat.tsv").read_text().splitlines()[1:]]
    mistakes = total = 0
    for opener in "apple tiger cats goat lemon toad city egg fish pearl".split():
        for text, count in rows:
            context = Context(Vocabulary(library.english), MemoryChain(), None)
            game = judge(Attempt(1, opener), Game(Rules(), lives=1), context).game
            mistakes += int(count) * (judge(Attempt(1, text, 60), game, context).verdict is Verdict.MISTAKE)
            total += int(count)
    assert mistakes / total < 0.05


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_language_that_we_name_has_talk_of_its_own(code):
    own = talk.FOLDER / f"{code}.txt"
    assert "Model-labelled" in own.read_text(encoding="utf-8")
    assert talk.talk_in(code).has(LANGUAGES[code].key(read_entries(own)[-1]))


@pytest.mark.parametrize(
    ("message", "spoken"),
    [
        ("rabbit lol", ("rabbit", True, "")),
        ("rabbit, hahaha xD", ("rabbit", True, "")),
        ("lapin mdrrr", ("lapin", True, "")),
        ("rabbit :D", ("rabbit", False, "")),
        ("rabbit stew", None),
        ("lol rabbit", None),
    ],
)
def test_only_laughter_and_shorthand_may_follow_a_move(message, spoken):
    assert spoken_word(message, talk.shorthand()) == spoken


def test_a_rule_that_lifts_by_itself_cannot_give_a_false_win(monkeypatch):
    context, game = context_of(["ab", "ba"]), Game(Rules(), needed=("b",))
    with monkeypatch.context() as twist:
        twist.setattr(availability, "fault_of", lambda *_: Fault.SAME_PLAYER)
        assert not availability.can_go_on(game, context)
        twist.undo()
    monkeypatch.setattr(availability, "QUICK_TRIES", 0)
    assert availability.can_go_on(game, context)


def test_a_used_up_letter_is_not_searched_again_until_a_word_may_come_back(monkeypatch):
    context = context_of(["sa", "sb", "as", "bs", "ab", "ba", "aa", "bb"])
    game = Game(Rules(Mode.ENDLESS, reuse_after=5))
    for word in "sa as sb bs".split():
        game = judge(Attempt(1, word), game, context).game
    assert game.needed == ("b",)
    monkeypatch.setattr(context.chain, "positions", None)
    assert not availability.can_go_on(game._replace(needed=("s",), length=5), context)
    assert availability.can_go_on(game._replace(needed=("s",), length=6), context)


def test_a_banned_link_reads_no_word(monkeypatch):
    context = context_of(["nab", "nib"])
    monkeypatch.setattr(context.vocabulary.dictionary, "starting", None)
    assert not availability.can_go_on(Game(Rules(banned_letter="n"), needed=("n",)), context)


# For each twist: a value, the rules that it joins, and words whose course it must change.
TWISTS_AT_WORK = {
    Twist.OPPONENT: (Level.HARD, {"mode": Mode.PARTY}, ""),
    Twist.LIVES: (2, {}, "ab ca"),
    Twist.TAKE_TURNS: (True, {}, "ab ba"),
    Twist.MIN_LENGTH: (3, {}, "ab"),
    Twist.RISING: (True, {}, "ab"),
    Twist.LINK: (2, {}, "cab ba"),
    Twist.BANNED_LETTER: ("c", {}, "ca"),
    Twist.REQUIRED_LETTER: ("c", {}, "ab"),
    Twist.FIRST_LETTER: ("c", {}, "ab"),
    Twist.REUSE_AFTER: (1, {"mode": Mode.ENDLESS}, "ab ba ab"),
    Twist.LENIENT_DAKUTEN: (True, {"language": "ja"}, "かご こま"),
    Twist.PARTY_LIVES: (1, {"mode": Mode.PARTY}, ""),
    Twist.TURN_SECONDS: (60, {"mode": Mode.PARTY}, ""),
    Twist.NAMES: (True, {}, "Abba"),
    Twist.STRICT: (True, {}, "ab bacc"),
}


@pytest.mark.parametrize("twist", Twist)
def test_every_twist_changes_how_a_game_goes(twist):
    value, others, words = TWISTS_AT_WORK[twist]

    def course(rules):
        records = [*"ab ba ca cab abc bac かご こま ごま".split(), name_record("Abba", "abba"), "\x01bac"]
        lexicon = Lexicon(marisa_trie.Trie(records), LANGUAGES[rules.language], "test")
        leniency = Leniency(lexicon, SimpleNamespace(has_had_second_try=lambda *_: False))
        context = Context(Vocabulary(lexicon), MemoryChain(), leniency=leniency)
        game, verdicts = setup.new_game(rules, context.vocabulary, 0), []
        for word in words.split():
            ruling = judge(Attempt(1, word), game, context, amid_chat=twist is Twist.STRICT)
            verdicts.append(ruling.verdict)
            game = ruling.game
        if game.is_party:
            game = party.begin(party.join(party.join(game, 1), 2))
        return verdicts, game.outcome, game.seats, game.is_party and party.turn_seconds(game)

    assert course(Rules(**others)) != course(Rules(**others, **{twist: value}))


def test_every_rule_but_the_mode_and_the_language_is_a_twist():
    assert [each.name for each in fields(Rules)] == ["mode", "language", *Twist]


@pytest.mark.parametrize(("rules", "mistakes"), [(Rules(), 1), (Rules(lives=3), 3), (Rules(Mode.VERSUS), 1)])
def test_a_game_made_from_rules_alone_has_their_lives(rules, mistakes):
    context, game, outcomes = Context(Vocabulary(WordSet(["ab", "ba", "ca"])), MemoryChain()), Game(rules), []
    for word in ["ab", *["ca"] * mistakes]:
        game = judge(Attempt(1, word), game, context).game
        outcomes.append(game.outcome)
    assert outcomes == [None] * mistakes + [Outcome.MISTAKE]
