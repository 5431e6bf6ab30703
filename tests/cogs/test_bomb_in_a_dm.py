"""A run for a personal best, in a DM."""

import discord
import pytest

from cogs.delivery.clock import DAY
from core.rules.shiritori.modes import FIRST_FUSE
from tests.support.bombs import answer, asked
from tests.support.simulated import CROSS, TICK, choose, is_refused, labels, refusal

FUSE = FIRST_FUSE + 1


class Runner:
    def __init__(self, server):
        self.server, self.user, self.used = server, server.env.create_user("alone"), []

    @property
    def last(self):
        return [each for each in self.user.dm_channel.history() if not each.flags.ephemeral][-1]

    async def begin(self):
        assert not is_refused(await self.user.slash("play", game="bomb"))
        self.lobby = self.last
        await self.user.click(self.lobby, label="Start")

    async def say(self, text):
        message = await self.user.send_dm(text)
        stored = self.server.backend.get_message(self.user.dm_channel.id, message.id)
        return "".join(each.emoji for each in stored.reactions)

    async def reply(self, language="en"):
        lexicon = self.server.bot.library.lexicon(language)
        assert await self.say(answer(lexicon, asked(self.last.content), self.used)) == TICK

    def stored(self):
        tables = ("games", "moves", "channels", "personal_bests")
        return [len(self.server.sql(f"SELECT * FROM {table}")) for table in tables]


@pytest.fixture
async def run(server):
    runner = Runner(server)
    await runner.begin()
    await runner.reply()
    return runner


async def test_a_run_ends_with_a_best_and_rematch_and_counts_in_no_table(server, run):
    assert (await run.say("qwerqwer"), labels(run.last)) == (CROSS, [])
    await run.reply()
    await server.env.advance_time(3 * FUSE)
    assert (server.endings(), server.sql("SELECT words FROM personal_bests")) == (
        [("solo_over", None)],
        [(2,)],
    )
    assert server.sql("SELECT 1 FROM tallies UNION SELECT 1 FROM mistakes") == []
    ending = run.last
    assert labels(ending) == ["Rematch"]
    for _ in range(2):
        lobby = (await run.user.click(ending, label="Rematch")).response
    await run.user.click(lobby, label="Start")
    assert server.sql("SELECT record FROM games WHERE outcome IS NULL") == [(2,)]
    assert "still going" in refusal(await run.user.click(ending, label="Rematch"))


async def test_a_restart_loses_no_word_and_costs_no_life(server, run):
    await server.bot.background.finish(0)
    word = answer(server.bot.library.english, asked(run.last.content), run.used)
    server.backend.create_message(run.user.dm_channel.id, run.user.id, word, broadcast=False)
    server.backend.advance_clock(3600)
    await server.restart()
    await server.env.advance_time(1)
    assert (server.sql("SELECT length FROM games"), server.lives()) == ([(2,)], [3])
    await run.reply()


async def test_other_games_can_be_played_beside_it_and_leaving_ends_it(server, run):
    assert not is_refused(await run.user.slash("play", game="match"))
    await run.user.click(run.lobby, label="Leave")
    assert (server.endings(), server.sql("SELECT words FROM personal_bests")) == (
        [("solo_over", None)],
        [(1,)],
    )


async def test_each_dictionary_is_on_offer_and_the_messages_are_in_the_members_language(
    server, add_language, monkeypatch
):
    add_language("fr")
    # SimCord's members all speak English.
    monkeypatch.setattr(
        discord.Interaction, "locale", property(lambda _: discord.Locale.german, lambda *_: None)
    )
    run = Runner(server)
    await choose(run.user, (await run.user.slash("play")).response, "Wortbombe auf Französisch")
    await run.user.click(run.last, label="Starten")
    await run.reply("fr")
    assert "Extraleben" in run.last.content


@pytest.mark.parametrize("has_a_lobby", [False, True])
async def test_forgetting_deletes_it_all(server, run, has_a_lobby):
    if has_a_lobby:
        await run.user.click(run.lobby, label="Leave")
        await run.user.slash("play", game="bomb")
    await run.user.click((await run.user.slash("forget-me")).response, label="Forget me")
    await run.user.send_dm("apple")
    await server.env.advance_time(3600)
    assert (run.stored(), len(server.bot.services.inbox.places()), len(server.bot.services.scheduler)) == (
        [0] * 4,
        0,
        0,
    )


async def test_it_is_erased_after_30_days_and_the_best_stays(server, run):
    await server.env.advance_time(3 * FUSE)
    for days, kept in ((29, 1), (2, 0), (31, 0)):
        server.backend.advance_clock(days * DAY)
        await server.restart()
        assert run.stored() == [kept, kept, kept, 1]
    assert server.sql("SELECT 1 FROM guilds WHERE removed_at") == []


async def test_the_fuse_waits_while_discord_refuses_our_messages(server, run):
    with server.failing("POST", status=403, code=50007):
        await server.env.advance_time(3600)
    assert server.lives() == [2]
