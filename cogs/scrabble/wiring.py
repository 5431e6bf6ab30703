"""Scrabble's parts, put together."""

from discord.ext import commands

from cogs.common.tree import CommandGroup
from cogs.lobby.protocol import Venues
from cogs.runtime.services import Services
from cogs.scrabble.board.analysis import Analysis
from cogs.scrabble.board.records import Records
from cogs.scrabble.board.scorekeeping import Scorekeeping
from cogs.scrabble.daily.post import DailyPost
from cogs.scrabble.daily.puzzle import DailyPuzzle
from cogs.scrabble.daily.results import DailyResults
from cogs.scrabble.host import ScrabbleHost
from cogs.scrabble.match.director import Director
from cogs.scrabble.match.info import MatchInfo
from cogs.scrabble.match.lobby import MatchLobby
from cogs.scrabble.match.more import MatchPanel
from cogs.scrabble.match.moves import MatchMoves
from cogs.scrabble.match.panels import Panels
from cogs.scrabble.match.stats import MatchStatistics
from cogs.scrabble.match.typed_words import TypedWords
from cogs.scrabble.part import ScrabblePart
from cogs.scrabble.review.coach import Coach
from cogs.scrabble.score import Scores
from cogs.scrabble.study import Study
from cogs.scrabble.word_lists import WordLists
from core.phrases import Phrase
from core.rules.languages import as_variant
from core.rules.vocabulary import Tier
from core.scrabble.daily.tries import Daily
from core.scrabble.matches.lobbies import Lobbies
from core.scrabble.matches.umpire import Umpire
from core.scrabble.scorekeeping import Scorekeeper
from core.scrabble.search.service import SearchService
from core.scrabble.search.solver import Scope


class Scrabble:
    """What the bot holds of the game."""

    def __init__(self, services: Services) -> None:
        self._services = services
        words = services.words
        self.search = SearchService(words.library)
        self.umpire = Umpire(words)
        self._coach = Coach(services.db, words, services.names, self.search)
        self._panels = Panels(services, self.umpire)
        self._lobbies = Lobbies(self.umpire)
        self._director = Director(services, self.umpire, self.search, self._panels)
        self.typed_words = TypedWords(services)
        self._daily = Daily(services.db, words, self.search)
        self._daily_post = DailyPost(services, self._daily)
        self.part = ScrabblePart(self._lobbies, self._director)
        self._puzzle = DailyPuzzle(services.db, words.library, services.background, self._daily)
        self.host = ScrabbleHost(services.db, self._lobbies, self._director, self._puzzle, self._daily_post)

    async def take_up(self) -> None:
        """Take up the stored matches and daily posts."""
        await self._director.take_up()
        await self._daily_post.take_up()

    async def prepare_graphs(self) -> None:
        """Build the word graphs that are not on disk, so that no player has to wait for one."""
        library = self._services.words.library
        for language in library.languages():
            if tileset := library.tileset_of(as_variant(language.code) or language):
                for tier in (None, *Tier):
                    await self.search.prepare(Scope(tileset.name, dictionary=language.code, tier=tier))

    def close(self) -> None:
        """End the search's processes."""
        self.search.close()

    def groups(self, venues: Venues) -> list[CommandGroup]:
        """/board, /match and /daily."""
        db, words, names = self._services.db, self._services.words, self._services.names
        keeper = Scorekeeper(words)
        board = [
            Scorekeeping(db, words, names, keeper),
            Analysis(db, words, keeper, self.search),
            Records(db, words, names, keeper, self._coach),
        ]
        match = [
            MatchLobby(db, self._lobbies, self._director, self._panels, venues),
            MatchMoves(db, self.umpire, self._director, self._panels),
            MatchPanel(db, self.umpire, self._director, self._panels, self.search),
            MatchInfo(db, self.umpire, self._director, self._coach),
            MatchStatistics(db, words),
        ]
        puzzle = [self._puzzle, DailyResults(db, words.library), self._daily_post]
        return [
            CommandGroup("daily", Phrase("Find the best play on today's board."), puzzle, in_dms=True),
            CommandGroup("board", Phrase("Keep score on a Scrabble board, and find the best plays."), board),
            CommandGroup("match", Phrase("Play a whole game of tiles."), match, in_dms=True),
        ]

    def features(self) -> list[commands.Cog]:
        """The commands that stand alone."""
        db, words = self._services.db, self._services.words
        return [
            Scores(db, words),
            WordLists(db, words, self.search),
            Study(db, words),
            self._coach,
        ]
