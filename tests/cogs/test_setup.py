"""/setup, the hub and the weekly recap."""

import json

import pytest

from cogs.delivery.clock import DAY, HOUR
from core.servers.zones import day_in
from tests.support.simulated import labels, private, refusal

HUB = ["Play", "Daily puzzle", "Leaderboard", "How to play"]


def hubs(server):
    return [each for each in server.channel.history() if labels(each) == HUB]


def filled_in(shown):
    """What a form holds when it opens."""
    *fields, switches = (row["component"] for row in shown.modal["components"])
    return {
        field["custom_id"]: next(
            (each["value"] for each in field.get("options", ()) if each.get("default")), field.get("value")
        )
        for field in fields
    } | {each["value"]: each.get("default", False) for each in switches["options"]}


async def submit(server, shown=None, **changes):
    values = filled_in(shown := shown or await server.slash("setup")) | changes
    ticked = [name for name in ("daily", "recap", "clean_words") if values.pop(name)]
    return await server.mod.submit_modal(
        shown, values | {"language": [values["language"]], "switches": ticked}
    )


def rules(server, *names):
    return [json.loads(server.live("rules")[0])[name] for name in names]


@pytest.mark.parametrize(
    ("preset", "expected"),
    [("relaxed", ["endless", False]), ("classic", ["classic", False]), ("strict", ["classic", True])],
)
async def test_a_preset_starts_the_chain_and_pins_the_hub(server, preset, expected):
    private(await server.slash("setup", preset=preset, time_zone="tokyo"))
    await server.play("apple")
    (hub,) = hubs(server)
    assert rules(server, "mode", "strict") == expected and hub.pinned and "🎯" in hub.content
    assert ("strict" in hub.content) is (preset == "strict")
    present = {"preset": preset, "language": "en", "time_zone": "Asia/Tokyo", "daily": True, "recap": True}
    assert filled_in(await server.slash("setup")) == present | {"clean_words": False}


async def test_running_it_again_keeps_the_chain_its_twists_and_the_one_hub(server):
    await server.start(mode="endless", min_length=3, reuse_after=50)
    await server.play("apple egg")
    private(await submit(server))
    private(await submit(server, preset="strict", daily=False, recap=False))
    (hub,) = hubs(server)
    assert (server.words(), rules(server, "strict", "min_length")) == (["apple", "egg"], [True, 3])
    assert hub.content.startswith("**Word chain")
    await server.ask("setup", preset="classic")
    assert list(filled_in(await server.slash("setup")).values())[-3:] == [False, False, False]


async def test_a_second_channel_leaves_the_posts_where_they_are(server):
    await server.ask("setup", preset="classic")
    first, server.channel = server.channel, server.guild.create_text_channel("more")
    await server.ask("setup", preset="relaxed")
    posts = server.sql("SELECT channel_id FROM puzzle_posts UNION ALL SELECT channel_id FROM recap_posts")
    assert posts == [(first.id,)] * 2


async def test_another_language_waits_for_a_button_once_the_chain_has_words(server, add_language):
    add_language("fr")
    await submit(server, language="fr")
    await submit(server, language="en")
    await server.play("apple")
    answer = (await submit(server, language="fr", preset="relaxed")).response
    assert (server.words(), rules(server, "mode", "language")) == (["apple"], ["endless", "en"])
    await server.mod.click(answer, label="New chain in French")
    assert rules(server, "mode", "language") == ["endless", "fr"]
    assert "Jouer" in labels(next(each for each in server.channel.history() if each.pinned))
    await server.ask("shiritori restore")
    assert server.words() == ["apple"]


async def test_a_language_that_is_not_there_is_offered_and_names_the_owners_one_command(server):
    offered = await server.mod.autocomplete(server.channel, "shiritori start", "language", "kor")
    assert [(each["name"], each["value"]) for each in offered] == [("Korean (not added yet)", "ko")]
    answers = [
        refusal(await server.slash("shiritori start", language=name)) for name in ("ko", "Korean", "한국어")
    ]
    answers.append((await submit(server, language="ko")).response.content)
    assert all(answer.endswith("wordplay language add ko") for answer in answers)
    assert server.sql("SELECT * FROM games") == []


async def test_a_mistyped_zone_changes_nothing_and_the_form_comes_back_filled_in(server):
    answer = (await submit(server, preset="strict", time_zone="Pariss", recap=False)).response
    assert "Pariss" in answer.content and server.sql("SELECT * FROM games") == []
    again = filled_in(await server.mod.click(answer, label="Try again"))
    assert (again["preset"], again["daily"], again["recap"]) == ("strict", True, False)


async def test_clean_words_is_set_in_the_form_or_by_its_option_and_each_change_is_logged(server):
    answer = (await submit(server, clean_words=True, time_zone="Pariss")).response
    assert "Clean words is on" in private(
        await submit(server, await server.mod.click(answer, label="Try again"))
    )
    await server.ask("setup", preset="relaxed")
    assert filled_in(await server.slash("setup"))["clean_words"]
    await server.ask("setup", preset="relaxed", clean_words=False)
    assert not filled_in(await server.slash("setup"))["clean_words"]
    logged = server.sql("SELECT deed FROM moderator_actions WHERE deed LIKE 'clean%' ORDER BY id")
    assert logged == [("clean_words_on",), ("clean_words_off",)]
    assert "turned clean words off" in await server.ask("manage log")


