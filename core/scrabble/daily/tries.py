"""Making each day's puzzle, and judging and storing a member's tries at it."""

import asyncio
from dataclasses import replace
from datetime import date
from functools import partial
from typing import NamedTuple

from core.actor import Actor
from core.errors import WordplayError
from core.rules.languages import ENGLISH
from core.rules.scrabble.board import Board, Placing
from core.rules.scrabble.placings import placings_of
from core.rules.scrabble.puzzle import STARS, Clues, Puzzle, number_of, stars_for, streak
from core.rules.vocabulary import Vocabulary
from core.scrabble.daily import generator
from core.scrabble.notation import read_typed_word
from core.scrabble.search.service import SearchService
from core.servers import zones
from core.servers.members import require_unbarred
from core.servers.words import ServerWords
from core.store import guilds, holdovers, meta, stars
from core.store.database import Connection, Database
from core.store.scrabble import puzzles
from core.store.scrabble.puzzles import Try
from core.store.stars import MemberDay
from core.tilesets import DEFAULT

_SECRET = "puzzle secret"  # without it, anyone with the source could work out tomorrow's answer
_ONE_GO = "puzzle"  # the daily limit of one go at each puzzle, as `holdovers` names it


def _zone_of(db: Connection, actor: Actor) -> str:
    """The time zone of the actor's server; or in a DM, of the server in which they last played the puzzle."""
    return guilds.time_zone(db, actor.guild_id or puzzles.last_server(db, actor.user_id))


def today_of(db: Connection, actor: Actor) -> int:
    """Today's date for the actor, as an ordinal, in their server's time zone."""
    return zones.day_in(_zone_of(db, actor), actor.at)


def require_begun(db: Connection, actor: Actor, day: int) -> None:
    """Raise WordplayError unless the actor may play this day's puzzle.

    They may not if they are barred, if the day is still to come or before the first puzzle, or if they played it
    before using /forget-me.
    """
    require_unbarred(db, actor)
    if holdovers.uses(db, actor.user_id, _ONE_GO, day, actor.at):
        raise WordplayError(
            "You already played this puzzle, before you used /forget-me. Come back tomorrow for a new one."
        )
    if day > today_of(db, actor) or (number_of(day) < 1 and day != today_of(db, actor)):
        raise WordplayError("You can't play that day's puzzle. /daily puzzle shows today's.")


def forget_member(db: Connection, user_id: int, now: float) -> None:
    """Delete a member's tries at the daily puzzles, for /forget-me.

    They may have seen an answer. So each puzzle that they tried, and that is still current in some time zone, is noted
    under a hash of their id, and they cannot play it again.
    """
    today = zones.day_in("UTC", now)
    for day in (today - 1, today, today + 1):
        if puzzles.tries(db, user_id, day):
            # A day is over everywhere by noon of the next, in UTC.
            holdovers.add(db, user_id, _ONE_GO, day, until=zones.moment("UTC", day + 1, hour=12))
    puzzles.forget_member(db, user_id)


class Go(NamedTuple):
    """One member's progress at one day's puzzle: their tries, their streak, and when the day ends."""

    day: int
    puzzle: Puzzle
    tries: list[Try]
    streak: int
    today: int
    ends_at: float

    @property
    def is_over(self) -> bool:
        """True once the member has found the best play or used every try, and so may see the answer."""
        return self.puzzle.is_over([each.score for each in self.tries])

    @property
    def has_late_try(self) -> bool:
        """True if a try was made after the day's end."""
        return any(each.is_late for each in self.tries)

    @property
    def is_late(self) -> bool:
        """True if the member's next try would be unranked: the day has ended for them, or an earlier try was late."""
        return self.day < self.today or self.has_late_try

    @property
    def stars(self) -> int:
        """The stars, from 1 to 3, that the member's best try earns; or 0 if they made none before the day's end."""
        scores = [each.score for each in self.tries if not each.is_late]
        return stars_for(self.puzzle.share(max(scores))) if scores else 0

    @property
    def clues(self) -> Clues:
        """What the member has been told of the answer, which grows with each try."""
        return self.puzzle.clues(len(self.tries))


def streak_of(db: Connection, user_id: int, today: int) -> int:
    """For how many days in a row a member has played."""
    return streak(puzzles.days_played(db, user_id), today, puzzles.excused_days(db, user_id))


def _is_same_try(earlier: Try, made: Try) -> bool:
    """True if two tries at a puzzle have the same word, score and position.

    If the `earlier` one was stored with no position, the word and the score are enough.
    """
    return (earlier.word, earlier.score) == (made.word, made.score) and earlier.place in (made.place, "")


