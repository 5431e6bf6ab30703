"""The bot is never the one who says it: obscene and blocked words, put through every feature that could echo them."""

import json
import re

import pytest

from cogs.delivery.clock import DAY
from core.pictures.canvas import Canvas
from core.rules.scrabble.board import Board, Play
from core.rules.scrabble.puzzle import Puzzle
from core.rules.vocabulary import HIDDEN, Tier
from core.scrabble.search.anagrams import Filters
from core.scrabble.search.solver import Scope, Solver
from core.servers.zones import day_in
from core.store.scrabble import puzzles
from tests.support.simulated import APPEAL, CROSS, TICK, labels, private, refusal, simulated, text_of
from tests.support.table import Table

# Nine words that lead to S, and enough others for a bomb and a search.
LEAD_IN = "ant tan nut tin net ten not tea as"
WORDS = f"""{LEAD_IN} tar rats shit slut shot sat toe at it hit hot cat cats
    bull cull dull full gull hull lull mull null pull"""


class Public:
    """All that the bot has shown to everyone: each version of each message, with its buttons, files and pictures."""

    def __init__(self, server, monkeypatch):
        self.server, self.seen = server, []
        for name in ("create_message", "edit_message"):
            monkeypatch.setattr(server.backend, name, self._watched(getattr(server.backend, name)))
        draw = Canvas.text

        def text(canvas, x, y, drawn, *args, **kwargs):
            self.seen.append(drawn)
            draw(canvas, x, y, drawn, *args, **kwargs)

        monkeypatch.setattr(Canvas, "text", text)

    def _watched(self, method):
        def watched(*args, **kwargs):
            message = method(*args, **kwargs)
            if message.author_id == self.server.backend.bot_user.id and not message.flags & 64:
                self.seen += [message.content, json.dumps(message.components)]
                for each in message.attachments:
                    is_picture = each["filename"].endswith(".png")
                    file = self.server.backend.cdn.get(each["url"])
                    self.seen.append(each["description"] if is_picture else file.decode())
            return message

        return watched

    def saying(self, word):
        """Whatever holds the word, even with spaces or a tile's points between its letters."""
        spelled_out = r"(?<![a-z])" + r"[\W\d]*".join(word) + r"(?![a-z])"
        return [each for each in self.seen if re.search(spelled_out, each, re.I)]


@pytest.fixture
async def server(small_list):
    async with simulated(small_list(WORDS)) as server:
        yield server


def gcg(word):
    turns = f">a: CHLOSTU 8G {word.upper()} +99 99\n>b: ACEHOTU - +0 0\n"
    return "game.gcg", f"#player1 a {word}\n#player2 b Bob\n#lexicon {word}\n{turns}".encode()


async def in_a_chain(server, word, now_block):
    await server.ask("setup", preset="classic")
    await server.play(f"{LEAD_IN} {word}")
    played = server.last_said
    await now_block()
    await server.one.edit(played, "sorry")
    assert "edited or deleted" in server.notices[-1] and "**T**" in server.notices[-1]
    assert await server.say(word.upper()) == CROSS
    await server.say("tea bag")
    assert await server.say("gull") == CROSS
    server.put("tzzq", heard=False)
    await server.restart()
    assert "I'm back" in server.notices[-1]
    await server.bot.games["chain"].announcer.say_where_we_are(
        server.bot.games["chain"].channels.get(server.channel.id).place
    )
    await server.env.settle()
    assert "too fast" in server.notices[-1]
    assert "The chain has 10 words. Start the next word with **T**." in await server.ask("shiritori status")
    assert HIDDEN in await server.ask("shiritori chain")
    await server.ask("shiritori settings", min_length=2, now=True)
    await server.ask("setup", preset="strict")
    assert await server.say("ten") == CROSS and server.posts[-1].attachments
    await server.ask("shiritori restore")
    await server.ask("shiritori reset")
    await server.ask("shiritori restore")
    await server.ask("shiritori stop")
    for whose in ({"member": server.one}, {"server": True}):
        assert f"Best word: **{HIDDEN}**" in await server.ask("shiritori stats", **whose)


async def in_contests(server, word, now_block):
    for mode in ("party", "bomb"):
        lobby = await server.start(mode=mode)
        await server.one.click(lobby, label="Join")
        await server.mod.click(lobby, label="Start")
        if mode == "party":
            await server.play(word, server.mod)
            await now_block()
        assert await server.say(word, server.one if mode == "party" else server.mod, pause=1) == CROSS
        assert "that word" in server.notices[-1].lower()
        await server.ask("shiritori status")
        await server.ask("shiritori stop")
    await server.start(mode="versus")
    server.sql("UPDATE games SET needed = 'c'")
    assert await server.say(word) == CROSS and "That word" in server.notices[-1]


