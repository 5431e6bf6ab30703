"""/words allow, block and remove: a server's own additions to the dictionary, and what it blocks."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from cogs.common.declare import command
from cogs.common.interactions import Interaction, moderator_of
from cogs.common.one_line import OptionKind, one_after_another
from cogs.common.options import LanguageName
from cogs.common.replies import reply
from cogs.common.text import bold, lines
from cogs.shiritori.channel_language import language_of
from cogs.shiritori.live.announcer import Announcer
from core.errors import WordplayError
from core.phrases import Phrase
from core.rules.languages import language_for
from core.scrabble import word_source
from core.shiritori import trials
from core.shiritori.referee import Referee
from core.store.database import Database

WordList = app_commands.Range[str, 1, 1000]
_OUTCOMES = {
    True: Phrase("Allowed in this server: {words}."),
    False: Phrase("Blocked in this server: {words}. A blocked word is refused, without ending a game."),
    None: Phrase("Left to the dictionary again: {words}."),
}
_READS = {"word": OptionKind(add=one_after_another)}
_OPTIONS = {
    "word": str(Phrase("One word, or several with spaces between them")),
    "language": str(Phrase("Its language; the channel's if left out")),
}


class Words(commands.Cog):
    """Keep this server's own words."""

    def __init__(self, db: Database, referee: Referee, announcer: Announcer) -> None:
        self._db, self._referee, self._announcer = db, referee, announcer

    async def _change(
        self, interaction: Interaction, typed: str, language: str | None, allowed: bool | None
    ) -> None:
        actor = moderator_of(interaction)
        code = (await language_of(interaction, language, self._db, self._referee.library)).code
        changed = await self._db.write(self._referee.words.change, actor, code, typed, allowed)
        for stored in await self._db.write(self._referee.relink, actor.guild_id, code):
            await self._announcer.relinked(stored)
        outcome = Phrase(_OUTCOMES[allowed], words=bold(", ".join(changed)))
        await reply(
            interaction, partial(lines, outcome, await self._reach(interaction, code, allowed)), private=True
        )

    async def _reach(self, interaction: Interaction, code: str, allowed: bool | None) -> str:
        """Where a change counts, if that is not in both the channel's Shiritori and the tile games."""
        try:
            tiles = (await self._db.read(word_source.here, self._referee.words, interaction.guild_id)).code
        except WordplayError:
            return ""  # the tile games refuse every word until their file is back
        chain = await self._db.read(trials.channel_language, interaction.channel_id or 0)
        others = [each for each in dict.fromkeys((tiles, chain)) if each != code]
        if language_for(code).syllables:  # no tile game has such words
            others = [each for each in others if each != tiles]
        if allowed is False:  # what is blocked in a language is blocked in its variants
            others = [each for each in others if not each.startswith(f"{code}-")]
        if allowed is None or not others:
            return ""
        names = {"name": language_for(code).name, "other": language_for(others[0]).name, "code": others[0]}
        if others[0] == tiles:
            return Phrase(
                "That counts in the {name} dictionary only. Tile games here go by {other}: "
                "for them, add `language:{code}`.",
                **names,
            )
        return Phrase(
            "That counts in the {name} dictionary only. Shiritori here goes by {other}: "
            "for it, add `language:{code}`.",
            **names,
        )

    @command(reads=_READS)
    @app_commands.describe(**_OPTIONS)
    async def allow(
        self, interaction: Interaction, word: WordList, language: LanguageName | None = None
    ) -> None:
        """Let a word count in this server (moderators)."""
        await self._change(interaction, word, language, True)

    @command(reads=_READS)
    @app_commands.describe(**_OPTIONS)
    async def block(
        self, interaction: Interaction, word: WordList, language: LanguageName | None = None
    ) -> None:
        """Refuse a word in this server (moderators)."""
        await self._change(interaction, word, language, False)

    @command(reads=_READS)
    @app_commands.describe(**_OPTIONS)
    async def remove(
        self, interaction: Interaction, word: WordList, language: LanguageName | None = None
    ) -> None:
        """Stop allowing or blocking a word (moderators)."""
        await self._change(interaction, word, language, None)