class Daily:
    """Makes each day's puzzle, and takes members' tries at it.

    The puzzle is the same in every server, so it goes by the bot's English list and no server's own words. The clean
    words setting does apply. No puzzle's answer is obscene, so that puts nobody at a disadvantage.
    """

    def __init__(self, db: Database, words: ServerWords, search: SearchService) -> None:
        self._db, self._words, self._library, self._search = db, words, words.library, search
        self._making = asyncio.Lock()
        self._hopeless_day = 0  # whose games all failed, and would again

    async def puzzle(self, day: int, asker: int) -> Puzzle:
        """A day's puzzle, which is made and stored when it is first wanted. `day` is a date's ordinal.

        `asker` is the id under which making it waits in the queue of searches, such as a member's. Raises WordplayError
        if the word list is too small to make one.
        """
        if stored := await self._db.read(puzzles.puzzle, day):
            return stored
        async with self._making:
            if stored := await self._db.read(puzzles.puzzle, day):  # it was made while we waited
                return stored
            seed = f"{await self._db.write(meta.secret, _SECRET)} {day}"
            weekday = date.fromordinal(day).weekday()
            run = partial(self._search.run, asker, (generator.BOARD_WORDS, generator.EVERY_WORD))
            if day != self._hopeless_day and (made := await generator.make(seed, weekday, run)):
                return await self._db.write(puzzles.keep, day, made)
            self._hopeless_day = day
        raise WordplayError(
            "I can't make a puzzle, because my word list has too few common words. Tell the bot's owner."
        )

    def board(self, puzzle: Puzzle) -> Board:
        """A puzzle's rows as a `Board` with the English tiles."""
        return Board(self._library.tileset(DEFAULT), puzzle.rows)

    def go(self, db: Connection, actor: Actor, day: int) -> Go:
        """The actor's progress at a day's puzzle. Raises WordplayError if it is not made yet, or not open to them."""
        require_begun(db, actor, day)
        if (puzzle := puzzles.puzzle(db, day)) is None:
            raise WordplayError("You can't play that day's puzzle. /daily puzzle shows today's.")
        made, days = puzzles.tries(db, actor.user_id, day), streak_of(db, actor.user_id, day)
        return Go(day, puzzle, made, days, today_of(db, actor), zones.moment(_zone_of(db, actor), day + 1))

    def visit(self, db: Connection, actor: Actor, day: int) -> Go:
        """Return the actor's progress at a day's puzzle, and credit them for it in the server that they are in.

        If it is today's and they have tried it in time, here or anywhere else, they join this server's results and get
        their stars here. Otherwise, and in a DM, nothing is stored.
        """
        if (go := self.go(db, actor, day)).stars and actor.guild_id and day == go.today:
            puzzles.enter(db, actor.guild_id, day, actor.user_id)
            stars.raise_to(db, MemberDay(actor.guild_id, day, actor.user_id), STARS, go.stars)
        return go

    def open_go(self, db: Connection, actor: Actor, day: int) -> Go:
        """The actor's progress at a day's puzzle. Raises WordplayError if they have finished it."""
        if (go := self.go(db, actor, day)).is_over:
            raise WordplayError("You've finished that puzzle. There is a new one every day.")
        return go

    def placings(self, db: Connection, actor: Actor, day: int, typed: str) -> list[Placing]:
        """Each valid way to play a typed word in a day's puzzle, without using a try.

        They are in the board's order, which gives away nothing of their scores. Raises WordplayError if there is
        none.
        """
        puzzle = self.open_go(db, actor, day).puzzle
        board = self.board(puzzle)
        is_word = Vocabulary(self._library.english).for_tiles().is_valid
        here = self._words.vocabulary(db, actor.guild_id, ENGLISH.code)
        is_unclean = replace(here, blocked=frozenset()).is_blocked
        found = placings_of(board, read_typed_word(typed, board.tileset), puzzle.rack, is_word, is_unclean)
        return sorted(found, key=lambda placing: placing.play)

    def attempt(self, db: Connection, actor: Actor, day: int, placing: Placing) -> Go:
        """Store the play `placing` as one of the actor's tries at a day's puzzle, and return their progress.

        Raises WordplayError if they have finished the puzzle, or have tried that play before.
        """
        go = self.open_go(db, actor, day)
        made = Try(placing.play.word, placing.score, placing.play.position, go.is_late)
        if any(_is_same_try(each, made) for each in go.tries):
            raise WordplayError(
                "You've already tried that, so it didn't use a try. Try another word or place."
            )
        puzzles.add_try(db, actor.user_id, day, len(go.tries), made)
        return self.visit(db, actor, day)

    def share(self, db: Connection, actor: Actor, day: int) -> Go:
        """Note that the actor shares their result in this server, and return their progress.

        Raises WordplayError if they have not finished, or have shared it here already.
        """
        if not (go := self.go(db, actor, day)).is_over:
            raise WordplayError("Finish the puzzle first, then you can share your result.")
        if actor.guild_id and not puzzles.note_shared(db, actor.guild_id, day, actor.user_id):
            raise WordplayError("You've already shared that result in this server.")
        return go
