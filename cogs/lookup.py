"""/check and /define."""

from itertools import groupby
from urllib.parse import quote

import discord
from discord import app_commands

from cogs.common.declare import anywhere, command, refusing
from cogs.common.feature import Feature, Interaction
from cogs.common.options import LanguageName, Text
from cogs.common.replies import reply
from cogs.common.text import bold, counted, lines, plain
from cogs.shiritori.text.verdicts import spelled, suggesting, why_not
from core.errors import WordplayError
from core.rules.languages import ENGLISH, Language
from core.rules.shiritori.chat import lone_word
from core.shiritori import hints

MEANINGS_SHOWN = 8
GLOSS_LIMIT = 160


def _verdict(found: hints.Check) -> str:
    word = spelled(found.word) if found.word else bold(found.typed)
    worth = f"It scores {counted(found.points, 'point')}."
    if found.is_blocked:
        return f"❌ {word} is not valid here: this server's moderators have blocked it."
    if found.word is None:
        return f"❌ {word} is not in {plain(found.source)}. {worth.replace('scores', 'would score')}"
    if found.word.is_name:
        return f"{word} is a name or an abbreviation: it counts only in Shiritori with `names:true`."
    why = "this server's moderators have allowed it" if found.is_own else f"it is in {plain(found.source)}"
    return f"✅ {word} is valid: {why}. {worth}"


def _playable(found: hints.Check) -> str:
    if found.game is None:
        return ""
    if found.word is None or found.is_blocked:
        return "So it could not be played now."
    if found.fault:
        return f"It could not be played now: {why_not(found.fault, 'it', found.game)}"
    return "It could be played now."


class Lookup(Feature):
    """What is known of a word."""

    async def cog_load(self) -> None:
        """Add the context menu, which discord.py does not take from a cog by itself."""
        self.bot.tree.add_command(
            anywhere(app_commands.ContextMenu(name="Define", callback=self.define_message))
        )

    @command()
    @anywhere
    @app_commands.describe(word="The word to check", language="The dictionary; the channel's if left out")
    async def check(self, interaction: Interaction, word: Text, language: LanguageName | None = None) -> None:
        """Say privately whether a word is valid here, without playing it."""
        where = (interaction.guild_id, interaction.channel_id or 0, interaction.user.id)
        code = (await self.language(interaction, language)).code
        found = await self.db.read(hints.check, self.referee, *where, word, code)
        near = suggesting(found.suggestions)
        if found.word and near:
            near = f"-# Near spellings: {plain(', '.join(each.shown for each in found.suggestions))}"
        await reply(interaction, lines(_verdict(found), _playable(found), near), private=True)

    @command()
    @anywhere
    @app_commands.describe(
        word="The word to look up",
        language="The channel's if left out",
        private="Show the answer only to you",
    )
    async def define(
        self,
        interaction: Interaction,
        word: Text,
        language: LanguageName | None = None,
        private: bool = False,
    ) -> None:
        """Give a word's meanings."""
        await reply(interaction, await self._definition(interaction, word, language), private=private)

    @refusing
    async def define_message(self, interaction: Interaction, message: discord.Message) -> None:
        """Give the meanings of a message's one word, or of the word in bold in one of ours."""
        _, _, after = message.content.partition("**")
        word = lone_word(message.content) or lone_word(after.partition("**")[0])
        if word is None:
            raise WordplayError("That message is not one word. Use /define, and type the word.")
        await reply(interaction, await self._definition(interaction, word, None), private=True)

    def _meanings(self, word: str, language: Language) -> list[str]:
        if language is not ENGLISH:
            words = self.library.lexicon(language.code).lookup(word)[:MEANINGS_SHOWN]
            rows = [f"- {spelled(each)}: {plain(each.meaning)}" for each in words if each.meaning]
            return rows and [*rows, "-# From EDICT, by the EDRDG"]
        wordnet, rows = self.library.wordnet, []
        senses = (wordnet.senses(word) or wordnet.senses(language.key(word))) if wordnet else []
        for (lemma, part), group in groupby(senses[:MEANINGS_SHOWN], lambda sense: sense[:2]):
            rows += [f"{bold(lemma)} *{part}*", *(f"- {plain(sense.gloss[:GLOSS_LIMIT])}" for sense in group)]
        return rows and [*rows, "-# From Princeton WordNet"]

    async def _definition(self, interaction: Interaction, typed: str, name: str | None) -> str:
        if not any(map(str.isalpha, typed)):
            raise WordplayError("That has no letters to look up.")
        language = await self.language(interaction, name)
        word = lone_word(typed) or typed.strip()
        if meanings := self._meanings(word, language):
            return lines(*meanings)
        known = self.library.lexicon(language.code).lookup(word)
        page = quote(known[0].shown if known else word, safe="")
        return (
            f"I have no meaning for {bold(word)}. [Try Wiktionary](<https://en.wiktionary.org/wiki/{page}>)."
        )
