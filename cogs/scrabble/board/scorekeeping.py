"""/board new, play, pass, exchange, withdraw, end, adjust, undo and show."""

from collections.abc import Callable, Sequence
from typing import Literal

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from cogs.common.buttons import on_press
from cogs.common.declare import command
from cogs.common.interactions import Interaction, actor_of
from cogs.common.names import Names
from cogs.common.options import Text, TileSetName
from cogs.common.text import all_of, bold, lines, small
from cogs.common.voices import aloud
from cogs.scrabble import text as sheet_text
from cogs.scrabble.board.players import MAX_NAME, PlayerName, Players
from cogs.scrabble.board.showing import ask_before_erasing, close_question, show_sheet, shown_names
from cogs.scrabble.text import play_name, turn_line, working
from core.errors import WordplayError
from core.phrases import Phrase, tr, trn
from core.rules.scrabble.scoresheet import Action, Ending, ScoreSheet, Turn
from core.scrabble import word_source
from core.scrabble.notation import read_typed_play
from core.scrabble.scorekeeping import Scorekeeper
from core.scrabble.word_source import WordSource
from core.servers.words import ServerWords
from core.store.database import Database

WHOSE_TURN = Phrase("Whose turn it is, if you keep score for a table")


def _flags(played: list[str], source: WordSource) -> str:
    """The warning for words that could be challenged off."""
    tileset = source.tileset
    if source.words is None:
        return small(
            tr(
                "I have no {language} dictionary, so the words are not checked.",
                language=tileset.language.name,
            )
        )
    if not (unlisted := source.unlisted(played)):
        return ""
    listed = all_of(bold(tileset.language.upper(word)) for word in unlisted)
    return tr("⚠️ Not in the word list: {words}. `/board withdraw` takes the play back.", words=listed)


