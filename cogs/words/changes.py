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
from cogs.lobby.game_module import Games
from cogs.runtime.services import Services
from cogs.words.dictionaries import Dictionaries
from core.errors import WordplayError
from core.phrases import Phrase
from core.rules.languages import language_for

WordList = app_commands.Range[str, 1, 1000]
_OUTCOMES = {
    True: Phrase("Allowed in this server: {words}."),
    False: Phrase("Blocked in this server: {words}. I won't accept a blocked word, but it won't end a game."),
    None: Phrase("No longer allowed or blocked here: {words}. My dictionary decides again."),
}
_READS = {"word": OptionKind(add=one_after_another)}
_OPTIONS = {
    "word": str(Phrase("One word, or several with commas between them")),
    "language": str(Phrase("The word's language, if it isn't this channel's")),
}


class WordChanges(commands.Cog):
    """/words allow, block and remove, with which moderators change which words count in their server."""

    def __init__(self, services: Services, games: Games, dictionaries: Dictionaries) -> None:
        self._db, self._words = services.db, services.words
        self._games, self._dictionaries = games, dictionaries

    async def _change(
        self, interaction: Interaction, typed: str, language: str | None, allowed: bool | None
    ) -> None:
        """Allow the typed words in a moderator's server, or block them; or with `allowed` None, undo either.

        The games are told, so that they can adapt, and the moderator gets a private answer. If an allowed word had
        ended a game, they are also offered it back.
        """
        actor = moderator_of(interaction)
        code = (await self._dictionaries.meant_by(interaction, language)).code
        changed = await self._db.write(self._words.change, actor, code, typed, allowed)
        for game in self._games.on:
            await game.words_changed(actor.guild_id, code)
        outcome = Phrase(_OUTCOMES[allowed], words=bold(", ".join(changed)))
        await reply(
            interaction, partial(lines, outcome, await self._reach(interaction, code, allowed)), private=True
        )
        if allowed:
            for offer in await self._db.read(self._games.offers_to_undo, actor, code, changed):
                await reply(interaction, offer, private=True)

    async def _reach(self, interaction: Interaction, code: str, allowed: bool | None) -> str:
        """Warn a moderator that a word they allowed or blocked in the dictionary `code` will not affect a game here.

        The warning names the other dictionary that the game uses, and the option that would reach it. Returns "" if
        every game is covered, or if `allowed` is None, which means that an earlier change is being undone.
        """
        try:
            source = await self._dictionaries.of_the_tile_games(interaction)
        except WordplayError:
            return ""  # the tile games refuse every word until their file is back
        tiles = source.code if source else ""
        chain = await self._dictionaries.of_the_chain(interaction) if self._dictionaries.has_shiritori else ""
        others = [each for each in dict.fromkeys((tiles, chain)) if each not in ("", code)]
        if language_for(code).syllables:  # no tile game has such words
            others = [each for each in others if each != tiles]
        if allowed is False:  # what is blocked in a language is blocked in its variants
            others = [each for each in others if not each.startswith(f"{code}-")]
        if allowed is None or not others:
            return ""
        names = {"name": language_for(code).name, "other": language_for(others[0]).name, "code": others[0]}
        if others[0] == tiles:
            return Phrase(
                "That counts in the {name} dictionary only. Tile games here use {other}. "
                "For them, run this again and add `language:{code}`.",
                **names,
            )
        return Phrase(
            "That counts in the {name} dictionary only. The word chain here uses {other}. "
            "For it, run this again and add `language:{code}`.",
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
        """Stop a word from counting in this server (moderators)."""
        await self._change(interaction, word, language, False)

    @command(reads=_READS)
    @app_commands.describe(**_OPTIONS)
    async def remove(
        self, interaction: Interaction, word: WordList, language: LanguageName | None = None
    ) -> None:
        """Stop allowing or blocking a word (moderators)."""
        await self._change(interaction, word, language, None)
