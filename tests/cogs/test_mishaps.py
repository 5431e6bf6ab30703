"""Every timed feature, through every mishap. A new feature is one line of FEATURES."""

from collections.abc import Callable
from contextlib import asynccontextmanager
from typing import NamedTuple

import pytest
from simcord.backend import serializers

from cogs.delivery.clock import DAY, HOUR
from core.lexicon.importer import import_language
from core.rules.scrabble.board import Board, Play
from core.rules.scrabble.puzzle import Puzzle
from core.servers.zones import day_in
from core.store import puzzles
from tests.support.simulated import simulated

CLOCK, MISHAP, RECOVERY = 120, 400, 60  # seconds


class Feature(NamedTuple):
    """`begin` starts a clock of CLOCK seconds. `has_rung` and `is_open` read what is stored."""

    begin: Callable
    has_rung: str
    is_open: str
    last_button: str  # of the post that its clock brings about
    has_players: bool = True  # who get their time back, and need a dictionary; a post is simply late


async def party(server, mode="party"):
    lobby = await server.start(mode=mode, language="fr", party_lives=1, turn_seconds=CLOCK)
    await server.one.click(lobby, label="Rejoindre")
    await server.one.click(lobby, label="Commencer")


async def bomb(server):
    await party(server, "bomb")


async def match(server):
    invitation = await server.slash("match start", member=server.one, tileset="french", turn_time="2m")
    await server.one.click(invitation.response, label="Accept")


async def daily(server):
    await server.env.advance_time(3600 - CLOCK)
    board = Board.empty(server.bot.library.tileset())
    await server.bot.db.write(
        puzzles.keep, day_in("UTC", server.now), Puzzle(board.rows, "AT", Play(7, 7, False, "AT"), 4)
    )
    await server.slash("daily channel", hour=1)


async def recap(server):
    await server.slash("setup", preset="classic")
    await server.slash("daily channel", post=False)
    await server.play("cat")
    await server.env.advance_time(4 * DAY + 9 * HOUR - server.now % DAY - CLOCK)  # from Thursday to Monday


FEATURES = [
    Feature(party, "games WHERE outcome = 'last_standing'", "games WHERE outcome IS NULL", "rematch"),
    Feature(bomb, "games WHERE outcome = 'last_standing'", "games WHERE outcome IS NULL", "rematch"),
    Feature(match, "match_seats WHERE resigned", "matches WHERE finish IS NULL", "match-export"),
    Feature(
        daily, "puzzle_posts WHERE last_date", "puzzle_posts WHERE channel_id", "daily", has_players=False
    ),
    Feature(
        recap, "recap_posts WHERE last_monday", "recap_posts WHERE channel_id", "play", has_players=False
    ),
]


@asynccontextmanager
async def outage(server):
    server.backend.emit("GUILD_DELETE", {"id": str(server.guild.id), "unavailable": True})
    yield
    server.backend.emit(
        "GUILD_CREATE",
        serializers.guild_create_payload(server.backend, server.backend.get_guild(server.guild.id)),
    )


@asynccontextmanager
async def disconnection(server):
    server.dispatch("shard_disconnect", 0)
    yield
    server.dispatch("shard_resumed", 0)


@asynccontextmanager
async def locked_thread(server, archived=False):
    state = server.backend.get_channel(server.channel.id).thread_metadata
    state.locked, state.archived = True, archived
    server.backend.announce_channel_update(server.channel.id)
    yield
    state.locked = state.archived = False
    server.backend.announce_channel_update(server.channel.id)


@asynccontextmanager
async def locked_and_archived_thread(server):
    async with locked_thread(server, archived=True):
        yield


@asynccontextmanager
async def thread_shut_while_down(server):
    async with locked_thread(server, archived=True):
        await server.restart()
        server.bot.get_guild(server.guild.id)._threads.clear()  # Discord lists only the active ones
        yield


@asynccontextmanager
async def lost_permission(server):
    server.bot_may(server.parent, send_messages_in_threads=False)
    yield
    server.bot_may(server.parent, send_messages_in_threads=True)


@asynccontextmanager
async def missing_dictionary(server):
    path = server.settings.languages_dir / "fr.marisa"
    path.rename("aside")
    await server.restart()
    yield
    path.parent.parent.with_name("aside").rename(path)