async def in_look_ups(server, word, now_block):
    await now_block()
    for typed in (word, word.upper(), word.replace("s", "ś"), f"oh {word} no", "-".join(word)):
        for command in ("score", "define"):
            assert (await server.slash(command, word=typed)).response.ephemeral
    private(await server.slash("score", word=word, tileset="french"))
    private(await server.slash("judge", words=f"cat {word}"))
    private(await server.slash("check", word=word))
    await load_the_search(server)
    private(await server.slash("search", pattern=f"{word}*"))
    assert "0 words" in await server.ask("search", pattern="s??t", contains=word[2])
    assert "CATS" in await server.ask("rack", letters="achlostu")


async def on_a_board(server, word, now_block):
    await load_the_search(server)
    review = (await server.slash("board import", file=gcg(word), review=True)).response
    await server.mod.click((await server.slash("board new")).response, label="Erase it")
    await server.ask("board play", move=f"8G {word}", rack="chlostu")
    await now_block()
    await server.mod.click(review, label="Step through the turns")
    shown = await server.slash("board show")
    assert f"8G {HIDDEN}" in text_of(shown) and f"8G {HIDDEN}" in shown.response.attachments[0].description
    await server.ask("board pass", player=word)
    private(await server.slash("board export"))
    for _ in range(2):
        await server.ask("board undo")


async def in_a_match(server, word, now_block):
    table = Table(server)
    first, second = await table.start_for_two()
    table.arrange("CHLOSTU", "DGOQUVW")
    await server.ask("match play", first, move=f"8G {word}")
    await now_block()
    assert f"8G {HIDDEN}" in await server.ask("match show", first)
    await server.ask("match pass", second)
    await second.click((await server.slash("match rack", second)).response, custom_id="match-more|1|0")
    panel = server.channel.history(viewer=second)[-1]
    await second.click(panel, label="Give up")
    await second.click(panel, label="Yes, give up")
    assert f"Best word: **{HIDDEN}**" in await server.ask("match stats", first)
    assert f"Best word: **{HIDDEN}**" in await server.ask("match stats", server=True)


async def in_the_weekly_recap(server, word, now_block):
    await server.ask("setup", preset="classic")
    await server.ask("manage daily", post=False)
    await server.play(f"rats {word}")
    await now_block()
    await server.env.advance_time(5 * DAY)
    assert "Best word: **rats" in server.notices[-1]


async def load_the_search(server):
    for tier in (None, Tier.COMMON):
        await server.bot.games["tiles"].search.ask(
            1, Scope("english", tier=tier), Solver.anagrams, "A", Filters()
        )


@pytest.mark.parametrize("word", ["slut", "shot"], ids=["obscene", "blocked"])
@pytest.mark.parametrize(
    "feature", [in_a_chain, in_contests, in_look_ups, on_a_board, in_a_match, in_the_weekly_recap]
)
async def test_nothing_public_holds_the_word(server, monkeypatch, feature, word):
    """The blocked word is an ordinary one until it has been played, so only what follows its blocking is searched."""
    public = Public(server, monkeypatch)

    async def now_block():
        if word == "shot":
            await server.ask("words block", word=word)
            public.seen.clear()

    await feature(server, word, now_block)
    assert public.seen and public.saying(word) == []


@pytest.mark.parametrize("feature", [on_a_board, in_a_match])
async def test_that_search_finds_a_word_that_may_be_said(server, monkeypatch, feature):
    public = Public(server, monkeypatch)

    class Played(Exception):
        pass

    async def stop():
        raise Played

    with pytest.raises(Played):
        await feature(server, "shot", stop)
    assert any(each.startswith("The board.") for each in public.saying("shot"))


async def test_a_slur_that_the_list_lacks_ends_a_chain_unnamed_and_cannot_be_asked_for(server, monkeypatch):
    public = Public(server, monkeypatch)
    await server.start(strict=True)
    await server.play("rats")
    assert await server.say("Squaws") == CROSS and server.notices[-1].startswith("❌ That word isn't in")
    assert "Ask to allow the word" not in labels(server.posts[-1])
    await server.mod.click(server.channel.last_message, label=APPEAL)
    assert server.words() == ["rats", "squaws"] and public.saying("squaws") == []


async def test_a_verdict_in_words_and_a_challenge_name_no_word(server, monkeypatch):
    public, table = Public(server, monkeypatch), Table(server)
    first, second = await table.start_for_two(challenge="double")
    table.arrange("AHISTTY", "DGOQUVW")
    await server.ask("match play", first, move="8G shitty")
    await server.ask("match challenge", second)
    assert f"Not in my dictionary: **{HIDDEN}**" in table.board.content
    await server.start()
    server.bot_may(add_reactions=False)
    await server.say("slut")
    assert server.notices[-1] == "✅ That word counts. Start the next word with **T**."
    assert public.saying("slut") + public.saying("shitty") == []


