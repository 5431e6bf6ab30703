"""/rack and /tiles."""

import asyncio

from discord import app_commands
from discord.app_commands import Range

from cogs.common.buttons import on_press
from cogs.common.declare import anywhere, command, cooldown
from cogs.common.feature import Feature, Interaction
from cogs.common.options import Text, TileSetName
from cogs.common.paging import Page, defer_turn, show_page
from cogs.common.replies import defer, drawn, reply
from cogs.common.text import bold, counted, lines, plain, tile_text
from core.pictures import tile_chart
from core.rules.tiles import BLANK, TileSet
from core.scrabble.search import anagrams
from core.scrabble.search.anagrams import MAX_FILTER, MAX_TILES, Anagram, Filters
from core.scrabble.search.solver import Solver

RACK_PAGE = 15


def _advice(rack: str, tileset: TileSet) -> str:
    advice = anagrams.advise(rack, tileset)
    worth = f", worth about {advice.keep_value:+.0f} points later" if advice.keep_value else ""
    return lines(
        f"{counted(advice.vowels, 'vowel')} and {counted(advice.consonants, 'consonant')}: {advice.verdict}.",
        f"If you can't play them all, keep {bold(tileset.show(advice.keep))}{worth}."
        if advice.keep
        else "No tile is worth keeping.",
    )


def _row(found: Anagram, tileset: TileSet) -> str:
    return f"{tile_text(tileset.show(found.word))} **{found.score}**{' ⭐ bingo' * found.is_bingo}"


class Racks(Feature):
    """What can be done with some tiles."""

    @command()
    @anywhere
    @cooldown(10, 30)
    @app_commands.describe(
        letters="Your tiles, with ? for a blank: retain?",
        pattern="? is any letter and * any run of them: r?t*",
        length="Only words of this length",
        contains="Letters that a word must contain",
        private="Show the answer only to you",
        tileset="The tiles and dictionary to use",
    )
    async def rack(
        self,
        interaction: Interaction,
        letters: Text,
        pattern: Range[str, 1, MAX_FILTER] = "",
        length: Range[int, 2, MAX_TILES] | None = None,
        contains: Range[str, 1, MAX_FILTER] = "",
        private: bool = False,
        tileset: TileSetName | None = None,
    ) -> None:
        """List every word that some tiles make, best first."""
        tiles = await self.db.read(self.bot.scorekeeper.tileset, interaction.guild_id, tileset)
        rack = anagrams.read_rack(letters, tiles)
        filters = anagrams.read_filters(pattern, length or 0, contains, tiles)
        await self._show_rack(interaction, tiles, rack, filters, "0", private)

    @on_press("rack")
    @cooldown(30, 30)
    async def turn_rack(self, interaction: Interaction, *state: str) -> None:
        """Turn a page, by searching again."""
        name, rack, pattern, length, contains, number = state
        filters = Filters(pattern, int(length), contains)
        await self._show_rack(interaction, self.library.tileset(name), rack, filters, number, True)

    async def _show_rack(
        self,
        interaction: Interaction,
        tiles: TileSet,
        rack: str,
        filters: Filters,
        number: str,
        private: bool,
    ) -> None:
        scope = await self.db.read(self.referee.words.scope, interaction.guild_id, tiles)
        await (defer_turn(interaction) if interaction.message else defer(interaction, private=private))
        found = await self.bot.search.ask(scope, Solver.anagrams, rack, filters)
        page = Page.of(number, RACK_PAGE, len(found))
        rows = lines(*(_row(each, tiles) for each in found[page.rows.start : page.rows.stop]))
        key = "\n-# A small letter is a blank." * (BLANK in rack and bool(found))
        text = f"{await asyncio.to_thread(_advice, rack, tiles)}\n\n{rows or 'No word fits.'}{key}"
        title = f"{plain(tiles.show(rack))} makes {counted(len(found), 'matching ' * any(filters) + 'word')}"
        turner = ("rack", tiles.name, rack, *filters)
        await show_page(interaction, title, text, page, len(found), turner, private=private)

    @command()
    @anywhere
    @cooldown(10, 30)
    @app_commands.describe(tileset="The set to show")
    async def tiles(self, interaction: Interaction, tileset: TileSetName | None = None) -> None:
        """Chart a set's tiles beside how often each letter is used."""
        tiles = await self.db.read(self.bot.scorekeeper.tileset, interaction.guild_id, tileset)
        frequencies, measured_in = await asyncio.to_thread(self.library.frequencies, tiles)
        text = lines(
            f"{bold(tiles.title)}: racks of {tiles.rack_size}, and {tiles.bonus} points for playing them all.",
            "" if frequencies else f"-# Letter frequencies need the {tiles.language.name} dictionary.",
        )
        await reply(interaction, text, file=await drawn(tile_chart.draw, tiles, frequencies, measured_in))
