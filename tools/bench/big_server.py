"""The real cogs in one very large server, with every database job timed."""

import random
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import discord
import simcord

from cogs.client import WordplayBot
from cogs.delivery.clock import DAY, HOUR
from core.rules.scrabble.board import Board, Play
from core.rules.scrabble.puzzle import Puzzle
from core.servers.zones import day_in
from core.settings import Settings
from core.store import traces
from core.store.database import Database, connect
from core.store.scrabble import puzzles

PLAYERS, DAYS, WORDS = 2000, 365, 100_000
FIRST_PLAYER = 10**17

# Every player has played the puzzle and earned stars on every day, and the chain is a year old.
_A_YEAR_OF_PLAY = f"""
CREATE TEMP TABLE n AS
WITH RECURSIVE up(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM up WHERE i < {WORDS}) SELECT i FROM up;
CREATE TEMP TABLE played AS
SELECT id AS guild, day, {FIRST_PLAYER} + i AS who FROM guilds, puzzles, n WHERE i <= {PLAYERS};
INSERT INTO chain_days SELECT *, 5, 0 FROM played;
INSERT INTO stars SELECT *, 'words', 1 + (who + day) % 10, 1 + (who + day) % 10, 0 FROM played;
INSERT INTO puzzle_players SELECT *, 0 FROM played;
INSERT INTO puzzle_tries SELECT who, day, 0, 'TA', 1 + who % 3, '8H' FROM played;
INSERT OR IGNORE INTO tallies (guild_id, period, user_id, points, words)
SELECT guild, iif(day % 50, date(day - (day - 1) % 7 + 1721424.5), 'all'), who, who % 1000, 1 FROM played;
INSERT INTO moves SELECT id, i, 's' || i, NULL, i % 30, {FIRST_PLAYER} + 1 + i % {PLAYERS}, i, 's',
    started_at - ({WORDS} - i) * {DAYS * DAY / WORDS} FROM games, n;
UPDATE games SET length = {WORDS}, last_word = 'sis', needed = 's', started_at = started_at - {DAYS * DAY};
INSERT INTO game_members (game_id, user_id, first_word) SELECT game_id, user_id, min(position) FROM moves GROUP BY 2;
"""


class Stopwatch:
    """Wraps a database's jobs, and keeps the longest time that one has taken."""

    def __init__(self, db: Any) -> None:
        self.worst = 0.0
        for name in ("read", "write", "maintain"):
            setattr(db, name, self._timing(getattr(db, name)))

    def _timing(self, submit: Callable[..., Awaitable[Any]]) -> Callable[..., Awaitable[Any]]:
        def submit_timed(job: Callable[..., Any], *args: Any, **options: Any) -> Awaitable[Any]:
            def timed(*args: Any, **options: Any) -> Any:
                started = time.perf_counter()
                try:
                    return job(*args, **options)
                finally:
                    self.worst = max(self.worst, time.perf_counter() - started)

            return submit(timed, *args, **options)

        return submit_timed

    async def report(self, label: str, work: Awaitable[object]) -> None:
        """Print the longest job that some work needed, beside the time that all of it took."""
        self.worst, started = 0.0, time.perf_counter()
        await work
        print(
            f"  {label}: {self.worst * 1000:.0f} ms, of {(time.perf_counter() - started) * 1000:,.0f} in all"
        )


class BigServer:
    """A server that has run /setup, and what its members can do."""

    def __init__(self, env: simcord.Env, bot: WordplayBot) -> None:
        self.env, self.bot, self.guild = env, bot, env.create_guild()
        self.channel, self.other = (self.guild.create_text_channel(name) for name in ("games", "other"))
        role = self.guild.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
        self.member = self.guild.add_member(env.create_user("member"), roles=[role])

    async def fill(self, db: Database) -> None:
        """Give it a year of play."""
        await self.member.slash(self.channel, "setup", preset="classic")
        today = day_in("UTC", self.env.now().timestamp())
        puzzle = Puzzle(Board.empty(self.bot.library.tileset()).rows, "AT", Play(7, 7, False, "AT"), 4)
        for day in range(today - DAYS + 1, today + 1):
            await db.write(puzzles.keep, day, puzzle)
        with closing(connect(self.bot.settings.database)) as direct:
            direct.executescript(f"BEGIN; {_A_YEAR_OF_PLAY} COMMIT; PRAGMA wal_checkpoint(TRUNCATE);")
        for day in range(today + 1, today + 7):
            await db.write(puzzles.keep, day, puzzle)

    async def run(self, *commands: tuple[str, dict[str, Any]]) -> None:
        """Run some commands in the chain's channel."""
        for name, options in commands:
            await self.member.slash(self.channel, name, **options)

    async def confirm(self, name: str, label: str) -> None:
        """Run a command that asks first, and say yes."""
        asked = await self.member.slash(self.channel, name)
        assert asked.response is not None
        await self.member.click(asked.response, label=label)

    async def bombs(self) -> None:
        """Start and stop word bombs, each with twists whose fragments have not been counted."""
        for letter in ascii_lowercase[:5]:
            await self.member.slash(self.other, "shiritori start", mode="bomb", banned_letter=letter)
            await self.member.slash(self.other, "shiritori stop")

    async def flood(self) -> None:
        """Send many runs of letters at once. Each links, so each is searched for as a typo."""
        chance = random.Random(0)
        for _ in range(200):
            typed = "s" + "".join(chance.choices(ascii_lowercase, k=chance.randint(4, 14)))
            self.env.backend.create_message(self.channel.id, self.member.id, typed)
        await self.env.settle()


async def measure(folder: Path) -> None:
    """Print the longest job of each thing that a member or a moderator can cause."""
    bot = WordplayBot(Settings(data_dir=folder))
    async with simcord.run(bot, settle_timeout=120) as env:
        server = BigServer(env, bot)
        await env.settle()
        await server.fill(bot.db)
        report, periods = Stopwatch(bot.db).report, ("week", "month", "all")
        tables = [
            ("shiritori leaderboard", {"by": by, "period": each})
            for by in ("stars", "points")
            for each in periods
        ]
        print(f"  One server, with {PLAYERS:,} players a day for a year and a chain of {WORDS:,} words:")
        await report("the first /play, which tries a bomb's first prompt", server.run(("play", {})))
        await report("five bombs, each with a new banned letter", server.bombs())
        await report("every leaderboard", server.run(*tables))
        await report(
            "the statistics", server.run(("shiritori stats", {}), ("shiritori stats", {"server": True}))
        )
        await report("the puzzle's results", server.run(("daily results", {})))
        await report("the chain, and its export", server.run(("shiritori chain", {}), ("manage export", {})))
        await report("200 runs of letters at once", server.flood())
        await report("four mornings, and Monday's recap", env.advance_time(4 * DAY + 10 * HOUR))
        await report("the chain's end, and its recap", server.run(("shiritori reset", {})))
        await report("/forget-me", server.confirm("forget-me", "Forget me"))
        await report(
            "resetting the rankings", server.confirm("manage reset-rankings", "Reset the leaderboard")
        )
        await report("VACUUM, which /forget-me needs now and then", traces.vacuum(bot.db))
    print(f"  That database has {bot.settings.database.stat().st_size / 10**6:.0f} MB.")
