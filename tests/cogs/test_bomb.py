"""The word bomb in a server."""

import pytest

from core.rules.shiritori.modes import FIRST_FUSE
from tests.support.bombs import answer, asked
from tests.support.simulated import CROSS, TICK, bold, labels, pinged, private, refusal, text_of

FUSE = FIRST_FUSE + 1


async def begin(server, *others, **options):
    server.lobby = await server.start(mode="bomb", **options)
    for who in others:
        await who.click(server.lobby, label="Join")
    await server.mod.click(server.lobby, label="Start")
    return server


@pytest.fixture
async def bomb(server):
    """The moderator is on turn, then member one. Each has two lives."""
    return await begin(server, server.one, party_lives=2)


async def reply(server, who, language="en"):
    word = answer(server.bot.library.lexicon(language), asked(server.notices[-1]), server.words())
    await server.play(word, who)
    return word


async def test_a_prompt_is_one_short_message_that_pings_the_player_on_turn(bomb):
    (prompt,) = bomb.posts
    assert pinged(prompt) == [bomb.mod.id] and len(prompt.content) < 250
    assert prompt.content.startswith("# ") and f"<t:{int(bomb.live('deadline')[0])}:R>" in prompt.content
    word = await reply(bomb, bomb.mod)
    assert [pinged(post) for post in bomb.posts[1:]] == [[bomb.one.id]]
    await reply(bomb, bomb.one)
    still_needed = bomb.notices[-1].rpartition(": ")[2].lower().split()
    assert set(still_needed) == set("abcdefghiklmnoprstuvwy") - set(word)


async def test_wrong_words_cost_nothing_and_each_kind_is_explained_once_a_turn(bomb):
    letters, deadline = asked(bomb.notices[-1]), bomb.live("deadline")
    marks = [await bomb.say(word, bomb.mod, 1) for word in ("qwerqwer", "qazqaz", "jazz", "k")]
    assert marks == [CROSS, CROSS, CROSS, ""]
    assert await bomb.say("qwerqwer", bomb.one, 1) == ""
    assert [(asked(post.content), pinged(post)) for post in bomb.posts[1:]] == [(letters, [])] * 2
    assert (bomb.lives(), bomb.live("deadline")) == ([2, 2], deadline)
    await reply(bomb, bomb.mod)
    await bomb.say("qwerqwer", bomb.one, 1)
    assert (len(bomb.posts), bomb.tally(bomb.mod, "words, mistakes")) == (5, (1, 0))


async def test_the_fuse_costs_a_life_and_the_second_blast_gives_the_word_away(bomb):
    letters = asked(bomb.notices[-1])
    await bomb.env.advance_time(FUSE)
    assert (asked(bomb.notices[-1]), bomb.lives(), pinged(bomb.posts[-1])) == (
        letters,
        [1, 2],
        [bomb.one.id],
    )
    await bomb.restart()
    await bomb.env.advance_time(FUSE)
    assert asked(bomb.notices[-1]) != letters and letters in bomb.notices[-1].split("`")[3]


async def test_the_end_shows_the_winner_the_longest_word_and_rematch(bomb):
    words = [await reply(bomb, who) for who in (bomb.mod, bomb.one)]
    await bomb.env.advance_time(3 * FUSE)
    ending = bomb.channel.last_message
    assert bomb.endings() == [("last_standing", bomb.one.id)]
    assert f"{bomb.one.mention} wins" in ending.content and bold(ending.content)[-1] == max(words, key=len)
    assert bomb.tally(bomb.one, "wins, words") == (1, 1)
    assert "4 stars" in await bomb.ask("shiritori leaderboard", by="stars")
    await bomb.one.click(ending, label="Rematch")
    assert bomb.live("mode, turn") == ("bomb", None)


async def test_a_word_that_is_blocked_after_it_is_played_is_not_shown_as_the_longest(bomb):
    shorter, longer = sorted([await reply(bomb, who) for who in (bomb.mod, bomb.one)], key=len)
    await bomb.ask("words block", word=longer)
    await bomb.env.advance_time(3 * FUSE)
    assert bold(bomb.notices[-1])[-1] == shorter


async def test_a_restored_game_goes_on_with_a_prompt_that_was_not_given_away(bomb):
    await reply(bomb, bomb.mod)
    await bomb.env.advance_time(2 * FUSE)
    last = asked(bomb.notices[-1])
    await bomb.env.advance_time(FUSE)
    await bomb.mod.click(bomb.channel.last_message, label="Restore (moderators)")
    assert (bomb.lives(), bomb.tally(bomb.mod, "wins")) == ([1, 1], (0,))
    assert asked(bomb.notices[-1]) != last
    await reply(bomb, bomb.one)


async def test_a_word_typed_while_the_bot_was_down_counts(bomb):
    word = answer(bomb.bot.library.english, asked(bomb.notices[-1]), [])
    missed = bomb.put(word, bomb.mod, heard=False)
    at_the_old_prompt = bomb.put("jazz", bomb.one, heard=False)
    await bomb.restart()
    assert (bomb.marks(missed), bomb.marks(at_the_old_prompt)) == (TICK, "")
    assert (bomb.lives(), pinged(bomb.posts[-1])) == ([2, 2], [bomb.one.id])
    await reply(bomb, bomb.one)


