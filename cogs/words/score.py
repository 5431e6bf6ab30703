"""/score, which adds up a word's tiles, and /tileset, which chooses a server's tiles and dictionary."""

import operator
from functools import partial
from itertools import accumulate
from typing import Any

from discord import app_commands
from discord.ext import commands

from cogs.common.declare import anywhere, command, for_moderators
from cogs.common.interactions import Interaction, actor_of
from cogs.common.one_line import OptionKind, one_after_another, read_line
from cogs.common.options import DictionaryName, Text, TileSetName
from cogs.common.replies import drawn, reply
from cogs.common.text import bold, lines, plain, points, sentences, small
from cogs.scrabble.text import tile_sum
from core.phrases import Phrase, spoken, tr
from core.pictures import score_picture
from core.rules import score_line
from core.rules.scoring import WORD_MULTIPLIERS, Score, score_word
from core.rules.tiles import TileSet
from core.scrabble import word_source
from core.scrabble.word_source import WordSource
from core.servers.words import ServerWords
from core.store.database import Connection, Database
from core.tilesets import DEFAULT

_NAMED_MULTIPLIERS = {1: Phrase("none"), 2: Phrase("×2 (double word)"), 3: Phrase("×3 (triple word)")}
WORD_BONUSES = [
    app_commands.Choice(name=str(_NAMED_MULTIPLIERS.get(n, f"×{n}")), value=n) for n in WORD_MULTIPLIERS
]


READS = {
    "word": OptionKind(score_line.read_scored_word, split_lead_in=score_line.split_lead_in),
    "blanks": OptionKind(score_line.read_blanks, one_after_another),
    "letter_bonus": OptionKind(score_line.read_letter_bonus, one_after_another),
    # Two word bonuses multiply, as two premium squares do on a board.
    "word_bonus": OptionKind(score_line.read_word_bonus, operator.mul),
}


def _verdict(words: list[list[str]], source: WordSource) -> str:
    """The line of /score that says whether the word is valid here. `words` has the tiles of each word typed."""
    if len(words) > 1:
        return tr("That's more than one word, so you couldn't play it in a game.")
    if source.words is None:
        return tr(
            "I can't check if it's a word: I have no {language} dictionary.",
            language=source.tileset.language.name,
        )
    found = source.look_up("".join(words[0]))
    is_valid, language = found.is_valid, found.lexicon.language
    if found.is_blocked:
        return tr("⚠️ It is blocked in this server.")
    if found.is_own:
        return tr("✅ It is allowed in this server.")
    if language.variant_of:
        return (
            tr("✅ It's in the {name} dictionary.", name=language.name)
            if is_valid
            else tr("⚠️ It isn't in the {name} dictionary.", name=language.name)
        )
    return tr("✅ It's a word.") if is_valid else tr("⚠️ It isn't in my dictionary.")


def _words_of(typed: str, score: Score, tileset: TileSet) -> list[list[str]]:
    """Split a scored phrase's tiles into a list of letters for each word that was typed.

    A tile such as LL may lie across a space, and stays with the first word.
    """
    ends = set(accumulate(len("".join(tileset.split(word))) for word in typed.split()))
    words: list[list[str]] = [[]]
    for tile, end in zip(score.tiles, accumulate(len(tile.letter) for tile in score.tiles), strict=True):
        words[-1].append(tile.letter)
        if not ends.isdisjoint(range(end - len(tile.letter) + 1, end + 1)):
            words.append([])
    return [word for word in words if word]


def _headline(words: list[list[str]], score: Score, tileset: TileSet) -> str:
    """The first line of /score: the word and its points, with the tile set's title unless it is the default one."""
    word, total = bold(tileset.language.upper(" ".join(map("".join, words)))), bold(points(score.total))
    if tileset.name == DEFAULT:
        return tr("{word} scores {points}.", word=word, points=total)
    return tr("{word} scores {points} in {title}.", word=word, points=total, title=plain(tileset.title))


def _with_bonuses(score: Score) -> str:
    """The line of /score that takes the letters' sum to the total: "Subtotal 22 × 2 for the word bonus = 44".

    It is empty if there is no word bonus and no bingo, since the sum is then the total.
    """
    times = (
        tr("× {times} for the word bonus", times=score.word_multiplier) if score.word_multiplier > 1 else ""
    )
    bingo = tr("+ {bonus} for using all tiles", bonus=score.bonus) if score.bonus else ""
    subtotal = tr("Subtotal {subtotal}", subtotal=score.subtotal)
    return sentences(subtotal, times, bingo, f"= **{score.total}**") if times or bingo else ""


