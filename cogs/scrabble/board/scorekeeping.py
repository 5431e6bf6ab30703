"""/board new, play, pass, exchange, withdraw, end, adjust, undo and show."""

from collections.abc import Callable, Sequence
from typing import Literal

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from cogs.common.declare import command
from cogs.common.interactions import Interaction, actor_of
from cogs.common.names import Names
from cogs.common.options import Text, TileSetName
from cogs.common.text import all_of, bold, lines, small
from cogs.scrabble.board.showing import show_sheet
from cogs.scrabble.text import play_name, player, turn_line, working
from core.phrases import tr, trn
from core.rules.scrabble.scoresheet import Action, Ending, ScoreSheet, Turn
from core.rules.tiles import TileSet
from core.scrabble import word_source
from core.scrabble.gcg import MAX_NAME
from core.scrabble.notation import read_typed_play
from core.scrabble.scorekeeping import Scorekeeper
from core.servers.words import ServerWords
from core.store.database import Database

Name = Range[str, 1, MAX_NAME]
WHOSE_TURN = "Whose turn it is, if you keep score for a table"


def _who(interaction: Interaction, typed: str | None, sheet: ScoreSheet) -> str:
    """The sheet's name for a player: the one typed, in whatever case, or else the caller."""
    name = " ".join((typed or "").replace("<@!", "<@").split()) or f"<@{interaction.user.id}>"
    return next((known for known in sheet.totals if known.casefold() == name.casefold()), name)


def _flags(unlisted: list[str] | None, tileset: TileSet) -> str:
    """The warning for words that could be challenged off."""
    if unlisted is None:
        return small(
            tr(
                "I have no {language} dictionary, so the words are not checked.",
                language=tileset.language.name,
            )
        )
    if not unlisted:
        return ""
    listed = all_of(bold(tileset.language.upper(word)) for word in unlisted)
    return tr("⚠️ Not in the word list: {words}. `/board withdraw` takes the play back.", words=listed)


class Scorekeeping(commands.Cog):
    """Keeping score."""

    def __init__(self, db: Database, words: ServerWords, names: Names, keeper: Scorekeeper) -> None:
        self._db, self._words, self._names, self._keeper = db, words, names, keeper

    async def _record(
        self, interaction: Interaction, read_turns: Callable[[ScoreSheet], Sequence[Turn]]
    ) -> None:
        actor = actor_of(interaction)
        sheet, added = await self._db.write(self._keeper.record, actor, read_turns)
        text = lines(*(turn_line(entry, player(entry.turn.player)) for entry in added))
        if placing := added[0].placing:
            played = [word.word for word in placing.words]
            unlisted = await self._db.read(
                word_source.unlisted, self._words, actor.guild_id, sheet.tileset, played
            )
            sums = (working(word, sheet.tileset) for word in placing.words)
            text = lines(text, *sums, _flags(unlisted, sheet.tileset))
        await show_sheet(interaction, self._names, sheet, text, with_board=sheet.board != added[0].before)

    @command()
    @app_commands.describe(tileset="The tiles and board to use")
    async def new(self, interaction: Interaction, tileset: TileSetName | None = None) -> None:
        """Lay out an empty board in this channel."""
        actor = actor_of(interaction)
        tiles = await self._db.read(self._words.tileset, actor.guild_id, tileset)
        sheet = await self._db.write(self._keeper.replace, actor, tiles)
        text = tr(
            "A new {title} board.\n"
            "`/board play move:8D WINDY` goes across, and `D8` goes down. In `WINdY`, the d is a blank.",
            title=bold(tiles.title),
        )
        await show_sheet(interaction, self._names, sheet, text)

    @command()
    @app_commands.describe(
        move="8D WINDY goes across, and D8 WINDY down. In WINdY, the d is a blank", player=WHOSE_TURN
    )
    async def play(self, interaction: Interaction, move: Text, player: Name | None = None) -> None:
        """Put a word on the board, and score it."""

        def turns(sheet: ScoreSheet) -> list[Turn]:
            return [Turn(_who(interaction, player, sheet), Action.PLAY, read_typed_play(move, sheet.tileset))]

        await self._record(interaction, turns)

    @command(name="pass")
    @app_commands.describe(player=WHOSE_TURN)
    async def pass_turn(self, interaction: Interaction, player: Name | None = None) -> None:
        """Record a pass."""
        await self._record(interaction, lambda sheet: [Turn(_who(interaction, player, sheet), Action.PASS)])

    @command()
    @app_commands.describe(count="How many tiles went back in the bag", player=WHOSE_TURN)
    async def exchange(
        self, interaction: Interaction, count: Range[int, 1, 9], player: Name | None = None
    ) -> None:
        """Record an exchange."""
        await self._record(
            interaction, lambda sheet: [Turn(_who(interaction, player, sheet), Action.EXCHANGE, count=count)]
        )

    @command()
    async def withdraw(self, interaction: Interaction) -> None:
        """Take the last play off the board after a challenge. Its player loses the turn."""
        await self._record(
            interaction,
            lambda sheet: [Turn(sheet.entries[-1].turn.player if sheet.entries else "", Action.WITHDRAW)],
        )

    @command()
    @app_commands.describe(
        tiles="The tiles left on the rack; with two players I can work them out",
        scoring="double: twice to who went out. transfer: from one to the other. stuck: nobody went out",
        player="Who went out, or is stuck with the tiles",
        opponent="For transfer: who is left with the tiles",
    )
    async def end(
        self,
        interaction: Interaction,
        tiles: Text | None = None,
        scoring: Literal["transfer", "double", "stuck"] = "transfer",
        player: Name | None = None,
        opponent: Name | None = None,
    ) -> None:
        """Count the tiles that are left on a rack when the game ends."""

        def turns(sheet: ScoreSheet) -> list[Turn]:
            left = sheet.tileset.read_rack(tiles) if tiles else ""
            holder = _who(interaction, opponent, sheet) if opponent else ""
            return sheet.ending(Ending(scoring), _who(interaction, player, sheet), left, holder)

        await self._record(interaction, turns)

    @command()
    @app_commands.describe(points="A challenge bonus, or below 0 a time penalty", player=WHOSE_TURN)
    async def adjust(
        self, interaction: Interaction, points: Range[int, -500, 500], player: Name | None = None
    ) -> None:
        """Add a bonus or a penalty to a player's total."""
        action = Action.TIME if points < 0 else Action.CHALLENGE
        await self._record(
            interaction, lambda sheet: [Turn(_who(interaction, player, sheet), action, points=points)]
        )

    @command()
    async def undo(self, interaction: Interaction) -> None:
        """Remove the last turn, as if it had never been entered."""
        sheet = await self._db.write(self._keeper.undo, actor_of(interaction))
        await show_sheet(
            interaction,
            self._names,
            sheet,
            trn(
                "Undone. The game has {count} turn.",
                "Undone. The game has {count} turns.",
                len(sheet.entries),
            ),
        )

    @command()
    async def show(self, interaction: Interaction) -> None:
        """Draw the board, with the last play and the totals."""
        sheet = await self._db.read(self._keeper.sheet, actor_of(interaction).channel_id)
        text = tr("The board is empty.")
        if last := sheet.last_play:
            text = tr("Last play: {play}, for {score}.", play=bold(play_name(last)), score=last.score)
        await show_sheet(interaction, self._names, sheet, text)
