"""Seeded fortnights in one channel, through the real cogs: what ends each chain, and how much the bot says.

A dozen modelled members play about 25 words a day among chat. The lone words of that chat come from
../shared/chat.tsv, which is not part of the project.
"""

import asyncio
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import discord
import simcord

from cogs.client import WordplayBot
from core.files import ROOT
from core.lexicon.lexicon import Lexicon
from core.rules.shiritori.state import ESTABLISHED_FROM
from core.rules.vocabulary import Tier
from core.settings import Settings
from core.shiritori.lifecycle import require_game

CHAT_FILE = ROOT.parent / "shared" / "chat.tsv"
SEEDS, DAYS, MEMBERS, SITTINGS_A_DAY, TURNS_A_SITTING = (1, 2, 3), 14, 12, 5, range(2, 10)
DAY = 86_400
# How a turn goes, in per cent. The rest are good words.
MISHAPS = {"typo": 4, "repeat": 2, "slang": 2, "phrase": 2, "wrong letter": 1}
# The chance of each kind of chat before a turn.
CHAT_FROM_THE_FILE, REMARK, SENTENCE = 0.5, 0.04, 0.5
ON_A_PHONE = 0.5  # the share of members whose words begin with a capital

# Model-written. None of the slang is in the word list, and the remarks are words that our talk lists lack.
SLANG = """aliexpress bussin cheugy delulu enshittify fomo gyatt hangxiety insta jpop kpop lewk minecraft netflix oomf
periodt qrcode rizzler skibidi tiktok unalived venmo whatsapp xbox yassify zaddy""".split()
REMARKS = "lunch! 🍕|exhausted|*tomorrow|coffee ☕|raining|homework|traffic|pizza 😋|bedtime|weekend!".split(
    "|"
)
SENTENCES = "nice one|how is everyone today|that was a hard letter|be right back|good morning all".split("|")


@dataclass
class Fortnight:
    """What happened in one channel."""

    words: int = 0
    posts: int = 0
    # For each chain, the kind of message that ended it, and its length.
    endings: list[tuple[str, int]] = field(default_factory=list)


class Members:
    """What the modelled members type. They know the everyday words, and the common ones where those run out."""

    def __init__(self, seed: int, lexicon: Lexicon) -> None:
        self.chance, self._lexicon = random.Random(seed), lexicon
        rows = [line.split("\t") for line in CHAT_FILE.read_text(encoding="utf-8").splitlines()[1:]]
        self._chat, self._chat_weights = [row[0] for row in rows], [int(row[1]) for row in rows]

    def chat(self) -> Iterator[str]:
        """What is said between two turns."""
        if self.chance.random() < CHAT_FROM_THE_FILE:
            yield self.chance.choices(self._chat, self._chat_weights)[0]
        for share, texts in ((REMARK, REMARKS), (SENTENCE, SENTENCES)):
            if self.chance.random() < share:
                yield self.chance.choice(texts)

    def _word(self, letter: str, used: list[str]) -> str:
        for tier in Tier:
            if fresh := [word.text for word in self._lexicon.familiar(letter, tier) if word.text not in used]:
                return self.chance.choice(fresh)
        return next(word.text for word in self._lexicon.starting(letter) if word.text not in used)

    def turn(self, letter: str, used: list[str]) -> Iterator[tuple[str, str]]:
        """The messages of one turn, each with its kind."""
        shares = {"word": 100 - sum(MISHAPS.values()), **MISHAPS}
        kind, word = self.chance.choices(list(shares), list(shares.values()))[0], self._word(letter, used)
        # The last ten words are still in sight.
        forgotten = [each for each in used[:-10] if each.startswith(letter)]
        if kind == "typo" and len(word) > 3:
            at = self.chance.randrange(1, len(word) - 1)
            yield kind, word[:at] + word[at + 1] + word[at] + word[at + 2 :]
        elif kind == "repeat" and forgotten:
            yield kind, self.chance.choice(forgotten)
        elif kind == "slang":
            yield kind, next(each for each in SLANG if each.startswith(letter))
        elif kind == "phrase":
            second = self._word("", used)
            yield kind, f"{word} {second}"
            yield "answer to a phrase", self._word(second[-1], used)
        elif kind == "wrong letter":
            yield kind, self._word("", used)
        else:
            yield "word", word


