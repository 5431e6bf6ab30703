"""/check, which says whether a word is valid here, what it scores, and whether it could be played in Shiritori now."""

import asyncio

from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import view_of
from cogs.common.declare import anywhere, command
from cogs.common.interactions import Interaction
from cogs.common.one_line import OptionKind, read_line
from cogs.common.options import LanguageName, Text
from cogs.common.replies import Message, reply
from cogs.common.text import bold, lines, plain, points, small, spelled, suggesting
from cogs.runtime.services import Services
from cogs.shiritori.text.notice_buttons import ask_button
from cogs.shiritori.text.reasons import why_not
from cogs.words.dictionaries import Dictionaries
from core.errors import WordplayError
from core.phrases import tr
from core.rules.languages import ENGLISH, Language, language_for
from core.rules.readings import read_one_word
from core.rules.scoring import word_value
from core.rules.tiles import TileSet
from core.rules.typed import lone_word
from core.scrabble.word_source import WordSource
from core.servers import checks
from core.servers.checks import Check
from core.shiritori.trials import Trial
from core.tilesets import DEFAULT


def _value(found: Check, tileset: TileSet | None) -> int:
    """A checked word's points in a tile set, with no premium squares. With no set, each letter scores 1."""
    return word_value(found.word.text if found.word else found.lexicon.language.key(found.typed), tileset)


def _worth(found: Check, tileset: TileSet | None, has_shiritori: bool) -> str:
    """A checked word's points as text, such as "12 points", followed by what they were counted in.

    That is the tile set's title, or "the word chain" if there is no `tileset`. Nothing is added for the default set,
    or when there is neither a set nor Shiritori.
    """
    figure = points(_value(found, tileset))
    needs_no_name = tileset.name == DEFAULT if tileset else not has_shiritori
    if needs_no_name:
        return figure
    if tileset is None:
        return tr("{points} in the word chain", points=figure)
    return tr("{points} in {title}", points=figure, title=plain(tileset.title))


def _missing_tiles(found: Check, tileset: TileSet, has_shiritori: bool) -> str:
    """Small print on why a checked word does not suit a tile set, or "" if it does.

    Either it has an apostrophe or a hyphen, or the set has no tile for some of its letters.
    """
    if found.is_valid and not found.is_for_tiles and not has_shiritori:
        return small(tr("Tile games don't allow words with an apostrophe or a hyphen."))
    if found.is_valid and not found.is_for_tiles:
        return small(
            tr("It only counts in the word chain: tile games don't allow an apostrophe or a hyphen.")
        )
    letters = tileset.split(found.word.text if found.word else found.typed)
    if missing := [each for each in dict.fromkeys(letters) if each not in tileset.values]:
        shown = plain(tileset.language.upper(" ".join(missing)))
        return small(tr("There is no tile for {letters}, so I count that as 0 points.", letters=shown))
    return ""


def _verdict(found: Check, worth: str, has_shiritori: bool) -> str:
    """The first line of /check: whether the word is valid here and why, with its `worth` in points if that matters."""
    word, lexicon = spelled(found.word) if found.word else bold(found.typed), found.lexicon
    if found.is_unclean:
        return tr(
            "❌ {word} doesn't count here: this server blocks rude words. A moderator can allow it with /words "
            "allow.",
            word=word,
        )
    if found.is_blocked:
        return tr("❌ {word} doesn't count here: this server's moderators have blocked it.", word=word)
    if found.word is None and lexicon.language.syllables:
        return "❌ " + tr(lexicon.language.syllables.unknown, word=word)
    if found.word is None:
        return tr(
            "❌ {word} isn't in my dictionary. It would score {points}.",
            word=word,
            points=worth,
        )
    if found.word.is_name and not has_shiritori:
        return tr("❌ {word} is a name or an abbreviation, so it doesn't count.", word=word)
    if found.word.is_name:
        return tr(
            "{word} is a name or an abbreviation. It only counts in a word chain that allows names (`names:true`).",
            word=word,
        )
    if found.is_own:
        return tr(
            "✅ {word}: it's a word here, because the moderators allowed it. It scores {points}.",
            word=word,
            points=worth,
        )
    return tr("✅ {word}: it's a word. It scores {points}.", word=word, points=worth)


def _which_dictionary(language: Language) -> str:
    """Small print that names the dictionary in which /check looked, or "" for the usual English one."""
    return "" if language is ENGLISH else small(tr("Dictionary: {name}", name=language.name))


def _playable(found: Check, trial: Trial, is_apart: bool) -> str:
    """The sentence of /check that says whether a word could be played in the channel's Shiritori game now.

    `trial` is what would happen if it were. `is_apart` means that /check looked the word up in a different dictionary
    from the one that Shiritori uses.
    """
    if is_apart:
        if found.word and not found.is_blocked and not trial.fault:
            return tr("The word chain has its own dictionary. You can play it there now.")
        return tr("The word chain has its own dictionary. You can't play it there now.")
    if found.word is None or found.is_blocked:
        return tr("Try another word in the game.")
    if trial.fault:
        return tr(
            "You can't play it now: {reason}",
            reason=why_not(trial.fault, spelled(found.word), trial.game),
        )
    return tr("You can play it now.")


