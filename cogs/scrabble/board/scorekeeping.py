"""/board new, play, pass, exchange, withdraw, end, adjust, undo and show."""

from collections.abc import Callable, Sequence
from typing import Literal

from discord import app_commands
from discord.app_commands import Range

from cogs.common.declare import command
from cogs.common.feature import Feature, Interaction, actor_of
from cogs.common.options import Text, TileSetName
from cogs.common.replies import drawn, reply
from cogs.common.text import bold, counted, lines
from cogs.scrabble.board import sheet_text
from core.pictures import board_picture
from core.rules.scrabble.scoresheet import Action, Ending, ScoreSheet, Turn
from core.scrabble.gcg import MAX_NAME
from core.scrabble.notation import read_typed_play

Name = Range[str, 1, MAX_NAME]
WHOSE_TURN = "Whose turn it is, if you keep score for a table"


def _who(interaction: Interaction, typed: str | None, sheet: ScoreSheet) -> str:
    """The sheet's name for a player: the one typed, in whatever case, or else the caller."""
    name = " ".join((typed or "").replace("<@!", "<@").split()) or f"<@{interaction.user.id}>"
    return next((known for known in sheet.totals if known.casefold() == name.casefold()), name)


class Keeping(Feature):
    """Keeping score."""

    async def show_sheet(self, interaction: Interaction, sheet: ScoreSheet, text: str) -> None:
        """Answer with the totals and the board."""
        picture = await drawn(board_picture.draw, sheet.board, sheet.last_play)
        await reply(interaction, lines(text, sheet_text.totals(sheet)), file=picture)

    async def _record(
        self, interaction: Interaction, read_turns: Callable[[ScoreSheet], Sequence[Turn]]
    ) -> None:
        actor = actor_of(interaction)
        sheet, added = await self.db.write(self.bot.scorekeeper.record, actor, read_turns)
        text = lines(*(sheet_text.entry(entry, sheet.tileset) for entry in added))
        if placing := added[0].placing:
            words = [word.word for word in placing.words]
            unlisted = await self.db.read(self.referee.words.unlisted, actor.guild_id, sheet.tileset, words)
            text = lines(text, sheet_text.flags(unlisted, sheet.tileset))
        if sheet.board == added[0].before:
            await reply(interaction, lines(text, sheet_text.totals(sheet)))
        else:
            await self.show_sheet(interaction, sheet, text)

    @command()
    @app_commands.describe(tileset="The tiles and board to use")
    async def new(self, interaction: Interaction, tileset: TileSetName | None = None) -> None:
        """Lay out an empty board in this channel."""
        actor = actor_of(interaction)
        tiles = await self.db.read(self.bot.scorekeeper.tileset, actor.guild_id, tileset)
        sheet = await self.db.write(self.bot.scorekeeper.replace, actor, tiles)
        how = "`/board play move:8D WINDY` goes across, and `D8` goes down. In `WINdY`, the d is a blank."
        await self.show_sheet(interaction, sheet, f"A new {bold(tiles.title)} board.\n{how}")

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
        sheet = await self.db.write(self.bot.scorekeeper.undo, actor_of(interaction))
        await self.show_sheet(
            interaction, sheet, f"Undone. The game has {counted(len(sheet.entries), 'turn')}."
        )

    @command()
    async def show(self, interaction: Interaction) -> None:
        """Draw the board, with the last play and the totals."""
        sheet = await self.db.read(self.bot.scorekeeper.sheet, actor_of(interaction).channel_id)
        last = sheet.last_play
        text = (
            f"Last play: {bold(sheet_text.play_name(last))}, for {last.score}."
            if last
            else "The board is empty."
        )
        await self.show_sheet(interaction, sheet, text)