class Channel:
    """One simulated server's channel, and the record of what happens in it."""

    def __init__(self, env: simcord.Env, bot: WordplayBot, seed: int) -> None:
        self._env, self._bot, self._members = env, bot, Members(seed, bot.library.english)
        self._chance, guild = self._members.chance, env.create_guild()
        self.channel = guild.create_text_channel("games")
        role = guild.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
        self.moderator = guild.add_member(env.create_user("moderator"), roles=[role])
        self._people = [guild.add_member(env.create_user(f"member{number}")) for number in range(MEMBERS)]
        self._on_phones = self._chance.sample(self._people, int(ON_A_PHONE * MEMBERS))
        self._used: list[str] = []
        self._needed = ""
        self.record = Fortnight()

    async def _say(self, kind: str, text: str) -> None:
        """Have someone type a message a little later. The keenest member types twelve times as much as the least."""
        (who,) = self._chance.choices(self._people, [1 / rank for rank in range(1, MEMBERS + 1)])
        await self._env.advance_time(3 + self._chance.expovariate(1 / 60))
        before = await self._bot.db.read(require_game, self.channel.id)
        await who.send(self.channel, text.capitalize() if who in self._on_phones else text)
        after = await self._bot.db.read(require_game, self.channel.id)
        self._needed = "".join(after.game.needed)
        if after.id != before.id:
            self.record.endings.append((kind, before.game.length))
            self._used = []
        elif after.game.length > before.game.length:
            self.record.words += 1
            self._used.append(after.game.last_word)

    async def play_a_day(self) -> None:
        """A few sittings, at random times, each of a few turns."""
        day_began = self._env.now().timestamp()
        for start in sorted(self._chance.uniform(0, 0.9 * DAY) for _ in range(SITTINGS_A_DAY)):
            await self._env.advance_time(max(day_began + start - self._env.now().timestamp(), 0))
            for _ in range(self._chance.choice(TURNS_A_SITTING)):
                for text in self._members.chat():
                    await self._say("chat", text)
                for kind, text in self._members.turn(self._needed, self._used):
                    await self._say(kind, text)
        await self._env.advance_time(max(day_began + DAY - self._env.now().timestamp(), 0))


async def play(folder: Path, seed: int, days: int = DAYS, **options: Any) -> Fortnight:
    """Play a chain that is started with these options. Every message of the bot's after its opening is a post."""
    bot = WordplayBot(Settings(data_dir=folder))
    async with simcord.run(bot) as env:
        channel = Channel(env, bot, seed)
        await env.settle()
        await channel.moderator.slash(channel.channel, "shiritori start", **options)
        for _ in range(days):
            await channel.play_a_day()
        channel.record.posts = sum(each.author == bot.user for each in channel.channel.history()) - 1
    await bot.close()
    return channel.record


def _causes(endings: list[tuple[str, int]]) -> str:
    kinds = Counter(kind for kind, _ in endings).most_common()
    return ", ".join(f"{kind} {count}" for kind, count in kinds) or "none"


def run(folder: Path) -> None:
    """Print each fortnight's endings and posts, in a default game and in a strict one."""
    if not CHAT_FILE.exists():
        print(
            "  Skipped. It needs ../shared/chat.tsv: a heading, then a word, a tab and a count on each line."
        )
        return
    for name, strict in (("default", False), ("strict", True)):
        records = [asyncio.run(play(folder / f"{name} {seed}", seed, strict=strict)) for seed in SEEDS]
        words, posts = sum(each.words for each in records), sum(each.posts for each in records)
        rates = ", ".join(f"{each.posts / each.words:.2f}" for each in records)
        print(f"  {name}: {words:,} words and {posts} posts, or {posts / words:.2f} a word ({rates})")
        for seed, record in zip(SEEDS, records, strict=True):
            print(f"    seed {seed}:", ", ".join(f"{kind} at {length}" for kind, length in record.endings))
        endings = [ending for record in records for ending in record.endings]
        print("    young chains ended on:", _causes([each for each in endings if each[1] < ESTABLISHED_FROM]))
        print("    longer ones ended on:", _causes([each for each in endings if each[1] >= ESTABLISHED_FROM]))
