"""Appeals, a server's own words, and what moderators can do."""

import csv
import io

import discord
import pytest

from tests.support.simulated import APPEAL, CROSS, TICK, bold, private, refusal, text_of


@pytest.fixture
async def ended(server):
    """A chain of two has just ended on a word that the list lacks."""
    await server.start(strict=True)
    await server.play("apple egg")
    await server.say("goatt")
    server.ending = server.channel.last_message
    return server


async def test_an_appeal_restores_the_chain_with_its_word_once(ended):
    assert "goat" in bold(ended.ending.content)
    assert "moderators" in refusal(await ended.one.click(ended.ending, label=APPEAL))
    await ended.restart()
    await ended.mod.click(ended.ending, label=APPEAL)
    assert ended.marks(ended.last_said) == TICK
    await ended.play("tiger")
    assert ended.words() == ["apple", "egg", "goatt", "tiger"]
    assert ended.tally(ended.one, "mistakes, streak") == (0, 4)
    assert ended.channel.history()[-4].components == []


async def test_a_newer_chain_that_is_no_longer_gives_way(ended):
    await ended.play("cat tiger")
    await ended.mod.click(ended.ending, label=APPEAL)
    assert ended.words() == ["apple", "egg", "goatt"]
    assert ended.sql("SELECT length, outcome FROM games") == [(3, None), (2, "set_aside")]


async def test_a_longer_chain_stays_and_the_word_is_allowed_all_the_same(ended):
    await ended.play("cat tiger rug")
    private(await ended.mod.click(ended.ending, label=APPEAL))
    assert ended.words() == ["cat", "tiger", "rug"]
    await ended.play("goatt")


async def test_an_appeal_works_after_a_stop(ended):
    await ended.slash("shiritori stop")
    await ended.mod.click(ended.ending, label=APPEAL)
    await ended.play("tiger")
    assert ended.words() == ["apple", "egg", "goatt", "tiger"]


async def test_server_words_apply_to_games_and_scores_in_that_server_only(server):
    assert "moderators" in refusal(await server.slash("words allow", server.one, word="yeeted"))
    assert "'b4' is not a word" in refusal(await server.slash("words allow", word="qwop b4"))
    assert "qwop" not in await server.ask("words list")
    assert "**qwop, zib, zab**" in await server.ask("words allow", word="qwop, Zib, zab")
    await server.slash("words allow", word="Zorblax")
    await server.slash("words block", word="EGG")
    assert "✅ zorblax" in await server.ask("words list", server.one)
    assert "allowed in this server" in await server.ask("score", word="zorblax")
    assert "blocked in this server" in await server.ask("score", word="egg")
    assert "isn't in my dictionary" in text_of(
        await server.env.create_user("alone").slash("score", word="zorblax")
    )
    await server.start()
    await server.play("apple")
    assert await server.say("egg") == CROSS
    assert (server.endings(), server.tally(server.one, "mistakes")) == ([], (0,))
    assert "No penalty" in server.notices[-1]
    await server.slash("words remove", word="egg")
    await server.play("egg")


async def test_a_barred_member_is_ignored_and_the_log_says_who_and_when(server):
    await server.start()
    await server.slash("manage bar", member=server.one)
    assert await server.say("apple") == ""
    await server.slash("manage unbar", member=server.one)
    await server.play("apple")
    assert ":f> mod blocked one from playing" in await server.ask("manage log")


@pytest.mark.parametrize("command", ["log", "export", "reset-rankings", "bar", "unbar", "roles"])
async def test_members_cannot_moderate(server, command):
    options = {"bar": {"member": server.two}, "unbar": {"member": server.two}, "roles": {"award": "leader"}}
    assert "moderators" in refusal(
        await server.slash(f"manage {command}", server.one, **options.get(command, {}))
    )


async def test_rankings_are_reset_only_after_a_confirmation(server):
    await server.start()
    await server.play("apple")
    await server.mod.click((await server.slash("manage reset-rankings")).response, label="Cancel")
    assert server.tally(server.one, "points") == (9,)
    await server.mod.click(
        (await server.slash("manage reset-rankings")).response, label="Reset the leaderboard"
    )
    assert "Nobody" in await server.ask("shiritori leaderboard")
    assert server.words() == ["apple"]


async def test_the_export_holds_every_word_and_no_formula(server):
    await server.start()
    await server.play("apple egg")
    server.sql("UPDATE moves SET word = '=1+1' WHERE word = 'egg'")
    data = server.download((await server.slash("manage export")).response)
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert [(row["word"], row["points"]) for row in rows] == [("apple", "9"), ("'=1+1", "5")]


