"""Scrabble's parts, put together."""

from typing import Self

from discord.ext import commands

from cogs.common.services import Services
from cogs.common.tree import CommandGroup
from cogs.scrabble.board.analysis import Analysis
from cogs.scrabble.board.records import Records
from cogs.scrabble.board.scorekeeping import Scorekeeping
from cogs.scrabble.part import Cleanup, ScrabblePart
from cogs.scrabble.rack import Racks
from cogs.scrabble.score import Scoring
from core.phrases import Phrase
from core.scrabble.scorekeeping import Scorekeeper
from core.scrabble.search.worker import SearchWorker


class Scrabble:
    """What the bot holds of the game."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self.search = SearchWorker(services.settings)
        self._keeper = Scorekeeper(services.words.library)
        self.part = ScrabblePart()

    @classmethod
    async def open(cls, services: Services) -> Self:
        """Take up what is stored for this process's servers."""
        return cls(services)

    def close(self) -> None:
        """End the search process."""
        self.search.close()

    def groups(self) -> list[CommandGroup]:
        """/board."""
        db, words, names = self._services.db, self._services.words, self._services.names
        board = [
            Scorekeeping(db, words, names, self._keeper),
            Analysis(db, words, self._keeper, self.search),
            Records(db, words, names, self._keeper, self.search),
        ]
        return [
            CommandGroup("board", Phrase("Keep score on a Scrabble board, and find the best plays."), board)
        ]

    def features(self) -> list[commands.Cog]:
        """The commands that stand alone."""
        db, words = self._services.db, self._services.words
        return [Scoring(db, words), Racks(db, words, self.search), Cleanup(db)]
