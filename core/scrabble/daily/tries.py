"""A member's go at the day's puzzle."""

import asyncio
import secrets
from functools import partial
from typing import NamedTuple

from core.actor import Actor
from core.errors import WordplayError
from core.lexicon.library import Library
from core.rules.scrabble.board import Board, Placing
from core.rules.scrabble.placings import placings_of
from core.rules.scrabble.puzzle import Puzzle, streak
from core.rules.stars import for_puzzle
from core.rules.words import Vocabulary
from core.scrabble.daily import generator
from core.scrabble.notation import read_typed_word
from core.scrabble.search.service import SearchService
from core.servers import zones
from core.servers.members import require_unbarred
from core.store import bars, guilds, meta, puzzles, stars
from core.store.database import Connection, Database
from core.store.puzzles import BestTry, Try
from core.store.stars import MemberDay
from core.tilesets import DEFAULT

_SECRET = "puzzle secret"


def today_of(db: Connection, actor: Actor) -> int:
    """The day by the server's calendar. A DM goes by the server in which the member last played."""
    guild_id = actor.guild_id or puzzles.last_server(db, actor.user_id)
    return zones.day_in(guilds.time_zone(db, guild_id), actor.at)


class Go(NamedTuple):
    """Where a member stands with a day's puzzle."""

    day: int
    puzzle: Puzzle
    tries: list[Try]
    streak: int

    @property
    def is_over(self) -> bool:
        """True once they may see the answer."""
        return self.puzzle.is_over([each.score for each in self.tries])


def _secret(db: Connection) -> str:
    """Without it, anyone with the source could work out tomorrow's answer."""
    if (secret := meta.get(db, _SECRET)) is None:
        meta.put(db, _SECRET, secret := secrets.token_hex(16))
    return secret


def streak_of(db: Connection, user_id: int, today: int) -> int:
    """For how many days in a row a member has played."""
    return streak(puzzles.days_played(db, user_id), today, puzzles.excused_days(db, user_id))


def table(db: Connection, guild_id: int, day: int) -> list[BestTry]:
    """A server's results, without its barred members."""
    barred = bars.barred(db, guild_id)
    return [each for each in puzzles.results(db, guild_id, day) if each.user_id not in barred]


def best_streaks(db: Connection, guild_id: int, days: range, count: int) -> list[tuple[int, int]]:
    """The members of a server with the longest streaks on the last of these days, and those streaks."""
    barred, last = bars.barred(db, guild_id), days[-1]
    found = []
    for user_id, _ in puzzles.recent_players(db, guild_id, days.start):
        played = [day for day in puzzles.days_played(db, user_id) if day <= last]
        if user_id not in barred and (length := streak(played, last, puzzles.excused_days(db, user_id))) > 1:
            found.append((user_id, length))
    return sorted(found, key=lambda each: -each[1])[:count]


class TableRow(NamedTuple):
    """A line of the table. Equal results share a place."""

    place: int
    result: BestTry
    streak: int


def standings(db: Connection, results: list[BestTry], day: int, rows: range) -> list[TableRow]:
    """Some rows of a table, with each member's streak."""
    marks = [(each.best, each.tries) for each in results]
    return [
        TableRow(marks.index((each.best, each.tries)) + 1, each, streak_of(db, each.user_id, day))
        for each in results[rows.start : rows.stop]
    ]


class Results(NamedTuple):
    """A server's day, as one member sees it."""

    day: int
    today: Puzzle | None
    table: list[BestTry]
    streak: int
    yesterday: Puzzle | None
    is_secret: bool  # the member could still play yesterday's in another time zone


