"""/score and /tileset."""

from discord import app_commands

from cogs.common.declare import anywhere, command
from cogs.common.feature import Feature, Interaction, moderator_of
from cogs.common.options import Text, TileSetName
from cogs.common.replies import drawn, reply
from cogs.common.text import bold, counted, lines, plain
from core.pictures import score_picture
from core.rules.scoring import WORD_MULTIPLIERS, Score, Tile, score_word
from core.rules.tiles import TileSet
from core.store import servers
from core.tilesets import DEFAULT

_NAMED_MULTIPLIERS = {1: "none", 2: "×2 (double word)", 3: "×3 (triple word)"}
WORD_BONUSES = [
    app_commands.Choice(name=_NAMED_MULTIPLIERS.get(n, f"×{n}"), value=n) for n in WORD_MULTIPLIERS
]


def _term(tile: Tile, tileset: TileSet) -> str:
    premium = f"×{tile.multiplier}" * (tile.multiplier > 1)
    return f"{tileset.language.upper(tile.letter)} {tile.value}{premium}{' (blank)' * tile.blank}"


def tile_sum(score: Score, tileset: TileSet) -> str:
    """P 3 + I 1×3 + G 2."""
    return " + ".join(_term(tile, tileset) for tile in score.tiles)


def _verdict(unlisted: list[str] | None, tileset: TileSet) -> str:
    if unlisted is None:
        return f"I have no {tileset.language.name} dictionary to check it in."
    return "⚠️ It is not in the word list." if unlisted else "✅ It is in the word list."


class Scoring(Feature):
    """What a word is worth."""

    @command()
    @anywhere
    @app_commands.describe(
        word="The word to score",
        blanks="Letters or positions played with a blank: z, zz, or 3",
        letter_bonus="Letters or positions on premium squares: h:TL, or 4=3x 1:dl",
        word_bonus="The word multiplier",
        bingo="The play used the whole rack",
        private="Show the answer only to you",
        tileset="The tile values to use",
    )
    @app_commands.choices(word_bonus=WORD_BONUSES)
    async def score(
        self,
        interaction: Interaction,
        word: Text,
        blanks: Text = "",
        letter_bonus: Text = "",
        word_bonus: int = 1,
        bingo: bool = False,
        private: bool = False,
        tileset: TileSetName | None = None,
    ) -> None:
        """Score a Scrabble word, and show the working."""
        tiles = await self.db.read(self.bot.scorekeeper.tileset, interaction.guild_id, tileset)
        score = score_word(
            word, tiles, blanks=blanks, letter_bonus=letter_bonus, word_bonus=word_bonus, bingo=bingo
        )
        unlisted = await self.db.read(self.referee.words.unlisted, interaction.guild_id, tiles, [score.word])
        in_set = f" in {plain(tiles.title)}" * (tiles.name != DEFAULT)
        text = lines(
            f"{bold(tiles.language.upper(score.word))} scores {bold(counted(score.total, 'point'))}{in_set}.",
            tile_sum(score, tiles),
            f"Subtotal {score.subtotal} × {score.word_multiplier} word + {score.bonus} bonus = **{score.total}**",
            _verdict(unlisted, tiles),
            *(f"-# {plain(note)}" for note in score.notes),
        )
        await reply(interaction, text, private=private, file=await drawn(score_picture.draw, score, tiles))

    @command()
    @app_commands.describe(name="The set to use from now on (moderators)")
    async def tileset(self, interaction: Interaction, name: TileSetName | None = None) -> None:
        """Show or choose this server's tile set."""
        if name:
            actor = moderator_of(interaction)
            await self.db.write(servers.set_default_tileset, actor, self.library.tileset(name).name)
        current = await self.db.read(self.bot.scorekeeper.tileset, interaction.guild_id, None)
        choices = plain(", ".join(self.library.tilesets))
        await reply(
            interaction, f"This server scores with {bold(current.title)}.\n-# Sets: {choices}", private=True
        )