async def test_clean_words_by_itself_is_for_moderators_and_starts_no_chain(server):
    assert "moderators" in refusal(await server.slash("setup", server.one, clean_words=True))
    private(await server.slash("setup", clean_words=True))
    assert (server.sql("SELECT clean_words FROM guilds"), server.sql("SELECT * FROM games")) == ([(1,)], [])


async def test_it_is_refused_to_a_member_and_over_a_party(server):
    assert "moderators" in refusal(await server.slash("setup", server.one))
    await server.start(mode="party")
    assert "Another game" in refusal(await server.slash("setup", preset="classic", time_zone="Paris"))
    assert server.sql("SELECT time_zone FROM guilds") == [("UTC",)] and hubs(server) == []


async def test_it_names_the_permissions_that_are_missing(server):
    server.bot_may(pin_messages=False, create_public_threads=False)
    answer = await server.ask("setup", preset="classic")
    assert "Pin Messages" in answer and "Create Public Threads" in answer and not hubs(server)[0].pinned


async def test_the_hubs_buttons_answer_privately_and_leave_it_as_it_is(server):
    await server.ask("setup", preset="classic")
    await server.play("apple", server.two)
    await server.play("egg")
    (hub,) = hubs(server)
    await server.restart()
    answers = [
        private(await server.one.click(hub, label=label)) for label in ("Play", "Leaderboard", "How to play")
    ]
    assert "**egg**" in answers[0] and "one · 1 star" in answers[1] and "✏️" in answers[2]
    assert [each.content for each in hubs(server)] == [hub.content]


async def test_the_hub_follows_midnight_the_goal_and_a_stop_and_can_be_deleted(server):
    await submit(server, time_zone="Tokyo", daily=False)
    shown = [hubs(server)[0].content]
    await server.env.advance_time(15 * HOUR + 60)
    shown.append(hubs(server)[0].content)
    await server.play("apple")
    server.sql("""UPDATE goals SET goal = '["words", 1]' """)
    await server.play("egg")
    shown.append(hubs(server)[0].content)
    await server.ask("shiritori stop")
    shown.append(hubs(server)[0].content)
    assert len(set(shown)) == 4 and "is done" in shown[2]
    server.backend.delete_message(server.channel.id, hubs(server)[0].id)
    await server.ask("setup", preset="classic")
    assert len(hubs(server)) == 1


async def test_the_welcome_leads_to_the_form(server):
    server.dispatch("guild_join", server.bot.get_guild(server.guild.id))
    await server.env.settle()
    welcome = server.channel.last_message
    assert "</setup:" in welcome.content and "moderators" in refusal(
        await server.one.click(welcome, label="Set up")
    )
    await submit(server, await server.mod.click(welcome, label="Set up"))
    assert len(hubs(server)) == 1


def recaps(server):
    return [each for each in server.channel.history() if each.attachments and labels(each) == ["Play"]]


async def test_the_recap_comes_once_on_monday_in_the_servers_time_and_not_after_a_quiet_week(server):
    await submit(server, time_zone="Los Angeles", daily=False)
    for word, who in (
        ("apple", server.one),
        ("equip", server.two),
        ("pussy", server.one),
        ("yacht", server.three),
    ):
        await server.play(word, who)
    await server.play("titties shitheads", server.one)
    await server.ask("manage bar", member=server.three)
    sunday = day_in("UTC", server.now) + 3
    for day in (sunday - 1, sunday):
        server.sql("INSERT INTO puzzle_tries VALUES (?, ?, 0, 'AT', 2, '')", server.two.id, day)
        server.sql("INSERT INTO puzzle_players VALUES (?, ?, ?, 0)", server.guild.id, day, server.two.id)
    await server.env.advance_time(4 * DAY + 17 * HOUR - 60)  # from Thursday in UTC to 08:59 there
    assert recaps(server) == []
    await server.env.advance_time(120)
    (recap,) = recaps(server)
    assert recap.content.splitlines()[1:] == [
        "🥇 one · 2 stars",
        "🥈 two · 1 star",
        "Longest chain: **6 words**",
        "Best word: **equip, 16 points** · two",
        "Puzzle streak: **2 days** · two",
        "👥 3 people played. The week before: 0.",
    ]
    assert recap.mentions == []
    await server.restart()
    await server.env.advance_time(14 * DAY)
    assert len(recaps(server)) == 1


async def test_a_change_of_zone_or_language_keeps_the_twists(server, add_language):
    add_language("fr")
    await server.start(mode="endless", lives=3, take_turns=True)
    await submit(server, time_zone="Paris", language="fr")
    await submit(server, time_zone="Berlin")
    assert rules(server, "mode", "language", "lives", "take_turns") == ["endless", "fr", 3, True]


async def test_no_post_buries_a_new_hub(server):
    await server.start()
    await server.play("apple")
    await server.env.advance_time(4 * DAY + 12 * HOUR)  # to Monday's noon
    await server.ask("setup", preset="classic")
    await server.env.advance_time(HOUR)
    assert [labels(each) for each in server.posts if each.components] == [HUB]