@pytest.mark.parametrize("how", ["bar", "forget"])
async def test_a_bar_or_forgetting_hands_over_the_game(bomb, how):
    await reply(bomb, bomb.mod)
    await reply(bomb, bomb.one)
    if how == "bar":
        await bomb.slash("manage bar", member=bomb.one)
    else:
        await bomb.one.click((await bomb.slash("forget-me", bomb.one)).response, label="Forget me")
        assert str(bomb.one.id) not in str(bomb.sql("SELECT * FROM games"))
    assert bomb.endings() == [("last_standing", bomb.mod.id)]


async def test_the_computer_takes_a_seat_and_its_move_shares_the_prompts_message(server):
    await begin(server, opponent="hard")
    for _ in range(5):
        await reply(server, server.mod)
    assert [pinged(post) for post in server.posts] == [[server.mod.id]] * 6
    assert len(server.words()) + 3 - server.lives()[1] >= 10


async def test_a_players_button_seats_the_computer_at_each_level_in_turn(server):
    lobby = await server.start(mode="bomb")
    assert "Join first" in refusal(await server.one.click(lobby, label="Add the bot"))
    seen = []
    for label in ("Add the bot", "Bot: easy", "Bot: normal", "Bot: hard", "Add the bot"):
        await server.mod.click(lobby, label=label)
        seen.append((server.live("json_extract(rules, '$.opponent')")[0], len(server.lives())))
    assert seen == [("easy", 2), ("normal", 2), ("hard", 2), (None, 1), ("easy", 2)]
    await server.mod.click(lobby, label="Start")
    await reply(server, server.mod)
    assert len(server.words()) + 3 - server.lives()[1] == 2


async def test_alone_it_is_a_run_for_a_personal_best_that_wins_nothing(server):
    for words, best, is_new in ((2, 2, True), (1, 2, False), (3, 3, True)):
        await begin(server, party_lives=1)
        for _ in range(words):
            await reply(server, server.mod)
        await server.env.advance_time(FUSE)
        assert (server.sql("SELECT words FROM personal_bests"), "🏆" in server.notices[-1]) == (
            [(best,)],
            is_new,
        )
    assert server.tally(server.mod, "wins") == (0,)
    await begin(server, party_lives=1, turn_seconds=120)
    assert server.live("record") == (0,)
    await server.mod.click((await server.slash("forget-me")).response, label="Forget me")
    assert server.sql("SELECT * FROM personal_bests") == []


async def test_a_restored_run_does_not_have_to_beat_itself(server):
    await begin(server, party_lives=1)
    await reply(server, server.mod)
    await server.env.advance_time(FUSE)
    await server.mod.click(server.channel.last_message, label="Restore (moderators)")
    assert server.live("length, record") == (1, 0)


async def test_play_opens_one_for_a_member_whatever_twists_the_chain_has(server):
    await server.ask("shiritori settings", members_start=True, link=2, first_letter="a")
    await server.ask("play", server.one, game="bomb")
    assert labels(server.posts[-1]) == ["Join", "Leave", "Start", "Add the bot"]
    await server.one.click(server.channel.last_message, label="Start")
    await reply(server, server.one)


async def test_a_hint_and_check_go_by_the_prompt(bomb):
    pattern = private(await bomb.slash("shiritori hint")).split("`")[1].replace(" ", "")
    letters, start = asked(bomb.notices[-1]), pattern.rstrip("_")
    assert any(
        letters in key and len(key) == len(pattern) for key in bomb.bot.library.english.familiar_keys(start)
    )
    assert f"does not contain **{letters.upper()}**" in text_of(await bomb.slash("check", word="jazz"))


async def test_each_prompts_hint_is_paid_for_once(server):
    await begin(server)
    for _ in range(2):
        assert "already" not in await server.ask("shiritori hint")
        assert "had this hint already" in await server.ask("shiritori hint")
        await server.env.advance_time(FUSE)


async def test_new_rules_keep_a_prompt_fair_but_cannot_change_the_kind_of_game(bomb):
    assert "word bomb" in refusal(await bomb.slash("shiritori settings", mode="party", now=True))
    banned = asked(bomb.notices[-1])[0]
    await bomb.env.advance_time(FUSE - 3)
    await bomb.ask("shiritori settings", banned_letter=banned, now=True)
    await bomb.env.advance_time(FUSE - 3)
    assert (bomb.lives(), pinged(bomb.posts[-1]), len(bomb.posts)) == ([2, 2], [bomb.mod.id], 2)
    assert banned not in asked(bomb.notices[-1]) + bomb.notices[-1].rpartition(": ")[2].lower()


async def test_a_run_keeps_the_fuse_that_its_best_is_filed_under(server):
    await begin(server, turn_seconds=120)
    assert "plays alone" in refusal(await server.slash("shiritori settings", turn_seconds=8, now=True))


async def test_it_is_played_in_any_alphabet_and_says_why_not_in_japanese(server, add_language):
    add_language("ja")
    add_language("pl")
    assert "needs an alphabet" in refusal(await server.slash("shiritori start", mode="bomb", language="ja"))
    await begin(server, language="pl")
    assert "Ł" in server.notices[-1]
    for _ in range(10):
        await reply(server, server.mod, "pl")