async def test_the_leaderboard_is_paged_by_period_and_shows_your_own_place(server):
    await server.start()
    words = "tat tent test that tilt tint toast toot tort tout trot".split()
    for number, word in enumerate(words):
        await server.play(word, server.member(f"player{number}"))
    server.backend.advance_clock(8 * 86400)
    await server.play("tot")
    board = await server.ask("shiritori leaderboard", server.one, by="points", period="all")
    assert "You are number 11 of 12, with 3 points" in board
    assert "Page 1 of 2" in board
    assert "number 1 of 1, with 1 word" in await server.ask(
        "shiritori leaderboard", server.one, by="words", period="week"
    )
    assert "12 players" in await server.ask("shiritori stats", server=True)


async def test_a_long_game_gets_a_recap_and_passing_its_record_a_mention(server):
    await server.start()
    words = "tat tent test that tilt tint toast toot tort tout"
    await server.play(words)
    await server.say("tent")
    (recap,) = server.channel.last_message.attachments
    assert "Best word: that, 7 points" in recap.description
    await server.play(f"{words} trot tot")
    assert server.notices[1:] == ["🏆 A new channel record: more than 10 words!"]


@pytest.fixture
async def roles(server):
    """From the top: the bot, the keeper, a prize."""
    manage = discord.Permissions(manage_roles=True, manage_messages=True)
    server.prize, keepers = (
        server.guild.create_role("Prize"),
        server.guild.create_role("Keeper", permissions=manage),
    )
    server.backend.edit_role(server.guild.id, keepers.id, {"position": 2})
    server.backend.edit_role(server.guild.id, server.prize.id, {"position": 1})
    server.keeper, server.keepers = server.member("keeper", roles=[keepers]), keepers
    await server.env.settle()
    return server


def holders(server):
    members = server.backend.get_guild(server.guild.id).members
    return [user_id for user_id, member in members.items() if server.prize.id in member.role_ids]


async def test_the_leaders_role_follows_the_lead_in_stars(roles):
    await roles.slash("manage roles", roles.keeper, award="leader", role=roles.prize)
    await roles.start()
    await roles.play("quiz", roles.mod)
    for words, who in ((["zebra"], roles.two), (["ant", "tea"], roles.three)):
        for word in words:
            await roles.play(word, who)
            await roles.play({"zebra": "aqua", "ant": "tact", "tea": "area"}[word], roles.member(word))
        await roles.env.advance_time(31)
        assert holders(roles) == [who.id]
    await roles.mod.click(
        (await roles.slash("manage reset-rankings")).response, label="Reset the leaderboard"
    )
    await roles.env.advance_time(31)
    assert holders(roles) == []


async def test_the_breakers_role_moves_and_is_turned_off_when_discord_refuses(roles):
    await roles.slash("manage roles", roles.keeper, award="breaker", role=roles.prize)
    await roles.start()
    await roles.play("cat", roles.two)
    await roles.say("zoo", roles.two)
    await roles.play("cat")
    await roles.say("zoo")
    assert holders(roles) == [roles.one.id]
    await roles.slash("shiritori restore")
    assert holders(roles) == [roles.two.id]
    roles.env.inject_error("*", "*/roles/*", status=403, code=50013)
    await roles.play("toad", roles.three)
    await roles.say("zoo", roles.three)
    assert roles.sql("SELECT * FROM award_roles") == []
    assert any("stopped giving the breaker role" in notice for notice in roles.notices)


async def test_a_role_out_of_reach_is_refused_with_the_reason(roles):
    async def choose(who, role):
        return refusal(await roles.slash("manage roles", who, award="leader", role=role))

    assert "you need the Manage Roles" in await choose(roles.mod, roles.prize)
    assert "not below your highest role" in await choose(roles.keeper, roles.keepers)
    (bots,) = roles.backend.get_member(roles.guild.id, roles.backend.bot_user.id).role_ids
    roles.backend.edit_role(roles.guild.id, bots, {"position": 1})
    roles.backend.edit_role(roles.guild.id, roles.keepers.id, {"position": 5})
    roles.backend.edit_role(roles.guild.id, roles.prize.id, {"position": 3})
    assert "not below my highest role" in await choose(roles.keeper, roles.prize)
    roles.backend.edit_role(roles.guild.id, bots, {"permissions": 0})
    assert "I need the Manage Roles" in await choose(roles.keeper, roles.prize)
    assert roles.sql("SELECT * FROM award_roles") == []
