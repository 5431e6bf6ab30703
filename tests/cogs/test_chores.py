"""Scheduled work: it gives way to players, goes a little at a time, and gives up what is refused for good."""

import asyncio
import logging
from functools import partial

import pytest

from cogs.common import names
from cogs.delivery import background as background_module
from cogs.delivery.background import CHORES_AT_ONCE, Background, in_a_chore
from cogs.delivery.clock import DAY, HOUR
from cogs.delivery.pacer import CHORES_TURN, Pacer
from core.actor import Actor
from core.errors import StorageError
from core.pictures import board_picture
from core.rules.scrabble.board import Board, Play
from core.rules.scrabble.puzzle import Puzzle
from core.servers.zones import day_in
from core.store import meta, threads
from core.store.scrabble import puzzles
from harness.loopback.stage import until
from tests.support.simulated import TICK, Server, refusal, simulated
from tests.support.table import WORDS, Table


def warnings(caplog):
    return [each.getMessage() for each in caplog.records if each.levelno >= logging.WARNING]


def requests(server, method, since):
    return [
        each
        for each in server.env.http_requests[since:]
        if each.method == method and "/channels/" in each.path
    ]


async def test_chores_start_a_few_at_a_time_and_never_twice_at_once():
    background, gate, started = Background(), asyncio.Event(), []

    async def work(name):
        started.append(name)
        await gate.wait()

    for number in range(30):
        background.chore(number, partial(work, number))
    await until(lambda: len(started) >= CHORES_AT_ONCE)
    for key, name in [(0, "again"), (0, "once more"), (29, "in its place")]:
        background.chore(key, partial(work, name))
    background.chore("urgent", partial(work, "urgent"), first=True)
    await asyncio.sleep(0.01)
    assert started == list(range(CHORES_AT_ONCE))
    gate.set()
    while background._tasks:
        await asyncio.wait(background._tasks)
    assert started[CHORES_AT_ONCE:] == ["urgent", *range(CHORES_AT_ONCE, 29), "in its place", "once more"]


async def test_players_requests_go_ahead_of_chores_which_are_never_starved():
    pacer, order = Pacer(share=1), []

    async def request(kind):
        in_a_chore.set(kind == "c")
        await pacer.wait_for_a_slot()
        order.append(kind)

    pacer._next_slot = asyncio.get_running_loop().time() + 0.5  # so that all are waiting before any goes
    await asyncio.gather(*map(request, "ccc" + "p" * (CHORES_TURN + 2)))
    assert "".join(order) == "p" * (CHORES_TURN - 1) + "cpppcc"


@pytest.fixture
async def three(small_list):
    """Three servers that have run /setup with the defaults and played, on Sunday at 23:00."""
    async with simulated(small_list("at ta cat")) as first:
        servers = [first, Server(first.env, first.settings), Server(first.env, first.settings)]
        await first.env.advance_time(3 * DAY + 23 * HOUR)
        made = Puzzle(Board.empty(first.bot.library.tileset()).rows, "AT", Play(7, 7, False, "AT"), 4)
        await first.bot.db.write(puzzles.keep, day_in("UTC", first.now) + 1, made)
        for server in servers:
            await server.ask("setup", preset="classic")
            await server.play("cat")
            await server.play("ta", server.two)
        yield servers


async def test_each_server_gets_both_monday_posts_from_one_drawing_and_no_history(three, monkeypatch):
    first, drawings, draw = three[0], [], board_picture.draw
    monkeypatch.setattr(board_picture, "draw", lambda *args: drawings.append(args) or draw(*args))
    before = len(first.env.http_requests)
    await first.env.advance_time(10 * HOUR + 1)
    await first.restart()
    assert [sum(bool(post.attachments) for post in server.posts) for server in three] == [2, 2, 2]
    assert len(drawings) == 1
    # Each is the look that a start takes at the last minute's words, for a ✅ that a crash may have cost.
    assert len(requests(first, "GET", before)) == 3