def _working(words: list[list[str]], score: Score, source: WordSource) -> str:
    """The whole text of /score: the total, the sum that gives it, whether the word is valid, and any notes."""
    return lines(
        _headline(words, score, source.tileset),
        tile_sum(score, source.tileset),
        _with_bonuses(score),
        _verdict(words, source),
        # The notes are about a real play, which a phrase is not.
        *(small(plain(spoken(note))) for note in score.notes if len(words) == 1),
    )


def _check_phrase(interaction: Interaction, given: dict[str, Any], source: WordSource) -> None:
    """Refuse a phrase in /score's options, `given`, if it is really a word and a misspelt option: `quiz dubble`.

    The line was first read with no dictionary, and only a dictionary can tell that from `ice cream`.
    """

    def is_word(text: str) -> bool:
        """True for a word, or a name. An abbreviation as short as `dbl` is neither."""
        found = source.words[1].readings(text) if source.words else ()
        return bool(found) and (len(text) > 3 or source.look_up(text).is_valid)

    if " " in given["word"] and isinstance(interaction.command, app_commands.Command):
        reads = READS | {"word": OptionKind(partial(score_line.read_scored_word, is_word=is_word))}
        read_line(interaction.command, given["word"], given, reads)


class Scores(commands.Cog):
    """/score, which shows what a word is worth and why, and /tileset, which chooses the server's tiles."""

    def __init__(self, db: Database, words: ServerWords) -> None:
        self._db, self._words, self._library = db, words, words.library

    @command(reads=READS)
    @anywhere
    @app_commands.describe(
        word="The word to score",
        blanks="Each letter played with a blank tile (0 points). Example: z or a,e",
        letter_bonus="A letter on a double (DL) or triple (TL) letter square. Example: h:TL",
        word_bonus="Multiply the whole word, for a double or triple word square",
        bingo="Did you use all 7 of your letters? That adds a bonus, usually 50",
        private="Show the answer only to you",
        tileset="Use the letter values of another language or game",
    )
    @app_commands.choices(word_bonus=WORD_BONUSES)
    async def score(
        self,
        interaction: Interaction,
        word: Text,
        blanks: Text = "",
        letter_bonus: Text = "",
        word_bonus: int = 1,
        bingo: bool = False,
        private: bool = False,
        tileset: TileSetName | None = None,
    ) -> None:
        """See how many points a word scores in Scrabble."""
        source = await self._db.read(word_source.here, self._words, interaction.guild_id, tileset)
        tiles = source.tileset
        play: dict[str, Any] = {
            "blanks": blanks,
            "letter_bonus": letter_bonus,
            "word_bonus": word_bonus,
            "bingo": bingo,
        }
        _check_phrase(interaction, play | {"word": word, "private": private, "tileset": tileset}, source)
        score = score_word(word, tiles, **play)
        words = _words_of(word, score, tiles)
        picture = drawn(score_picture.draw, score, tiles, words)
        vocabulary = await self._db.read(word_source.for_speech, self._words, interaction.guild_id, tiles)
        private = private or not (vocabulary.may_say(word) and vocabulary.may_say(score.word))
        await reply(interaction, lambda: _working(words, score, source), private=private, file=picture)

    @command()
    @for_moderators
    @app_commands.describe(
        name="The letter values to score with from now on (moderators)",
        dictionary="The dictionary to check Scrabble words in (moderators)",
    )
    async def tileset(
        self,
        interaction: Interaction,
        name: TileSetName | None = None,
        dictionary: DictionaryName | None = None,
    ) -> None:
        """Show or choose this server's tile set and dictionary."""

        def choose(db: Connection) -> WordSource:
            """Store whichever choices were given, and return the server's tile set and dictionary as they now are."""
            if name:
                word_source.choose_tileset(db, actor_of(interaction), self._library.tileset(name))
            if dictionary:
                word_source.choose_dictionary(db, self._words, actor_of(interaction), dictionary)
            # A refusal here undoes the choices.
            return word_source.here(db, self._words, interaction.guild_id)

        current, code, _ = await self._db.write(choose)
        is_usual = code == current.language.code
        await reply(
            interaction,
            lambda: lines(
                tr("This server scores with {title}.", title=bold(current.title)),
                "" if is_usual else tr("Tile games check words in the {name} dictionary.", name=bold(code)),
                small(
                    tr(
                        "To change the tiles, run this again with one of these as name: {names}",
                        names=plain(", ".join(self._library.tilesets)),
                    )
                ),
            ),
            private=True,
        )