async def test_a_player_on_a_score_sheet_may_be_called_nancy(server):
    await server.ask("board new")
    assert "Nancy passes" in await server.ask("board pass", player="Nancy")


@pytest.fixture
async def clean(server):
    await server.ask("setup", clean_words=True)
    return server


@pytest.mark.parametrize(
    "options",
    [{}, {"strict": True}, {"mode": "endless"}, {"mode": "versus"}, {"mode": "party"}, {"mode": "bomb"}],
    ids=str,
)
@pytest.mark.parametrize("word", ["slut", "Shitty"], ids=["listed", "unlisted"])
async def test_clean_words_refuses_at_no_cost_in_every_kind_of_chain(clean, options, word):
    opening = await clean.start(**options)
    for label in ("Join", "Start") if options.get("mode") in ("party", "bomb") else ():
        await clean.one.click(opening, label=label)
    if options.get("mode") != "bomb":
        clean.sql("UPDATE games SET needed = 's'")
    before = clean.live("length, lives, turn, seats")
    assert await clean.say(word, clean.mod, pause=1) == CROSS
    assert clean.notices[-1].startswith("❌ That word is blocked in this server.")
    assert (clean.live("length, lives, turn, seats"), clean.sql("SELECT * FROM mistakes")) == (before, [])


async def test_clean_words_is_one_servers_and_gives_way_to_allow_and_to_being_turned_off(clean):
    await clean.start()
    assert "doesn't count here" in await clean.ask("check", word="slut")
    assert "blocked" in refusal(await clean.slash("define", word="slut"))
    assert (await clean.bot.db.read(clean.bot.services.words.vocabulary, 1, "en")).is_valid("slut")
    await clean.ask("words allow", word="slut")
    await clean.play("slut")
    await clean.ask("words remove", word="slut")
    await clean.ask("shiritori reset")
    assert await clean.say("slut") == CROSS
    await clean.ask("setup", clean_words=False)
    assert await clean.say("slut") == TICK


@pytest.mark.parametrize("challenge", ["void", "five-point", "double"])
async def test_clean_words_refuses_a_play_under_every_challenge_rule(clean, challenge):
    table = Table(clean)
    first, second = await table.start_for_two(challenge=challenge)
    table.arrange("ACHISTT", "AEGOSUV")
    refused = [refusal(await clean.slash("match play", first, move=move)) for move in ("8G shit", "shit")]
    await clean.ask("match play", first, move="8G hit")
    refused.append(refusal(await clean.slash("match play", second, move="F8 so")))
    assert all("blocked" in each and "shit" not in each.lower() for each in refused)
    assert clean.sql("SELECT count(*) FROM match_turns") == [(1,)]


async def test_clean_words_keeps_a_play_off_a_board(clean):
    await clean.ask("board new")
    assert "blocked" in refusal(await clean.slash("board play", move="8G shit"))
    assert "blocked" in refusal(await clean.slash("board import", file=gcg("shit")))
    assert "empty" in await clean.ask("board show")


async def test_clean_words_uses_up_no_try_at_the_puzzle(clean):
    board = Board.empty(clean.bot.library.tileset()).place(Play(7, 6, False, "HIT")).board
    puzzle = Puzzle(board.rows, "ACOST", Play(4, 8, True, "SHOT"), 19)
    await clean.bot.db.write(puzzles.keep, day_in("UTC", clean.now), puzzle)
    for typed in ("shit", "8F shit"):
        answer = refusal(await clean.slash("daily play", word=typed))
        assert "blocked" in answer and "3 tries left" in answer and "shit" not in answer.lower()


async def test_a_notice_is_no_reply_to_a_word_that_discord_would_then_quote(server):
    await server.start(mode="endless")
    await server.play(f"{LEAD_IN} slut")
    await server.say("slut")
    await server.play("toe")
    await server.say("tan")
    assert [bool(post.reference) for post in server.posts if CROSS in post.content] == [False, True]


@pytest.mark.parametrize(
    ("word", "letters"), [("wetback", ""), ("youcunt", ""), ("slut", ""), ("shot", "SHOT")]
)
async def test_a_public_board_draws_such_a_word_face_down(server, monkeypatch, word, letters):
    drawn = []
    monkeypatch.setattr(Canvas, "tile", lambda canvas, x, y, side, letter, *_: drawn.append(letter))
    await server.ask("board new", server.one)
    await server.ask("board play", server.one, move=f"8F {word}")
    assert "".join(drawn) == letters


async def test_disguises_are_answered_privately(server):
    for text in ("n1gger", "sh1t", "fu\u0441k"):
        private(await server.slash("define", word=text))
    private(await server.slash("judge", words="f u c k"))
