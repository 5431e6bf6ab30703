"""/check and /define."""

import asyncio
import textwrap
from itertools import groupby
from urllib.parse import quote

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.declare import anywhere, command, refusing
from cogs.common.interactions import Interaction
from cogs.common.options import LanguageName, Text
from cogs.common.replies import reply
from cogs.common.text import bold, lines, plain, points, small, spelled, suggesting
from cogs.common.voices import aloud
from cogs.shiritori.channel_language import language_of
from cogs.shiritori.text.verdicts import why_not
from core.errors import WordplayError
from core.phrases import tr, voice
from core.rules.languages import ENGLISH, Language
from core.rules.scoring import word_value
from core.rules.tiles import TileSet
from core.rules.typed import lone_word
from core.scrabble import word_source
from core.servers import checking
from core.servers.checking import Check
from core.servers.words import ServerWords
from core.shiritori import trying
from core.shiritori.referee import Referee
from core.shiritori.trying import Trial
from core.store.database import Database

MEANINGS_SHOWN = 8
GLOSS_LIMIT = 160


def _verdict(found: Check, worth: int) -> str:
    word, lexicon = spelled(found.word) if found.word else bold(found.typed), found.lexicon
    source = plain(lexicon.source) or tr("the {language} dictionary", language=lexicon.language.name)
    if found.is_blocked:
        return tr("❌ {word} is not valid here: this server's moderators have blocked it.", word=word)
    if found.word is None:
        return tr(
            "❌ {word} is not in {source}. It would score {points}.",
            word=word,
            source=source,
            points=points(worth),
        )
    if found.word.is_name:
        return tr(
            "{word} is a name or an abbreviation: it counts only in Shiritori with `names:true`.", word=word
        )
    if found.is_own:
        return tr(
            "✅ {word} is valid: this server's moderators have allowed it. It scores {points}.",
            word=word,
            points=points(worth),
        )
    return tr(
        "✅ {word} is valid: it is in {source}. It scores {points}.",
        word=word,
        source=source,
        points=points(worth),
    )


def _playable(found: Check, trial: Trial, is_apart: bool) -> str:
    if is_apart:
        if found.word and not found.is_blocked and not trial.fault:
            return tr("Shiritori has its own list, and it could be played now.")
        return tr("Shiritori has its own list, and it could not be played now.")
    if found.word is None or found.is_blocked:
        return tr("So it could not be played now.")
    if trial.fault:
        return tr(
            "It could not be played now: {reason}",
            reason=why_not(trial.fault, spelled(found.word), trial.game),
        )
    return tr("It could be played now.")


def _near(found: Check) -> str:
    if found.word and found.suggestions:
        return small(
            tr("Near spellings: {words}", words=plain(", ".join(each.shown for each in found.suggestions)))
        )
    return suggesting(found.suggestions)


def _part_name(part: str) -> str:
    return {"noun": tr("noun"), "verb": tr("verb"), "adjective": tr("adjective"), "adverb": tr("adverb")}[
        part
    ]


class Lookup(commands.Cog):
    """What is known of a word."""

    def __init__(self, db: Database, words: ServerWords, referee: Referee) -> None:
        self._db, self._words, self._library, self._referee = db, words, words.library, referee

    def message_menu(self) -> app_commands.ContextMenu:
        """Apps, Define, which discord.py does not take from a cog by itself."""
        return anywhere(app_commands.ContextMenu(name="Define", callback=self.define_message))

    @command()
    @anywhere
    @app_commands.describe(word="The word to check", language="The dictionary; the channel's if left out")
    async def check(self, interaction: Interaction, word: Text, language: LanguageName | None = None) -> None:
        """Say privately whether a word is valid here, without playing it."""
        chosen = await language_of(interaction, language, self._db, self._library)
        guild_id, who = interaction.guild_id, (interaction.channel_id or 0, interaction.user.id)
        servers_set = await self._db.read(self._words.tileset, guild_id)
        suits_the_set, code = servers_set.language.code == chosen.code, chosen.code
        if suits_the_set and not language:
            code = await self._db.read(word_source.dictionary_of, self._words, guild_id, servers_set)
        found = await self._db.read(checking.check, self._words, guild_id, word, code)
        trial = await self._db.read(trying.try_word, self._referee, *who, found.typed, chosen.code)
        in_game = found
        if code != chosen.code:  # Shiritori keeps its own dictionary, whatever the club's says
            in_game = await self._db.read(checking.check, self._words, guild_id, word, chosen.code)
        elif trial and trial.word:
            found = in_game = found._replace(word=trial.word)
        # A game of Shiritori scores by its language's own set, whichever the server has chosen.
        tileset = (
            servers_set if suits_the_set and not trial else self._library.tileset_of(found.lexicon.language)
        )
        worth = word_value(found.word.text if found.word else chosen.key(found.typed), tileset)
        text = lines(
            _verdict(found, worth),
            _playable(in_game, trial, is_apart=in_game is not found) if trial else "",
            _near(found),
            await self._relatives(guild_id, found, tileset) if tileset else "",
        )
        await reply(interaction, text, private=True)

    async def _relatives(self, guild_id: int | None, found: Check, tileset: TileSet) -> str:
        vocabulary = await self._db.read(self._words.vocabulary, guild_id, found.lexicon.language.code)
        related = await asyncio.to_thread(checking.relatives, vocabulary, found.lexicon, tileset, found.typed)
        front, back, anagrams = (plain(tileset.language.upper(" ".join(each))) for each in related)
        return lines(
            front and tr("Front hooks: {letters}", letters=front),
            back and tr("Back hooks: {letters}", letters=back),
            anagrams and tr("Anagrams: {words}", words=anagrams),
        )

    @command()
    @anywhere
    @app_commands.describe(
        word="The word to look up",
        language="The channel's if left out",
        private="Show the answer only to you",
    )
    @aloud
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
        if self._library.lexicon(language.code).language.base is not ENGLISH:
            found = self._library.lexicon(language.code).lookup(word)[:MEANINGS_SHOWN]
            rows = [f"- {spelled(each)}: {plain(each.meaning)}" for each in found if each.meaning]
            return rows and [*rows, small(tr("From EDICT, by the EDRDG"))]
        wordnet, rows = self._library.wordnet, []
        senses = (wordnet.senses(word) or wordnet.senses(language.key(word))) if wordnet else []
        for (lemma, part), group in groupby(senses[:MEANINGS_SHOWN], lambda sense: sense[:2]):
            rows.append(f"{bold(lemma)} *{_part_name(part)}*")
            rows += [
                f"- {plain(textwrap.shorten(sense.gloss, GLOSS_LIMIT, placeholder='…'))}" for sense in group
            ]
        return rows and [*rows, small(tr("From Princeton WordNet"))]

    async def _definition(self, interaction: Interaction, typed: str, name: str | None) -> str:
        if not any(map(str.isalpha, typed)):
            raise WordplayError("That has no letters to look up.")
        language = await language_of(interaction, name, self._db, self._library)
        word = lone_word(typed) or typed.strip()
        if meanings := self._meanings(word, language):
            return lines(*meanings)
        known = self._library.lexicon(language.code).lookup(word)
        link = f"<https://{voice().language}.wiktionary.org/wiki/{quote(known[0].shown if known else word, safe='')}>"
        return tr("I have no meaning for {word}. [Try Wiktionary]({link}).", word=bold(word), link=link)
