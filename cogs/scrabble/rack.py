"""/rack and /tiles."""

import asyncio

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from cogs.common.buttons import on_press
from cogs.common.declare import anywhere, command, cooldown
from cogs.common.interactions import Interaction
from cogs.common.options import Text, TileSetName
from cogs.common.paging import Page, defer_turn, show_page
from cogs.common.replies import defer, drawn, reply
from cogs.common.text import bold, lines, plain, points, sentences, small, tile_text, words
from cogs.common.voices import aloud
from cogs.scrabble.option_kinds import LETTERS, PATTERN, TILES
from cogs.scrabble.text import wildcard_hint
from core.phrases import tr, trn
from core.pictures import tile_chart
from core.rules.tiles import BLANK, TileSet
from core.scrabble import word_source
from core.scrabble.search import anagrams
from core.scrabble.search.anagrams import MAX_FILTER, MAX_TILES, Advice, Anagram, Balance, Filters
from core.scrabble.search.service import SearchService
from core.scrabble.search.solver import Solver
from core.scrabble.word_source import WordSource
from core.servers.words import ServerWords
from core.store.database import Database

RACK_PAGE = 15


def _balance(advice: Advice, tileset: TileSet) -> str:
    balance = {
        Balance.VOWEL_HEAVY: tr("Vowels {vowels}, consonants {consonants}: vowel-heavy."),
        Balance.CONSONANT_HEAVY: tr("Vowels {vowels}, consonants {consonants}: consonant-heavy."),
        Balance.BALANCED: tr("Vowels {vowels}, consonants {consonants}: well balanced."),
    }[advice.balance].format(vowels=advice.vowels, consonants=advice.consonants)
    repeats = ", ".join(map(tileset.show, advice.repeats))
    return sentences(balance, repeats and tr("Repeats: {tiles}.", tiles=repeats))


def _keeping(advice: Advice, tileset: TileSet) -> str:
    keep, worth = bold(tileset.show(advice.keep)), round(advice.keep_value or 0)
    if not advice.keep:
        return tr("No tile is worth keeping.")
    if worth > 0:
        return tr(
            "If you can't play them all, keep {tiles}, worth about {points} later.",
            tiles=keep,
            points=points(worth),
        )
    return tr("If you can't play them all, keep {tiles}.", tiles=keep)


def _advice(rack: str, tileset: TileSet) -> str:
    advice = anagrams.advise(rack, tileset)
    return lines(_balance(advice, tileset), _keeping(advice, tileset))


def _row(found: Anagram, tileset: TileSet) -> str:
    return sentences(
        tile_text(tileset.show(found.word)), f"**{found.score}**", tr("⭐ bingo") if found.is_bingo else ""
    )


class Racks(commands.Cog):
    """What can be done with some tiles."""

    def __init__(self, db: Database, words: ServerWords, search: SearchService) -> None:
        self._db, self._words, self._library, self._search = db, words, words.library, search

    @command(reads={"letters": TILES, "pattern": PATTERN, "contains": LETTERS})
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
    @aloud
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
        source = await self._db.read(word_source.here, self._words, interaction.guild_id, tileset)
        rack = anagrams.read_rack(letters, source.tileset)
        filters = anagrams.read_filters(pattern, length or 0, contains, source.tileset)
        await self._show_rack(interaction, source, rack, filters, 0, private)

    @on_press("rack")
    @cooldown(30, 30)
    async def turn_rack(
        self,
        interaction: Interaction,
        name: str,
        rack: str,
        pattern: str,
        length: int,
        contains: str,
        number: int,
    ) -> None:
        """Turn a page. The search service still has the answer, or finds it again."""
        filters = Filters(pattern, length, contains)
        source = await self._db.read(word_source.here, self._words, interaction.guild_id, name)
        await self._show_rack(interaction, source, rack, filters, number, True)

    async def _show_rack(
        self,
        interaction: Interaction,
        source: WordSource,
        rack: str,
        filters: Filters,
        number: int,
        private: bool,
    ) -> None:
        tiles, scope = source.tileset, source.scope()
        await (defer_turn(interaction) if interaction.message else defer(interaction, private=private))
        found = await self._search.ask(interaction.user.id, scope, Solver.anagrams, rack, filters)
        page = Page.of(number, RACK_PAGE, len(found))
        rows = lines(*(_row(each, tiles) for each in found[page.rows.start : page.rows.stop]))
        key = small(tr("A small letter is a blank.")) if BLANK in rack and found else ""
        if not found and filters.pattern and not anagrams.has_wildcard(filters.pattern):
            key = wildcard_hint(plain(tiles.show(filters.pattern)))
        text = f"{await asyncio.to_thread(_advice, rack, tiles)}\n\n{lines(rows or tr('No word fits.'), key)}"
        shown = plain(tiles.show(rack))
        title = tr("{rack} makes {words}", rack=shown, words=words(len(found)))
        if any(filters):
            title = trn(
                "{rack} makes {count} matching word",
                "{rack} makes {count} matching words",
                len(found),
                rack=shown,
            )
        turner = ("rack", tiles.name, rack, *filters)
        await show_page(interaction, title, text, page, len(found), turner, private=private)

    @command()
    @anywhere
    @cooldown(10, 30)
    @app_commands.describe(tileset="The set to show")
    @aloud
    async def tiles(self, interaction: Interaction, tileset: TileSetName | None = None) -> None:
        """Chart a set's tiles beside how often each letter is used."""
        tiles = await self._db.read(word_source.tileset_here, self._library, interaction.guild_id, tileset)
        await defer(interaction)
        frequencies = await asyncio.to_thread(self._library.frequencies, tiles)
        by_value: dict[int, list[str]] = {}
        for letter, value in sorted(tiles.values.items(), key=lambda item: item[1]):
            by_value.setdefault(value, []).append(tiles.language.upper(letter))
        text = lines(
            tr(
                "{title}: racks of {size}, and {bonus} points for playing them all.",
                title=bold(tiles.title),
                size=tiles.rack_size,
                bonus=tiles.bonus,
            ),
            *(f"**{points(value)}**: {' '.join(letters)}" for value, letters in by_value.items()),
            ""
            if frequencies
            else small(
                tr("Letter frequencies need the {language} dictionary.", language=tiles.language.name)
            ),
            tile_chart.undrawn_legend(tiles, frequencies),
        )
        await reply(interaction, text, file=await drawn(tile_chart.draw, tiles, frequencies))