async def test_a_recap_has_its_names_when_too_many_have_asked_the_gateway(three, monkeypatch):
    monkeypatch.setattr(names, "CHORES_A_MINUTE", 1)
    asked, ask = [], names.Names._ask
    monkeypatch.setattr(names.Names, "_ask", lambda *args: asked.append(args) or ask(*args))
    await three[0].env.advance_time(10 * HOUR + 1)
    recaps = [next(each for each in server.notices if "the week of" in each) for server in three]
    assert len(asked) == 1 and all("two" in each and "<@" not in each for each in recaps)


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (403, 50013)])
async def test_a_hub_whose_edit_is_refused_is_given_up_until_the_next_midnight(three, caplog, status, code):
    first, before = three[0], len(three[0].env.http_requests)
    first.sql("UPDATE hubs SET text = 'out of date'")
    with first.failing("PATCH", "/channels/*", status=status, code=code):
        await first.env.advance_time(8 * HOUR)
    assert len(requests(first, "PATCH", before)) == 3
    assert [each[:14] for each in warnings(caplog)] == ["Gave up on hub"] * 3
    await first.env.advance_time(DAY)
    assert len(requests(first, "PATCH", before)) == 6


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (404, 0)])
async def test_a_board_that_cannot_be_edited_is_posted_afresh(small_list, status, code):
    async with simulated(small_list(WORDS)) as server:
        table = Table(server)
        first, _ = await table.start_for_two()
        old, before = table.board.id, len(server.env.http_requests)
        with server.failing("PATCH", "/channels/*", status=status, code=code):
            await server.slash("match pass", first)
            await server.env.advance_time(HOUR)
        assert table.board.id != old and len(requests(server, "PATCH", before)) == 1


async def test_a_match_goes_on_without_a_board_that_is_refused_for_good(small_list, caplog):
    async with simulated(small_list(WORDS)) as server:
        table = Table(server)
        first, second = await table.start_for_two()
        for method in ("PATCH", "POST"):
            server.env.inject_error(method, "/channels/*", status=400, code=200000)
        await server.slash("match pass", first)
        await server.env.advance_time(HOUR)
        assert f"<@{second.id}>" in server.notices[-1] and len(warnings(caplog)) == 1
        assert server.sql("SELECT announced = step FROM matches") == [(1,)]


@pytest.mark.parametrize(
    "command", [("play", {"game": "party"}), ("match start", {})], ids=lambda each: each[0]
)
@pytest.mark.parametrize(
    ("failing", "left"), [((meta, "touch"), 0), ((threads, "add"), 1)], ids=["full", "filling"]
)
async def test_a_full_disk_leaves_no_orphan_threads(server, monkeypatch, command, failing, left):
    def disk_is_full(*_):
        raise StorageError("I can't use my database just now: {error}. Nothing was changed.", error="full")

    await server.ask("setup", preset="classic")
    with monkeypatch.context() as full:
        full.setattr(*failing, disk_is_full)
        for _ in range(15):
            await server.env.advance_time(60)
            assert "Nothing was changed" in refusal(await server.slash(command[0], server.one, **command[1]))
    opened = [each for each in server.backend.channels.values() if each.thread_metadata]
    assert [each.thread_metadata.archived for each in opened] == [True] * left
    await server.ask(command[0], server.one, **command[1])
    (thread,) = (each for each in server.backend.channels.values() if each.thread_metadata)
    assert server.backend.messages[thread.id] and await server.say("apple") == TICK


async def test_a_bombs_first_prompt_lets_other_channels_play_while_it_is_counted(server):
    chain, server.channel = server.channel, server.guild.create_text_channel("bombs")
    await server.mod.slash(chain, "shiritori start")
    order, actor = [], Actor(server.guild.id, server.channel.id, server.mod.id, True, server.now)

    async def job(name, *work):
        await server.bot.db.write(*work)
        order.append(name)

    start = (
        server.bot.games["chain"].lifecycle.start,
        actor,
        {"mode": "bomb", "banned_letter": "k"},
    )
    await asyncio.gather(job("bomb", *start), job("other", meta.put, "a", "b"))
    assert order == ["other", "bomb"]
    assert server.sql("SELECT mode FROM games") == [("classic",), ("bomb",)]


