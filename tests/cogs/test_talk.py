"""Talk, names and questions cannot trip a chain."""

import gzip

import pytest

from core.rules import Attempt, Context, Game, MemoryChain, Rules, Verdict, Vocabulary, judge
from tests.support import outside
from tests.support.simulated import CROSS, TICK


def endings(server):
    return server.sql("SELECT count(*) FROM games WHERE outcome = 'mistake'")[0][0]


@pytest.fixture
async def chain(server):
    """Members one and two each have a word, and S is needed."""
    await server.start()
    await server.play("apple")
    await server.play("eggs", server.two)
    return server


@pytest.mark.parametrize("chat", ["hello", "Hello!", "oops", "anna", "lunch?", "dinner lol"])
async def test_chat_never_opens_a_chain(server, chat):
    await server.start()
    assert [await server.say(text) for text in (chat, "apple", "egg", "goat")] == ["", TICK, TICK, TICK]
    await server.say("zebra")
    assert [await server.say(text, pause=86_400) for text in (chat, "Rose")] == ["", TICK]


@pytest.mark.parametrize(
    "talk", [["sorry"], ["sorry", "yes", "sure"], ["Sally"], ["soup?"], ["soup lol"]], ids=" ".join
)
async def test_a_word_that_answers_the_link_before_talk_is_free_however_late(chain, talk):
    assert [await chain.say(text, chain.three) for text in talk] == [TICK] * len(talk)
    await chain.restart()
    for who in (chain.one, chain.two):
        assert await chain.say("snake", who, pause=86_400) == CROSS
        assert "Start the next word with **" in chain.notices[-1]
    assert endings(chain) == 0


@pytest.mark.parametrize("words", ["sorry mango", "sorry yak snake", "sun snake", "ear", "Mango", "rose"])
async def test_an_ordinary_word_with_the_wrong_letter_still_ends_the_game(chain, words):
    for word in words.split():
        await chain.say(word)
    assert endings(chain) == 1


async def test_ones_own_talk_is_no_turn_taken(chain):
    await chain.slash("shiritori settings", take_turns=True, now=True)
    assert [await chain.say(text) for text in ("sorry", "yak")] == [TICK, CROSS]
    assert endings(chain) == 0


async def test_talk_trips_no_one_against_the_bot_or_in_a_party(server):
    await server.ask("shiritori settings", members_start=True)
    await server.ask("shiritori start", server.one, mode="versus")
    assert [await server.say(text) for text in ("hello", "zebra")] == [TICK, CROSS]
    await server.slash("shiritori stop")
    lobby = await server.start(mode="party", party_lives=1, turn_seconds=120)
    await server.one.click(lobby, label="Join")
    await server.one.click(lobby, label="Start")
    assert [await server.say("hello", server.mod), await server.say("apple")] == [TICK, CROSS]
    assert await server.say("orange") == TICK
    assert endings(server) == 0


async def test_a_name_or_a_question_is_no_mistake(chain):
    for text in (
        "Michael",
        "emma",
        "María",
        "Emma?",
        "Rose",
        "OLIVIA",
        "mango?",
        "¿mango?",
        "sxq? 🤔",
        "eggs?!",
    ):
        assert await chain.say(text) == "", text
    assert [await chain.say(text) for text in ("Sofía", "Siobhan", "sun?")] == ["", "", TICK]
    assert endings(chain) == 0


def test_no_name_in_debians_list_ends_a_chain(library):
    names = gzip.decompress(outside.debian("miscfiles", "/usr/share/dict/propernames.gz").read_bytes())
    mistakes = []
    for name in names.decode().split():
        context = Context(Vocabulary(library.english), MemoryChain())
        game = judge(Attempt(1, "table"), Game(Rules()), context).game
        for needed in ("z", name[0].lower()):
            if judge(Attempt(1, name), game._replace(needed=(needed,)), context).verdict is Verdict.MISTAKE:
                mistakes.append(name)
    assert mistakes == []


@pytest.mark.parametrize(
    ("opener", "phrases"),
    [
        ("すいか", "かわいいね かわいいー かわいいw カワイイ かった かえります かけない かずきさん"),
        (
            "すいか",
            "かわいいなあ かなあ かんたんだなあ かわいいネ かわいすぎ かめかしら かめなど かめだよお かってみ",
        ),
        ("さくら", "ラーメン食べたい らくだね らしいよ"),
        ("りんご", "ごめんね ごはん食べた ごちそうさまでした ごはんは"),
    ],
)
async def test_a_japanese_phrase_is_chat_and_a_noun_is_a_move(server, add_language, opener, phrases):
    add_language("ja")
    await server.start(language="ja")
    await server.play(opener)
    assert [phrase for phrase in phrases.split() if await server.say(phrase)] == []
    assert (await server.say("ふね"), endings(server)) == (CROSS, 1)
