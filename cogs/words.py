"""/words: a server's own additions to the dictionary, and what it blocks."""

from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import on_press
from cogs.common.declare import command
from cogs.common.feature import Feature, Interaction, actor_of, moderator_of
from cogs.common.options import LanguageName
from cogs.common.paging import Page, show_page
from cogs.common.replies import reply
from cogs.common.text import bold, lines, plain
from cogs.delivery.outbox import Post
from cogs.delivery.permissions import Place
from cogs.shiritori.text import status
from core.store import servers
from core.store.servers import ServerWord

WORDS_PAGE = 20
WordList = app_commands.Range[str, 1, 1000]
_OUTCOMES = {
    True: "Allowed in this server: {words}.",
    False: "Blocked in this server: {words}. A blocked word is refused, without ending a game.",
    None: "Left to the dictionary again: {words}.",
}
_OPTIONS = {
    "word": "One word, or several with spaces between them",
    "language": "Its language; the channel's if left out",
}


def _row(own: ServerWord) -> str:
    language = f" ({own.language})" * (own.language != "en")
    return f"✅ {plain(own.word)}{language}" if own.allowed else f"🚫 ||{plain(own.word)}||{language}"


class Words(Feature, commands.GroupCog, group_name="words"):
    """Keep this server's own words."""

    async def _change(
        self, interaction: Interaction, typed: str, language: str | None, allowed: bool | None
    ) -> None:
        actor = moderator_of(interaction)
        code = (await self.language(interaction, language)).code
        words = await self.db.write(self.referee.words.change, actor, code, typed, allowed)
        for match in await self.db.write(self.referee.relink, actor.guild_id, code):
            text = f"No word is left for that letter, so I fall back. {status.next_word(match.game)}"
            self.bot.desk.outbox.post(Place.of(match), Post(text))
        await reply(interaction, _OUTCOMES[allowed].format(words=bold(", ".join(words))), private=True)

    @command()
    @app_commands.describe(**_OPTIONS)
    async def allow(
        self, interaction: Interaction, word: WordList, language: LanguageName | None = None
    ) -> None:
        """Let a word count in this server (moderators)."""
        await self._change(interaction, word, language, True)

    @command()
    @app_commands.describe(**_OPTIONS)
    async def block(
        self, interaction: Interaction, word: WordList, language: LanguageName | None = None
    ) -> None:
        """Refuse a word in this server (moderators)."""
        await self._change(interaction, word, language, False)

    @command()
    @app_commands.describe(**_OPTIONS)
    async def remove(
        self, interaction: Interaction, word: WordList, language: LanguageName | None = None
    ) -> None:
        """Stop allowing or blocking a word (moderators)."""
        await self._change(interaction, word, language, None)

    @command(name="list")
    async def list_words(self, interaction: Interaction) -> None:
        """List the words that this server allows and blocks."""
        await self.show_words(interaction, "0")

    @on_press("words")
    async def show_words(self, interaction: Interaction, number: str) -> None:
        """Show one page. Blocked words are behind spoilers, since they were blocked for a reason."""
        own = await self.db.read(servers.words, actor_of(interaction).guild_id)
        page = Page.of(number, WORDS_PAGE, len(own))
        text = lines(*map(_row, own[page.rows.start : page.rows.stop])) or "None yet. Try /words allow."
        await show_page(interaction, "This server's words", text, page, len(own), ("words",), private=True)
