"""/board best and /board unseen: the best plays for a rack on a channel's board, and the tiles still to come."""

import zlib
from fractions import Fraction
from functools import partial
from typing import Literal

from cachetools import LRUCache
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from cogs.common.buttons import menu_of, on_press, view_of
from cogs.common.declare import command, cooldown
from cogs.common.interactions import Interaction, actor_of
from cogs.common.options import Text
from cogs.common.replies import Message, defer, drawn, reply, update
from cogs.common.text import bold, lines, plain, points, tile_text
from cogs.scrabble.option_kinds import LETTERS, TILES
from cogs.scrabble.text import move_name, unseen_tiles
from core.errors import WordplayError
from core.phrases import tr, trn, voice
from core.pictures import board_picture
from core.rules.scrabble.board import Board
from core.rules.scrabble.endgame import Endgame, endgame_after
from core.rules.scrabble.scoresheet import ScoreSheet
from core.scrabble import word_source
from core.scrabble.odds import chance_of_drawing
from core.scrabble.scorekeeping import Scorekeeper
from core.scrabble.search import leaves
from core.scrabble.search.endgame import Solution
from core.scrabble.search.moves import Move
from core.scrabble.search.rack import without
from core.scrabble.search.service import SearchService
from core.scrabble.search.solver import PLAYS_SHOWN, Choice, Scope, Solver
from core.servers.words import ServerWords
from core.store.database import Database

SOLUTIONS_KEPT = 200


def _fingerprint(board: Board) -> int:
    """A checksum of a board's tile set and tiles, by which a menu can tell that the board has changed."""
    return zlib.crc32("".join([board.tileset.name, *board.rows]).encode())


def _figures(choice: Choice, board: Board) -> str:
    """A move's figures on one line: its score, the tiles that it keeps, and its equity.

    Equity is the score plus what the kept tiles are worth. It is left out if the tile set has no such values.
    """
    figures = [points(choice.move.score)]
    if choice.move.leave:
        figures.append(tr("keeps {tiles}", tiles=board.tileset.show(choice.move.leave)))
    else:
        figures.append(tr("uses every tile") if choice.move.play else tr("keeps nothing"))
    if leaves.has_values(board.tileset):
        figures.append(tr("value {value}", value=voice().number(choice.equity, 1)))
    return " · ".join(figures)


def _best_plays(board: Board, rack: str, by: str, choices: list[Choice], picked: int, ending: str) -> Message:
    """The answer to /board best: a numbered list of moves, and a menu that draws the one that is picked.

    `by` is "score" or "equity", `picked` is the index of the move now drawn, and `ending` is any advice on the endgame.
    """
    tileset, rows = board.tileset, []
    menu = menu_of("best", rack, by, _fingerprint(board))
    for index, choice in enumerate(choices):
        name = move_name(choice.move.play, without(rack, choice.move.leave), tileset)
        figures = _figures(choice, board)
        rows.append(f"{index + 1}. {tile_text(name)} · {plain(figures)}")
        menu.add_option(label=name, value=str(index), description=figures, default=index == picked)
    heading = tr("The best plays for {rack}, by score:", rack=bold(tileset.show(rack)))
    if by == "equity":
        heading = tr(
            "The best plays for {rack}, by value (the score, plus how good the tiles you keep are):",
            rack=bold(tileset.show(rack)),
        )
    if ending:
        heading = tr("That move, and then the other best plays for {rack}:", rack=bold(tileset.show(rack)))
    return Message(lines(ending, heading, *rows), view_of(menu))


def _ending(solution: Solution | None, board: Board) -> str:
    """The sentences that give an endgame's best first move, and say if it is proved. Empty with no `solution`."""
    if solution is None:
        return ""
    first, spread = solution.moves[0], f"{solution.spread:+}"
    move = bold(move_name(first.play, "", board.tileset))
    if solution.proved:
        return tr(
            "The bag is empty, so I worked out the ending. {move} is best: if both players play perfectly, "
            "your lead changes by {spread}.",
            move=move,
            spread=spread,
        )
    return tr(
        "The bag is empty. {move} looks best, and would change your lead by {spread}. I didn't have "
        "time to check every ending.",
        move=move,
        spread=spread,
    )


def _led_by(move: Move, choices: list[Choice], board: Board) -> list[Choice]:
    """The list of best moves with an endgame's `move` put first, whatever its own score, and cut to PLAYS_SHOWN."""
    first = Choice(move, move.score + leaves.leave_value_on(board)(move.leave))
    return [first, *(each for each in choices if each.move != move)][:PLAYS_SHOWN]


def _odds(wanted: str, draws: int, chance: Fraction) -> str:
    """The sentence that gives the chance of drawing the `wanted` tiles, as a percentage and a fraction."""
    return trn(
        "The chance of {tiles} in {count} draw is **{chance}%** (exactly {fraction}).",
        "The chance of {tiles} in {count} draws is **{chance}%** (exactly {fraction}).",
        draws,
        tiles=bold(wanted),
        chance=f"{float(chance) * 100:.4g}",
        fraction=chance,
    )


