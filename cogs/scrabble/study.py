"""/judge and /search."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from cogs.common.buttons import on_press
from cogs.common.declare import anywhere, command, cooldown
from cogs.common.interactions import Interaction
from cogs.common.one_line import Kind, one_after_another
from cogs.common.options import Text, TileSetName
from cogs.common.paging import Page, defer_turn, show_page
from cogs.common.replies import defer, reply
from cogs.common.text import bold, lines, plain, small
from cogs.common.voices import aloud
from cogs.scrabble.option_kinds import LETTERS, PATTERN
from cogs.scrabble.text import wildcard_hint
from core.phrases import tr, trn
from core.rules.languages import language_for
from core.scrabble import word_source
from core.scrabble.notation import read_word_list
from core.scrabble.search.anagrams import MAX_FILTER, MAX_TILES, Filters, has_wildcard
from core.scrabble.search.patterns import MAX_FOUND, Query, read_query
from core.scrabble.search.service import SearchService
from core.scrabble.search.solver import Solver
from core.scrabble.word_source import WordSource
from core.servers.words import ServerWords
from core.store.database import Database

SEARCH_PAGE = 60
Letters = Range[str, 1, MAX_FILTER]


class Study(commands.Cog):
    """A club's tools."""

    def __init__(self, db: Database, words: ServerWords, search: SearchService) -> None:
        self._db, self._words, self._search = db, words, search

    @command(reads={"words": Kind(add=one_after_another)})
    @anywhere
    @app_commands.describe(words="Every word that the play makes, with spaces between them")
    @aloud
    async def judge(self, interaction: Interaction, words: Range[str, 1, 200]) -> None:
        """Rule on a whole play in public, without saying which word is bad."""
        source = await self._db.read(word_source.here, self._words, interaction.guild_id)
        played = read_word_list(words, source.tileset)
        shown = bold(source.tileset.language.upper(", ".join(played)))
        text = lines(
            tr("❌ The play is not valid: {words}", words=shown)
            if source.unlisted(played)
            else tr("✅ The play is valid: {words}", words=shown),
            small(tr("Dictionary: {name}", name=language_for(source.code).name)),
        )
        await reply(interaction, text)

    @command(reads={"pattern": PATTERN, "contains": LETTERS, "without": LETTERS})
    @anywhere
    @cooldown(10, 30)
    @app_commands.describe(
        pattern="? is any letter and * any run of them: r?t*",
        length="Only words of this length",
        contains="Letters that a word must contain",
        without="Letters that a word must not contain",
        private="Show the answer only to you",
        tileset="The tiles and dictionary to use",
    )
    @aloud
    async def search(
        self,
        interaction: Interaction,
        pattern: Text,
        length: Range[int, 2, MAX_TILES] | None = None,
        contains: Letters = "",
        without: Letters = "",
        private: bool = False,
        tileset: TileSetName | None = None,
    ) -> None:
        """List the words that fit a pattern, shortest first."""
        source = await self._db.read(word_source.here, self._words, interaction.guild_id, tileset)
        query = read_query(pattern, length or 0, contains, without, source.tileset)
        await self._show(interaction, source, query, 0, private)

    @on_press("search")
    @cooldown(30, 30)
    async def turn_search(
        self,
        interaction: Interaction,
        name: str,
        pattern: str,
        length: int,
        contains: str,
        excluded: str,
        number: int,
    ) -> None:
        """Turn a page."""
        query = Query(Filters(pattern, length, contains), excluded)
        source = await self._db.read(word_source.here, self._words, interaction.guild_id, name)
        await self._show(interaction, source, query, number, True)

    async def _show(
        self, interaction: Interaction, source: WordSource, query: Query, number: int, private: bool
    ) -> None:
        tiles, scope = source.tileset, source.scope()
        await (defer_turn(interaction) if interaction.message else defer(interaction, private=private))
        found = await self._search.ask(interaction.user.id, scope, Solver.matching, query)
        total = min(len(found), MAX_FOUND)
        page = Page.of(number, SEARCH_PAGE, total)
        shown = ", ".join(map(tiles.show, found[page.rows.start : min(page.rows.stop, total)]))
        pattern = plain(
            "".join({".": "?", "*": "*"}.get(char) or tiles.show(char) for char in query.filters.pattern)
        )
        title = trn("{count} word fits {pattern}", "{count} words fit {pattern}", total, pattern=pattern)
        cut = small(tr("There are more. Narrow the search to see them.")) if len(found) > total else ""
        if not found and not has_wildcard(query.filters.pattern):
            cut = wildcard_hint(pattern)
        turner = ("search", tiles.name, *query.filters, query.excluded)
        await show_page(interaction, title, lines(plain(shown), cut), page, total, turner, private=private)