def _in_tile_games(found: Check, source: WordSource) -> str:
    """A small-print note for /check when the tile games' dictionary, in `source`, disagrees about a word.

    It also says if that dictionary is not installed. Returns "" if it agrees, or if the text has a space or a letter
    that has no tile.
    """
    name = language_for(source.code).name
    has_every_tile = set(source.tileset.split(found.typed)) <= source.tileset.values.keys()
    if " " in found.typed or not has_every_tile:
        return ""
    if source.words is None:
        return small(tr("Tile games here use the {name} dictionary, which I don't have.", name=name))
    if source.look_up(found.typed).is_valid == found.is_valid:
        return ""
    if found.is_valid:
        return small(tr("Tile games here use the {name} dictionary, so it doesn't count in them.", name=name))
    return small(tr("Tile games here use the {name} dictionary, so it counts in them.", name=name))


def _hooks_and_anagrams(front: str, back: str, anagrams: str) -> str:
    """The lines that list the letters which can go before or after a word, and its anagrams, if it has any."""
    return lines(
        front and tr("Scrabble tip: it's also a word with any of these in front: {letters}", letters=front),
        back and tr("Scrabble tip: it's also a word with any of these at the end: {letters}", letters=back),
        anagrams and tr("Words with the same letters: {words}", words=anagrams),
    )


class Checks(commands.Cog):
    """/check, which privately says whether a word counts in the tile games and in the channel's Shiritori."""

    def __init__(self, services: Services, dictionaries: Dictionaries) -> None:
        self._db, self._words, self._library = services.db, services.words, services.words.library
        self._dictionaries = dictionaries

    @command()
    @anywhere
    @app_commands.describe(
        word="The word to check", language="The word's language, if it isn't this channel's"
    )
    async def check(self, interaction: Interaction, word: Text, language: LanguageName | None = None) -> None:
        """Is it a word? Check without playing it. Only you see the answer."""
        guild_id, chosen = interaction.guild_id, await self._dictionaries.meant_by(interaction, language)
        code, source = await self._dictionary(interaction, chosen, is_named=bool(language))
        # Only now is it known whether a space can be a part of the word.
        if not lone_word(word, self._library.rules_of(code)):
            read_line(self.check, word, {"language": language}, {"word": OptionKind(read_one_word)})
        found = await self._db.read(checks.check, self._words, guild_id, word, code)
        trial = await self._dictionaries.try_in_the_chain(interaction, found.typed, chosen.code)
        in_game = found
        if trial and code != chosen.code:  # Shiritori keeps its own dictionary, whatever the tile games use
            in_game = await self._db.read(checks.check, self._words, guild_id, word, chosen.code)
        elif trial and trial.word:
            found = in_game = found._replace(word=trial.word)

        tileset = self._library.tileset_of(found.lexicon.language)
        if source and source.tileset.language.code == found.lexicon.language.base.code:
            tileset = source.tileset
        relatives = await self._relatives(guild_id, found, tileset) if tileset else ("", "", "")

        has_shiritori, has_tile_games = self._dictionaries.has_shiritori, self._dictionaries.has_tile_games

        def message() -> Message:
            is_only_unlisted = not found.word and not found.is_blocked
            may_ask = is_only_unlisted and interaction.client.get_guild(guild_id or 0)
            text = lines(
                _verdict(found, _worth(found, tileset, has_shiritori), has_shiritori),
                _missing_tiles(found, tileset, has_shiritori) if tileset and has_tile_games else "",
                suggesting(found.suggestions),
                _playable(in_game, trial, is_apart=in_game is not found) if trial else "",
                self._in_shiritori(in_game, _value(found, tileset)) if trial else "",
                _hooks_and_anagrams(*relatives),
                _which_dictionary(found.lexicon.language),
                _in_tile_games(found, source) if source and source.code != code else "",
            )
            return Message(text, view_of(ask_button(code, found.typed)) if may_ask else None)

        await reply(interaction, message, private=True)

    async def _dictionary(
        self, interaction: Interaction, chosen: Language, is_named: bool
    ) -> tuple[str, WordSource | None]:
        """Return the code of the dictionary that /check uses, and the tile games' `WordSource` if they have one.

        It is the tile games' dictionary, unless the member or the channel has picked another language. `chosen` is the
        language of the option if `is_named`, and otherwise the channel's.
        """
        is_picked = is_named or chosen is not ENGLISH
        try:
            source = await self._dictionaries.of_the_tile_games(interaction)
        except WordplayError:
            if is_picked:  # a file that the tile games lack does not matter then
                return chosen.code, None
            raise
        if source is None:
            return chosen.code, None
        suits_the_set = not is_named and chosen.code == source.tileset.language.code
        goes_by_the_tile_games = source.words and (suits_the_set or not is_picked)
        return (source.code if goes_by_the_tile_games else chosen.code), source

    def _in_shiritori(self, found: Check, shown: int) -> str:
        """The sentence that gives a valid word's points in Shiritori if they differ from those `shown`, or else "".

        Shiritori scores by its language's own tile set, whichever the server has chosen.
        """
        earned = _value(found, self._library.tileset_of(found.lexicon.language))
        if not found.is_valid or earned == shown:
            return ""
        return tr("In the word chain it scores {points}.", points=points(earned))

    async def _relatives(self, guild_id: int | None, found: Check, tileset: TileSet) -> list[str]:
        """Three strings for /check: the letters that can go before a word, those that can follow it, its anagrams."""
        vocabulary = await self._db.read(self._words.vocabulary, guild_id, found.lexicon.language.code)
        related = await asyncio.to_thread(checks.relatives, vocabulary, found.lexicon, tileset, found.typed)
        return [plain(tileset.language.upper(" ".join(each))) for each in related]