class Daily:
    """The puzzle is the same in every server, so it goes by the bot's English list and no server's own words."""

    def __init__(self, db: Database, library: Library, search: SearchService) -> None:
        self._db, self._library, self._search = db, library, search
        self._making = asyncio.Lock()
        self._hopeless_day = 0  # whose games all failed, and would again

    async def puzzle(self, day: int, asker: int) -> Puzzle:
        """A day's puzzle, which is made and stored when it is first wanted."""
        if stored := await self._db.read(puzzles.puzzle, day):
            return stored
        async with self._making:
            if stored := await self._db.read(puzzles.puzzle, day):  # it was made while we waited
                return stored
            seed, scopes = (
                f"{await self._db.write(_secret)} {day}",
                (generator.BOARD_WORDS, generator.EVERY_WORD),
            )
            for game in () if day == self._hopeless_day else range(generator.GAMES):
                if made := await self._search.run(asker, scopes, partial(generator.from_game, seed, game)):
                    return await self._db.write(puzzles.keep, day, made)
            self._hopeless_day = day
        raise WordplayError("I can't make a puzzle from this bot's word list: it has too few everyday words.")

    def board(self, puzzle: Puzzle) -> Board:
        """A puzzle's board."""
        return Board(self._library.tileset(DEFAULT), puzzle.rows)

    def go(self, db: Connection, actor: Actor, day: int) -> Go:
        """A member's tries on a day."""
        require_unbarred(db, actor)
        if (puzzle := puzzles.puzzle(db, day)) is None:
            raise WordplayError("That puzzle is over. /daily puzzle shows today's.")
        return Go(day, puzzle, puzzles.tries(db, actor.user_id, day), streak_of(db, actor.user_id, day))

    def visit(self, db: Connection, actor: Actor, day: int) -> Go:
        """The same, and one who has played elsewhere joins this server's table and earns its stars."""
        if (go := self.go(db, actor, day)).tries and actor.guild_id:
            puzzles.enter(db, actor.guild_id, day, actor.user_id)
            earned = for_puzzle(go.puzzle.share(max(each.score for each in go.tries)))
            stars.count_puzzle(db, MemberDay(actor.guild_id, day, actor.user_id), earned)
        return go

    def open_go(self, db: Connection, actor: Actor, day: int) -> Go:
        """A go that has a try left, or an error."""
        if day != today_of(db, actor):
            raise WordplayError("That puzzle is over. /daily puzzle shows today's.")
        if (go := self.go(db, actor, day)).is_over:
            raise WordplayError("You have finished today's puzzle. /daily puzzle shows how you did.")
        return go

    def placings(self, db: Connection, actor: Actor, day: int, typed: str) -> list[Placing]:
        """Where a typed word fits, best first."""
        puzzle = self.open_go(db, actor, day).puzzle
        board = self.board(puzzle)
        is_word = Vocabulary(self._library.english).is_valid
        return placings_of(board, read_typed_word(typed, board.tileset), puzzle.rack, is_word)

    def attempt(self, db: Connection, actor: Actor, day: int, placing: Placing) -> Go:
        """Use a try."""
        go, made = self.open_go(db, actor, day), Try(placing.play.word, placing.score)
        if made in go.tries:
            raise WordplayError("You have tried that already. It costs you nothing.")
        puzzles.add_try(db, actor.user_id, day, len(go.tries), made)
        return self.visit(db, actor, day)

    def results(self, db: Connection, actor: Actor) -> Results:
        """Today's table, with the member's streak and yesterday's puzzle."""
        day = today_of(db, actor)
        today, yesterday = puzzles.puzzle(db, day), puzzles.puzzle(db, day - 1)
        elsewhere = [zones.day_in(zone, actor.at) for zone in guilds.time_zones(db)]
        is_running = any(each < day for each in (*elsewhere, today_of(db, actor._replace(guild_id=0))))
        scores = [each.score for each in puzzles.tries(db, actor.user_id, day - 1)]
        is_secret = bool(yesterday and is_running and not yesterday.is_over(scores))
        ranked, days = table(db, actor.guild_id, day), streak_of(db, actor.user_id, day)
        return Results(day, today, ranked, days, None if is_secret else yesterday, is_secret)

    def share(self, db: Connection, actor: Actor, day: int) -> Go:
        """A finished go, once in each server."""
        if not (go := self.go(db, actor, day)).is_over:
            raise WordplayError("Finish the puzzle first.")
        if actor.guild_id and not puzzles.note_shared(db, actor.guild_id, day, actor.user_id):
            raise WordplayError("You have shared that here already.")
        return go
