"""/shiritori status and chain."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import button, on_press
from cogs.common.declare import command, cooldown
from cogs.common.interactions import Interaction, actor_of
from cogs.common.next_steps import as_next_step
from cogs.common.options import Earlier
from cogs.common.pages import Content, Page, show_page
from cogs.common.replies import Message, defer, reply
from cogs.common.text import bold, lines, member, words
from cogs.delivery.messages import attachment
from cogs.shiritori.text import rulebook
from core.errors import WordplayError
from core.phrases import Phrase, tr
from core.rules.shiritori.state import GameKind
from core.servers.words import ServerWords
from core.shiritori import daily_goal, export, telling
from core.shiritori.lifecycle import require_ended, require_game
from core.store.database import Database
from core.store.shiritori import chains, games
from core.store.shiritori.chains import ChainWord
from core.store.shiritori.games import StoredGame

CHAIN_PAGE = 15


def _chain_page(stored: StoredGame, links: list[ChainWord], before: StoredGame | None) -> Content:
    """Word one page of a chain, whose words are `links`.

    It has a button to the chain that ended `before` it, if any, and one to restore it if it has ended.
    """
    text = lines(
        *(f"`{each.position}` {bold(each.word)} +{each.points} · {member(each.user_id)}" for each in links)
    )
    length = words(stored.game.length)
    buttons = [button(tr("Earlier chain"), "earlier", before.id)] if before else []
    if stored.game.outcome:
        return Content(
            tr("An ended chain: {words}", words=length), text, [*buttons, rulebook.restore_button(stored)]
        )
    return Content(tr("The chain: {words}", words=length), text, buttons)


class Info(commands.Cog):
    """The cog of /shiritori status and /shiritori chain, which anyone may use."""

    def __init__(self, db: Database, words: ServerWords) -> None:
        self._db, self._words, self._library = db, words, words.library

    @command()
    @as_next_step(Phrase("Show the game"))
    async def status(self, interaction: Interaction) -> None:
        """See the word chain's next letter and its rules."""
        actor = actor_of(interaction)
        stored = await self._db.read(require_game, actor.channel_id)
        stored = await self._db.read(telling.game_as_told, self._words, stored)
        goal = (
            await self._db.read(daily_goal.today, self._library, actor.guild_id, actor.at)
            if stored.kind is GameKind.CHANNEL
            else None
        )
        await reply(
            interaction,
            lambda: Message(rulebook.overview(stored, self._library, goal), rulebook.party_buttons(stored)),
            language=stored.language,
        )

    @command()
    @cooldown(5, 30)
    @app_commands.describe(earlier="An older chain: 1 is the last to end, 2 the one before, and so on")
    async def chain(self, interaction: Interaction, earlier: Earlier | None = None) -> None:
        """See all the words in the chain, and who played them."""
        channel_id = actor_of(interaction).channel_id
        if earlier:
            stored: StoredGame | None = await self._db.read(require_ended, channel_id, earlier)
        else:
            stored = await self._db.read(games.latest_chain, channel_id)
        await self._send_chain(interaction, stored, private=False)

    @on_press("earlier")
    @cooldown(10, 30)
    async def earlier_chain(self, interaction: Interaction, game_id: int) -> None:
        """Handle the Earlier chain button: privately show the chain `game_id`, with a file of its words."""
        await self._send_chain(interaction, await self._db.read(games.by_id, game_id), private=True)

    @on_press("chain")
    async def turn_chain(self, interaction: Interaction, game_id: int, number: int) -> None:
        """Handle Previous and Next under a chain: show its page `number`, counting from 0."""
        if (stored := await self._db.read(games.by_id, game_id)) is None:
            raise WordplayError(
                "I no longer have that chain. /shiritori status shows the game that's on now."
            )
        await self._show_page(interaction, stored, number)

    async def _send_chain(self, interaction: Interaction, stored: StoredGame | None, private: bool) -> None:
        """Answer with a chain's first page and a file of all its words. Raises WordplayError if `stored` is None."""
        if stored is None:
            raise WordplayError("No word has been played here yet. /play shows how to start.")
        await defer(interaction, private=private)
        vocabulary = await self._db.read(telling.vocabulary_of, self._words, stored)
        file = attachment(*await export.chain_file(self._db, stored, interaction.filesize_limit, vocabulary))
        await self._show_page(interaction, stored, 0, private, file)

    async def _show_page(
        self,
        interaction: Interaction,
        stored: StoredGame,
        number: int,
        private: bool = False,
        file: discord.File | None = None,
    ) -> None:
        """Show the page `number` of a chain, counting from 0, hiding any word that the bot may not say."""
        page = Page.of(number, CHAIN_PAGE, length := stored.game.length)
        links = await self._db.read(chains.words_between, stored.id, page.rows.start + 1, page.rows.stop)
        vocabulary = await self._db.read(telling.vocabulary_of, self._words, stored)
        links = [telling.word_as_told(each, vocabulary) for each in links]
        content = partial(_chain_page, stored, links, await self._db.read(games.ended_before, stored))
        turner = ("chain", stored.id)
        await show_page(
            interaction, content, page, length, turner, private=private, file=file, language=stored.language
        )