@pytest.mark.parametrize("letter", ["ж", "水", "ա"])
async def test_a_banned_letter_must_be_one_of_the_alphabet(server, letter):
    assert "not a letter of English" in refusal(
        await server.slash("shiritori start", mode="bomb", banned_letter=letter)
    )


async def welcome(server):
    server.channel = server.env.create_guild().create_text_channel("general")
    await server.env.settle()
    server.dispatch(
        "guild_join", server.bot.get_guild(server.backend.get_channel(server.channel.id).guild_id)
    )
    return "Hello"


async def opening(server):
    await server.slash("play", game="party")
    return "Press Start"


async def goal(server):
    await server.start()
    await server.play("cat")
    server.sql("UPDATE goals SET goal = json_set(goal, '$[1]', 2), marks = 'xx'")
    await server.play("to", server.two)
    return "🎯"


async def reminder(server):
    server.backend.faults, faults = [], server.backend.faults
    await Table(server).start_for_two(turn_time="2h")
    server.backend.faults = faults
    await server.env.advance_time(91 * 60)
    return "⏰"


@pytest.mark.parametrize("owe", [welcome, opening, goal, reminder])
async def test_a_restart_forgets_no_post_that_is_owed(small_list, owe):
    async with simulated(small_list(WORDS)) as server:
        with server.failing("POST", status=503):
            wording = await owe(server)
            await server.env.advance_time(1)
        for _ in range(2):
            await server.restart()
            assert sum(wording in each for each in server.notices) == 1
        assert server.sql("SELECT * FROM owed_posts") == []


async def test_a_chain_whose_channel_was_deleted_while_we_were_down_ends(server):
    await server.start()
    del server.backend.channels[server.channel.id]
    server.backend.get_guild(server.guild.id).channel_ids.remove(server.channel.id)
    await server.restart()
    assert server.endings() == [("abandoned", None)]


async def test_chores_that_hang_do_not_stop_the_rest(monkeypatch):
    monkeypatch.setattr(background_module, "SLOW_SECONDS", 0.01)
    background, never, done = Background(), asyncio.Event(), asyncio.Event()

    async def last():
        done.set()

    for number in range(2 * CHORES_AT_ONCE):
        background.chore(number, never.wait)
    background.chore("last", last)
    await until(done.is_set)
    assert len(background._under_way) == 2 * CHORES_AT_ONCE
    await background.finish(0)


@pytest.mark.parametrize(("status", "code"), [(401, 0), (403, 0), (403, 40333)])
async def test_a_reset_token_or_a_blocked_host_loses_no_post(three, status, code):
    with three[0].failing("POST", status=status, code=code):
        await three[0].env.advance_time(10 * HOUR + 60)
    await three[0].restart()
    assert [sum(bool(post.attachments) for post in server.posts) for server in three] == [2, 2, 2]


async def test_a_match_whose_ping_is_refused_for_good_still_ends(small_list):
    async with simulated(small_list(WORDS)) as server:
        first, _ = await Table(server).start_for_two(turn_time="10m")
        with server.failing("POST", status=400, code=200000):
            await server.slash("match pass", first)
            await server.env.advance_time(HOUR)
        assert server.sql("SELECT finish IS NOT NULL, announced = step FROM matches") == [(1, 1)]


async def test_a_party_whose_prompts_are_refused_for_good_ends_and_costs_no_life(server):
    lobby = await server.start(mode="party")
    await server.one.click(lobby, label="Join")
    await server.one.click(lobby, label="Start")
    before = len(server.env.http_requests)
    with server.failing("POST", status=400, code=200000):
        await server.play("apple", server.mod)
        await server.env.advance_time(HOUR)
    assert (server.endings(), server.lives()) == ([("abandoned", None)], [3, 3])
    assert len(requests(server, "POST", before)) == 2