class Analysis(commands.Cog):
    """/board best and /board unseen, which analyse a channel's board. They answer privately, since they show a rack."""

    def __init__(self, db: Database, words: ServerWords, keeper: Scorekeeper, search: SearchService) -> None:
        self._db, self._words, self._keeper, self._search = db, words, keeper, search
        # A guess can differ from one search to the next, and a list must not change under its menu.
        self._solved = LRUCache[tuple[Scope, Endgame], Solution](SOLUTIONS_KEPT)

    async def _sheet(self, interaction: Interaction) -> ScoreSheet:
        """Load the score sheet of this channel's board. Raises WordplayError if it has none."""
        return await self._db.read(self._keeper.sheet, actor_of(interaction).channel_id)

    @command(reads={"rack": TILES})
    @cooldown(10, 30)
    @app_commands.describe(
        rack="Your tiles, with ? for a blank",
        by="score: most points now. equity: also counts how good the tiles you keep are",
    )
    async def best(
        self, interaction: Interaction, rack: Text, by: Literal["score", "equity"] = "score"
    ) -> None:
        """Find the best plays for your tiles on this board. Only you see them."""
        board = (sheet := await self._sheet(interaction)).board
        tiles = board.tileset.read_rack(rack)
        board.check_supply(tiles)
        if by == "equity":
            leaves.require_values(board.tileset)
        await defer(interaction, private=True)
        await self._show_best(interaction, sheet, tiles, by, 0)

    @on_press("best")
    @cooldown(30, 30)
    async def pick(self, interaction: Interaction, rack: str, by: str, position: int, picked: int) -> None:
        """Draw the play that was picked from the menu of /board best.

        `position` is the board's checksum when the list was made. Raises WordplayError if the board has changed since.
        """
        sheet = await self._sheet(interaction)
        if position != _fingerprint(sheet.board):
            raise WordplayError("The board has changed since that list. Run /board best again.")
        await interaction.response.defer()
        await self._show_best(interaction, sheet, rack, by, picked)

    async def _solution(self, asker: int, scope: Scope, position: Endgame) -> Solution:
        """Solve an endgame, or return the cached solution, so that a list stays the same while its menu is used."""
        if (solution := self._solved.get((scope, position))) is None:
            solution = self._solved[scope, position] = await self._search.ask(
                asker, scope, Solver.endgame, position
            )
        return solution

    async def _show_best(
        self, interaction: Interaction, sheet: ScoreSheet, rack: str, by: str, picked: int
    ) -> None:
        """Search for a rack's best moves, and answer with their list and a picture of the one at index `picked`.

        In an endgame, the solver's move comes first. Raises WordplayError if the rack has no play.
        """
        board, asker = sheet.board, interaction.user.id
        source = await self._db.read(word_source.here, self._words, interaction.guild_id, sheet.tileset.name)
        scope, position = source.scope(), endgame_after(sheet, rack)
        choices = await self._search.ask(
            asker, scope, Solver.best, board.rows, rack, PLAYS_SHOWN, by == "equity"
        )
        solution = await self._solution(asker, scope, position) if position and choices else None
        if solution:
            choices = _led_by(solution.moves[0], choices, board)
        if picked >= len(choices):
            raise WordplayError("Those tiles make no word on this board. You can pass with /board pass.")
        placing = board.place(play) if (play := choices[picked].move.play) else None
        picture = drawn(board_picture.draw, placing.board if placing else board, placing)
        await update(
            interaction,
            lambda: _best_plays(board, rack, by, choices, picked, _ending(solution, board)),
            file=picture,
        )

    @command(reads={"rack": TILES, "letters": LETTERS})
    @app_commands.describe(
        rack="Your own tiles, to leave them out of the list",
        letters="Tiles that you hope to draw, such as S or QU",
        draws="How many tiles you will draw",
    )
    async def unseen(
        self,
        interaction: Interaction,
        rack: Text | None = None,
        letters: Text | None = None,
        draws: Range[int, 1, 9] | None = None,
    ) -> None:
        """See which tiles are left, and your chance of drawing the ones you want."""
        board = (await self._sheet(interaction)).board
        tileset = board.tileset
        held = tileset.read_rack(rack) if rack else ""
        board.check_supply(held)
        unseen = board.unseen(held)
        if not letters:
            await reply(interaction, lambda: unseen_tiles(unseen, tileset), private=True)
            return
        wanted = tileset.read_rack(letters)
        draws = draws or min(tileset.rack_size - len(held) or len(wanted), unseen.total())
        odds = partial(_odds, tileset.show(wanted), draws, chance_of_drawing(wanted, unseen, draws))
        await reply(interaction, lambda: lines(unseen_tiles(unseen, tileset), odds()), private=True)