class Scorekeeping(commands.Cog):
    """Keeping score."""

    def __init__(self, db: Database, words: ServerWords, names: Names, keeper: Scorekeeper) -> None:
        self._db, self._words, self._names, self._keeper = db, words, names, keeper

    async def _record(
        self, interaction: Interaction, read_turns: Callable[[ScoreSheet, Players], Sequence[Turn]]
    ) -> None:
        actor = actor_of(interaction)
        before = await self._db.read(self._keeper.sheet, actor.channel_id)
        source = await self._db.read(word_source.here, self._words, actor.guild_id, before.tileset.name)
        players = await Players.of(interaction, self._names, before)
        sheet, added = await self._db.write(
            self._keeper.record, actor, players.named(None), lambda sheet: read_turns(sheet, players)
        )
        text = lines(*(turn_line(entry, sheet_text.player(entry.turn.player)) for entry in added))
        if placing := added[0].placing:
            played = [word.word for word in placing.words]
            sums = (working(word, sheet.tileset) for word in placing.words)
            text = lines(text, *sums, _flags(played, source))
        await show_sheet(interaction, self._names, sheet, text, with_board=sheet.board != added[0].before)

    async def _names_on_the_sheet(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        try:
            sheet = await self._db.read(self._keeper.sheet, interaction.channel_id or 0)
        except WordplayError:
            return []
        shown = await shown_names(self._names, interaction.guild_id, sheet)
        return [
            app_commands.Choice(name=label, value=name)
            for name, label in shown.items()
            if typed.casefold() in label.casefold() and len(name) <= MAX_NAME
        ]

    @command()
    @app_commands.describe(tileset="The tiles and board to use")
    async def new(self, interaction: Interaction, tileset: TileSetName | None = None) -> None:
        """Lay out an empty board in this channel."""
        actor = actor_of(interaction)
        tiles = (await self._db.read(word_source.here, self._words, actor.guild_id, tileset)).tileset
        if at_risk := await self._db.read(self._keeper.game_at_risk, actor):
            await ask_before_erasing(interaction, "board-new", tiles.name, at_risk)
        else:
            await self.lay_out(interaction, tiles.name, "")

    @on_press("board-new")
    @aloud
    async def lay_out(self, interaction: Interaction, tileset: str, agreed: str) -> None:
        """Put an empty board in place of the game that was agreed on, if any."""
        tiles = self._words.library.tileset(tileset)
        sheet = await self._db.write(self._keeper.replace, actor_of(interaction), tiles, (), agreed)
        await close_question(interaction)
        how = tr("`/board play move:8D WINDY` goes across, and `D8` goes down. In `WINdY`, the d is a blank.")
        await show_sheet(
            interaction, self._names, sheet, lines(tr("A new {title} board.", title=bold(tiles.title)), how)
        )

    @command()
    @app_commands.describe(
        move="8D WINDY goes across, and D8 WINDY down. In WINdY, the d is a blank", player=WHOSE_TURN
    )
    @app_commands.autocomplete(player=_names_on_the_sheet)
    @aloud
    async def play(self, interaction: Interaction, move: Text, player: PlayerName | None = None) -> None:
        """Put a word on the board, and score it."""
        await self._record(
            interaction,
            lambda sheet, players: [
                Turn(players.named(player), Action.PLAY, read_typed_play(move, sheet.tileset))
            ],
        )

    @command(name="pass")
    @app_commands.describe(player=WHOSE_TURN)
    @app_commands.autocomplete(player=_names_on_the_sheet)
    @aloud
    async def pass_turn(self, interaction: Interaction, player: PlayerName | None = None) -> None:
        """Record a pass."""
        await self._record(interaction, lambda _, players: [Turn(players.named(player), Action.PASS)])

    @command()
    @app_commands.describe(count="How many tiles went back in the bag", player=WHOSE_TURN)
    @app_commands.autocomplete(player=_names_on_the_sheet)
    @aloud
    async def exchange(
        self, interaction: Interaction, count: Range[int, 1, 9], player: PlayerName | None = None
    ) -> None:
        """Record an exchange."""
        await self._record(interaction, lambda sheet, players: [sheet.exchange(players.named(player), count)])

    @command()
    @aloud
    async def withdraw(self, interaction: Interaction) -> None:
        """Take the last play off the board after a challenge. Its player loses the turn."""
        await self._record(
            interaction,
            lambda sheet, _: [Turn(sheet.entries[-1].turn.player if sheet.entries else "", Action.WITHDRAW)],
        )

    @command()
    @app_commands.describe(
        tiles="The tiles left on the rack; with two players I can work them out",
        scoring="double: twice to who went out. transfer: from one to the other. stuck: nobody went out",
        player="Who is stuck with the tiles. Whoever made the last play went out",
        opponent="For transfer: who is left with the tiles",
    )
    @app_commands.autocomplete(player=_names_on_the_sheet, opponent=_names_on_the_sheet)
    @aloud
    async def end(
        self,
        interaction: Interaction,
        tiles: Text | None = None,
        scoring: Literal["transfer", "double", "stuck"] = "transfer",
        player: PlayerName | None = None,
        opponent: PlayerName | None = None,
    ) -> None:
        """Count the tiles that are left on a rack when the game ends."""

        def turns(sheet: ScoreSheet, players: Players) -> list[Turn]:
            left = sheet.tileset.read_rack(tiles) if tiles else ""
            return sheet.ending(
                Ending(scoring), players.named(player), left, players.named(opponent) if opponent else ""
            )

        await self._record(interaction, turns)

    @command()
    @app_commands.describe(points="A challenge bonus, or below 0 a time penalty", player=WHOSE_TURN)
    @app_commands.autocomplete(player=_names_on_the_sheet)
    @aloud
    async def adjust(
        self, interaction: Interaction, points: Range[int, -500, 500], player: PlayerName | None = None
    ) -> None:
        """Add a bonus or a penalty to a player's total."""
        action = Action.TIME if points < 0 else Action.CHALLENGE
        await self._record(
            interaction, lambda _, players: [Turn(players.named(player), action, points=points)]
        )

    @command()
    @aloud
    async def undo(self, interaction: Interaction) -> None:
        """Remove the last turn, as if it had never been entered."""
        sheet = await self._db.write(self._keeper.undo, actor_of(interaction))
        text = trn(
            "Undone. The game has {count} turn.", "Undone. The game has {count} turns.", len(sheet.entries)
        )
        await show_sheet(interaction, self._names, sheet, text)

    @command()
    @aloud
    async def show(self, interaction: Interaction) -> None:
        """Draw the board, with the last play and the totals."""
        sheet = await self._db.read(self._keeper.sheet, actor_of(interaction).channel_id)
        text = tr("The board is empty.")
        if last := sheet.last_play:
            text = tr("Last play: {play}, for {score}.", play=bold(play_name(last)), score=last.score)
        await show_sheet(interaction, self._names, sheet, text)
