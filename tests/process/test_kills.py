"""SIGKILL under load, with the database held against the reactions that the server saw.

WORDPLAY_KILLS sets the number of kills; docs/performance.md has the figures for 200.
"""

import asyncio
import os
import random

from harness.loopback.stage import endless_word, until
from harness.loopback.world import OWNER_ID, PLAYER_ID

KILLS = int(os.environ.get("WORDPLAY_KILLS", "8"))
MODES = (
    {},
    {"mode": "endless"},
    {"mode": "versus", "opponent": "hard"},
    {"mode": "party", "turn_seconds": 120},
)


def check(stage, sent):
    """Every ✅ is stored, every chain is its channel's words in order, and the totals agree with the moves."""
    stored = {channel: [] for channel in sent}
    query = "SELECT channel_id, message_id FROM moves JOIN games ON id = game_id WHERE user_id ORDER BY id, position"
    for channel, message_id in stage.sql(query):
        stored[channel].append(message_id)
    for channel, messages in sent.items():
        done = len(stored[channel])
        assert stored[channel] == [int(each["id"]) for each in messages[:done]]
        assert {stage.marks(each) for each in messages[:done]} <= {"✅", ""}
        assert not any(map(stage.marks, messages[done:]))
    assert stage.sql("SELECT sum(length), total(points) FROM games") == stage.sql(
        "SELECT count(*), total(points) FROM moves"
    )
    assert stage.sql("SELECT total(words), total(mistakes) FROM tallies WHERE period = 'all'") == [
        (sum(map(len, stored.values())), 0)
    ]
    return sum(map(len, stored.values()))


async def test_no_ticked_word_is_lost_and_none_counts_twice(stage):
    rng, stage.rest.buckets = random.Random(2026), None
    # People's words go from s to s, or in versus from t to u; only the computer's go from u to t.
    pool = [endless_word(number) for number in range(150 * KILLS + 500)]
    stage.use_words([*pool, *(f"t{word}u" for word in pool), *(f"u{word}t" for word in pool)])
    modes = {channel: options.get("mode") for options in MODES for channel in stage.add_games(2, **options)}
    sent = {channel: [] for channel in modes}

    async def load():
        while True:
            channel = rng.choice(list(modes))
            number = len(sent[channel])
            word = f"t{pool[number]}u" if modes[channel] == "versus" else pool[number]
            sent[channel].append(await stage.say(channel, word, (OWNER_ID, PLAYER_ID)[number % 2]))
            await asyncio.sleep(0.002)

    def all_are_stored():
        return stage.sql("SELECT count(*) FROM moves WHERE user_id") == [(sum(map(len, sent.values())),)]

    in_flight = unticked = 0
    for number in range(KILLS):
        process = await stage.connected()
        if number % 4 == 3:  # or so many short lives would let a backlog grow past the cap
            await until(all_are_stored)
        reacted = stage.rest.reacted
        typing = asyncio.create_task(load())
        if rng.random() < 0.8:  # the rest may fall before the catch-up has begun
            await until(lambda: stage.rest.reacted > reacted)  # noqa: B023
        await asyncio.sleep(rng.uniform(0, 0.3))
        process.kill()
        await process.wait()
        await asyncio.sleep(rng.uniform(0, 0.05))
        typing.cancel()
        unticked, before = (
            check(stage, sent) - sum(bool(stage.marks(m)) for each in sent.values() for m in each),
            unticked,
        )
        in_flight += unticked > before

    await stage.connected()
    await until(all_are_stored)
    total = check(stage, sent)
    assert stage.sql("PRAGMA integrity_check") == [("ok",)]
    print(f"{KILLS} kills, {total:,} words; {in_flight} kills fell between a commit and its reaction")
