"""/shiritori status, chain and hint."""

from discord import app_commands

from cogs.common.buttons import button, on_press
from cogs.common.declare import command, cooldown
from cogs.common.feature import Feature, Interaction, actor_of
from cogs.common.options import Earlier
from cogs.common.paging import Page, show_page
from cogs.common.replies import attachment, reply
from cogs.common.text import bold, counted, lines, member, plain
from cogs.shiritori.text import rulebook
from core.errors import WordplayError
from core.rules.shiritori.judging import HINT_COST
from core.shiritori import hints
from core.shiritori.lifecycle import require_ended, require_game
from core.store import chains, games
from core.store.games import StoredGame

CHAIN_PAGE = 15


class Following(Feature):
    """What anyone may ask about the game."""

    @command()
    async def status(self, interaction: Interaction) -> None:
        """Show where the game stands, and the rules in force."""
        stored = await self.db.read(require_game, actor_of(interaction).channel_id)
        await reply(interaction, rulebook.overview(stored), view=rulebook.party_buttons(stored))

    @command()
    @cooldown(5, 30)
    @app_commands.describe(earlier="1 is the chain that ended last, 2 the one before it, and so on")
    async def chain(self, interaction: Interaction, earlier: Earlier | None = None) -> None:
        """Show the chain, with a text file of all its words."""
        channel_id = actor_of(interaction).channel_id
        if earlier:
            stored: StoredGame | None = await self.db.read(require_ended, channel_id, earlier)
        else:
            stored = await self.db.read(games.latest_chain, channel_id)
        await self._show_chain(interaction, stored, "0", with_file=True)

    @on_press("earlier")
    @cooldown(10, 30)
    async def earlier_chain(self, interaction: Interaction, game_id: str) -> None:
        """Show another chain, privately."""
        stored = await self.db.read(games.by_id, int(game_id))
        await self._show_chain(interaction, stored, "0", with_file=True, private=True)

    @on_press("chain")
    async def turn_chain(self, interaction: Interaction, game_id: str, number: str) -> None:
        """Turn a page of a chain."""
        await self._show_chain(interaction, await self.db.read(games.by_id, int(game_id)), number)

    async def _show_chain(
        self,
        interaction: Interaction,
        stored: StoredGame | None,
        number: str,
        with_file: bool = False,
        private: bool = False,
    ) -> None:
        if stored is None:
            raise WordplayError("No word has been played here yet.")
        length, file = stored.game.length, None
        page = Page.of(number, CHAIN_PAGE, length)
        links = await self.db.read(chains.links, stored.id, page.rows.start + 1, page.rows.stop)
        if with_file:
            file = attachment("chain.txt", (await self.db.read(chains.as_text, stored.id)).encode())
        rows = (
            f"`{each.position}` {bold(each.word)} +{each.points} · {member(each.user_id)}" for each in links
        )
        title = f"{'An ended' if stored.game.outcome else 'The'} chain: {counted(length, 'word')}"
        extras = []
        if before := await self.db.read(games.ended_before, stored):
            extras.append(button("Earlier chain", "earlier", before.id))
        if stored.game.outcome:
            extras.append(button("Restore (moderators)", "restore", stored.id, stored.ending))
        turner = ("chain", stored.id)
        await show_page(
            interaction, title, lines(*rows), page, length, turner, private=private, file=file, extras=extras
        )

    @command(description=f"Get a private clue to a word, for {HINT_COST} points.")
    @cooldown(5, 30)
    async def hint(self, interaction: Interaction) -> None:
        """Give a private clue."""
        clue = await self.db.write(hints.hint, self.referee, actor_of(interaction))
        text = lines(
            f"Try `{' '.join(clue.pattern)}` ({len(clue.pattern)} letters)",
            clue.meaning and f"It means: {plain(clue.meaning)}",
            f"-# That cost you {clue.cost} points."
            if clue.cost
            else "-# You have paid for this one already.",
        )
        await reply(interaction, text, private=True)