@asynccontextmanager
async def restart(server):
    await server.bot.background.finish(0)  # a bot that is down has no timers
    yield
    await server.restart()


STOPPAGES = [
    outage,
    disconnection,
    locked_thread,
    locked_and_archived_thread,
    thread_shut_while_down,
    lost_permission,
    missing_dictionary,
    restart,
]


@pytest.fixture(params=FEATURES, ids=lambda feature: feature.begin.__name__)
async def timed(request, small_list, tmp_path):
    """A feature whose clock has just begun, in a thread."""
    settings = small_list("at ta cat")
    (tmp_path / "fr.txt").write_text(
        "\n".join("chat tarte ete bon don gond ion mon non pont son ton vont".split())
    )
    import_language("fr", tmp_path / "fr.txt", settings.languages_dir)
    async with simulated(settings) as server:
        server.parent, feature = server.channel, request.param
        server.backend.create_thread(server.channel.id, "side", server.one.id)
        (server.channel,) = server.channel.threads
        await feature.begin(server)
        server.feature = feature
        yield server


def is_stored(server, rows):
    return bool(server.sql(f"SELECT 1 FROM {rows}"))


def endings(server):
    """How often the post that the clock brings about has been sent."""
    ids = (post.components[-1]["components"][-1]["custom_id"] for post in server.posts if post.components)
    return sum(each.partition("|")[0] == server.feature.last_button for each in ids)


async def assert_ends_once(server, within):
    await server.env.advance_time(within)
    assert (is_stored(server, server.feature.has_rung), endings(server)) == (True, 1)
    await server.restart()
    await server.env.advance_time(MISHAP)
    assert endings(server) == 1


@pytest.mark.parametrize("stoppage", STOPPAGES)
async def test_time_in_which_a_place_cannot_play_costs_no_one(timed, stoppage):
    is_a_game = timed.feature.has_players
    await timed.env.advance_time(CLOCK / 2)
    async with stoppage(timed):
        await timed.env.advance_time(MISHAP)
        if is_a_game or stoppage is not missing_dictionary:  # the puzzle's list is loaded at the start
            assert (is_stored(timed, timed.feature.has_rung), endings(timed)) == (False, 0)
    await timed.env.advance_time(CLOCK / 2 - 1)
    assert is_stored(timed, timed.feature.has_rung) is not is_a_game  # a post goes within the minute
    await assert_ends_once(timed, CLOCK)


@pytest.mark.parametrize("restarts", [False, True], ids=["", "and a restart"])
async def test_a_post_that_meets_503s_arrives_once_within_a_minute_of_the_recovery(timed, restarts):
    with timed.failing("POST", status=503):
        await timed.env.advance_time(MISHAP)
        if restarts:
            await timed.restart()
        assert endings(timed) == 0
    await assert_ends_once(timed, RECOVERY)


@pytest.mark.parametrize("restarts", [False, True], ids=["", "and a restart"])
async def test_a_post_that_arrived_though_its_request_failed_is_not_sent_again(timed, restarts, monkeypatch):
    send = timed.bot.http.send_message

    async def lose_the_answer(*args, **options):
        await send(*args, **options)
        raise ConnectionResetError

    monkeypatch.setattr(timed.bot.http, "send_message", lose_the_answer)
    await timed.env.advance_time(CLOCK + 1)
    if restarts:
        await timed.restart()
    await assert_ends_once(timed, MISHAP)


@pytest.mark.parametrize("while_down", [False, True], ids=["", "while down"])
async def test_a_deleted_channel_ends_it_and_leaves_no_timer(timed, while_down):
    if while_down:
        del timed.backend.channels[timed.channel.id]
        timed.backend.get_guild(timed.guild.id).thread_ids.remove(timed.channel.id)
        await timed.restart()
    else:
        timed.backend.delete_channel(timed.channel.id)
    await timed.env.settle()
    before = len(timed.env.http_requests)
    await timed.env.advance_time(MISHAP)
    assert not is_stored(timed, timed.feature.is_open) and not is_stored(timed, timed.feature.has_rung)
    assert (len(timed.env.http_requests), len(timed.bot.scheduler)) == (before, 0)
