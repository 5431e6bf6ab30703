"""Moves a second under SimCord, with 50 channels each sending a word at once for 20 rounds.

Each round is timed to its last reaction, or its last message in the modes that must also post one.
"""

import asyncio
import gc
import io
import random
import subprocess
import sys
import time
import zipfile
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any

import discord
import simcord

from cogs.client import WordplayBot
from core.files import ROOT
from core.lexicon.library import Library
from core.rules.shiritori import judging, prompts
from core.settings import Settings
from core.shiritori.lifecycle import require_game
from core.shiritori.referee import Referee
from core.store.database import Connection

CHANNELS, ROUNDS, RUNS = 50, 20, 9
RELEASE = "dd9942d"  # whose classic game is the baseline for today's
MODES: dict[str, dict[str, Any]] = {
    "classic": {},
    "endless": {"mode": "endless"},
    "all twists": {
        "lives": 3,
        "take_turns": True,
        "min_length": 4,
        "banned_letter": "z",
        "required_letter": "e",
    },
    "party": {"mode": "party", "turn_seconds": 120},
    "bomb": {"mode": "bomb", "turn_seconds": 120},
    "versus": {"mode": "versus", "opponent": "normal"},
    "versus, hard": {"mode": "versus", "opponent": "hard"},
}


class ReactOnly(discord.Client):
    """The baseline, which stores nothing. With `posts`, it also sends the message that a turn needs."""

    def __init__(self, posts: bool) -> None:
        super().__init__(intents=discord.Intents(guilds=True, guild_messages=True, message_content=True))
        self.posts = posts

    async def on_message(self, message: discord.Message) -> None:
        """Accept anything."""
        if not message.author.bot:
            await message.add_reaction("✅")
            if self.posts:
                await message.channel.send("Your turn.")


def _word_supply(library: Library) -> dict[str, Iterator[str]]:
    """By first letter, long words that pass every twist and end in s."""
    supply: dict[str, Iterator[str]] = {}
    for letter in "abcdefghijklmnopqrstuvwxyz":
        words = [w.text for w in library.english.starting(letter) if len(w.text) > 5 and w.text[-1] == "s"]
        words = [word for word in words if "e" in word and "z" not in word] or words
        random.Random(0).shuffle(words)
        supply[letter] = cycle(words)
    return supply


def _valid_word(db: Connection, bot: WordplayBot, channel_id: int, supply: dict[str, Iterator[str]]) -> str:
    stored = require_game(db, channel_id)
    context = Referee(bot.services.words).context(db, stored)
    if stored.game.prompt:
        return next(prompts.answers(stored.game, context, random.random())).text
    words = supply[stored.game.needed[0] if stored.game.needed else "s"]
    return next(word for word in words if not judging.assess(word, -1, stored.game, context)[1])


async def _start_games(env: simcord.Env, options: dict[str, Any] | None) -> tuple[list[int], list[int]]:
    guild = env.create_guild()
    role = guild.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
    players = [guild.add_member(env.create_user(name), roles=[role]) for name in ("one", "two")]
    channels = [guild.create_text_channel(f"game-{number}") for number in range(CHANNELS)]
    for channel in channels if options is not None else ():
        opening = (await players[0].slash(channel, "shiritori start", **options or {})).response
        if opening and opening.components:
            await players[1].click(opening, label="Join")
            await players[1].click(opening, label="Start")
    await env.settle()
    return [channel.id for channel in channels], [player.id for player in players]


async def _rate(bot: discord.Client, options: dict[str, Any] | None, posts: bool, library: Library) -> float:
    supply = _word_supply(library)
    async with simcord.run(bot) as env:
        channels, players = await _start_games(env, options)
        round_over, due, spent = asyncio.Event(), 0, 0.0

        def count(event: str, payload: Mapping[str, Any]) -> None:
            nonlocal due
            is_post = posts and event == "MESSAGE_CREATE" and payload["author"].get("bot")
            if is_post or (event == "MESSAGE_REACTION_ADD" and payload["emoji"]["name"] != "🎯"):
                assert is_post or payload["emoji"]["name"] == "✅", "the benchmark played a bad word"
                due -= 1
                if not due:
                    round_over.set()

        env.backend.subscribers.append(count)
        gc.collect()
        for number in range(ROUNDS):
            words = {}
            for channel in channels:
                words[channel] = (
                    await bot.db.read(_valid_word, bot, channel, supply)
                    if isinstance(bot, WordplayBot)
                    else "word"
                )
            round_over.clear()
            due, started = CHANNELS * (1 + posts), time.perf_counter()
            for channel, word in words.items():
                env.backend.create_message(channel, players[number % 2], word)
            await asyncio.wait_for(round_over.wait(), 30)
            spent += time.perf_counter() - started
            await env.settle()
    await bot.close()
    return CHANNELS * ROUNDS / spent


def _one_run(folder: Path, options: dict[str, Any] | None, posts: bool) -> float:
    bot = ReactOnly(posts) if options is None else WordplayBot(Settings(data_dir=folder))
    return asyncio.run(_rate(bot, options, posts, Library(Settings())))


def in_a_fresh_process(folder: Path, options: dict[str, Any] | None, posts: bool) -> float:
    """What one run leaves on the heap changes how often the next collects garbage, and so its rate by half."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_one_run, folder, options, posts).result()


def _classic_rate_of(code: Path, data: Path) -> float:
    """One classic run by the code in a folder, with that code's own copy of this benchmark."""
    script = (
        "import sys, pathlib, tools.bench.throughput as bench; "
        "print(bench._one_run(pathlib.Path(sys.argv[1]), {}, False))"
    )
    return float(subprocess.check_output([sys.executable, "-c", script, data], cwd=code))


def _compare_with_the_release(folder: Path) -> None:
    """Print the classic game's rate beside the release's, from pairs of runs in which each goes first in turn."""
    try:
        archive = subprocess.check_output(["git", "archive", "--format=zip", RELEASE], cwd=ROOT)
    except (OSError, subprocess.CalledProcessError):
        print(f"  The comparison with {RELEASE} is skipped. It needs git, and a clone with that commit.")
        return
    zipfile.ZipFile(io.BytesIO(archive)).extractall(release := folder / RELEASE)
    rates: dict[Path, list[float]] = {ROOT: [], release: []}
    for number in range(2 * RUNS):
        for code in (ROOT, release) if number % 2 else (release, ROOT):
            rates[code].append(_classic_rate_of(code, folder / f"{code == ROOT} {number}"))
    ratio = median(ours / old for ours, old in zip(rates[ROOT], rates[release], strict=True))
    print(
        f"  classic: {median(rates[ROOT]):,.0f} against {median(rates[release]):,.0f} at {RELEASE}; "
        f"the median ratio of {2 * RUNS} pairs is {ratio:.2f}",
        flush=True,
    )


def run(folder: Path) -> None:
    """Print the medians of alternating runs."""
    _compare_with_the_release(folder)
    print(f"  {'':14}{'Wordplay':>9}{'react-only':>17}{'react and post':>21}")
    for name, options in MODES.items():
        posts = options.get("mode") in ("party", "bomb", "versus")
        ours, reacting, posting = [], [], []
        for number in range(RUNS):
            ours.append(in_a_fresh_process(folder / f"{name} {number}", options, posts))
            reacting.append(in_a_fresh_process(folder, None, posts=False))
            posting += [in_a_fresh_process(folder, None, posts=True)] if posts else []
        rates = (median(each) for each in (reacting, posting) if each)
        baselines = "".join(f"{rate:>10,.0f} ({median(ours) / rate:4.0%})    " for rate in rates)
        print(f"  {name:14}{median(ours):>9,.0f}{baselines}", flush=True)
