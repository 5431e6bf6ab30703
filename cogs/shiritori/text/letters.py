"""The small pieces that many sentences hold: the letters to answer, a word's length, and a player's hearts."""

from cogs.common.text import any_of, bold
from core.phrases import tr, trn
from core.rules.languages import Language, played_as
from core.rules.shiritori.state import Game, Seat


def letters(starts: tuple[str, ...], game: Game) -> str:
    """Format the ways in which a word may start, in bold and as the game's language writes them: **しゃ** or **や**."""
    language = played_as(game.rules.language)
    return any_of(bold(language.link_as_written(start, game.last_word)) for start in starts)


def word_length(count: int, language: Language) -> str:
    """Word a length with its unit: "5 letters", or in Korean and Chinese, which count characters, "2 syllables"."""
    if language.syllables and not language.has_alphabet:
        return trn("{count} syllable", "{count} syllables", count)
    return trn("{count} letter", "{count} letters", count)


def wanted_letters(game: Game) -> str:
    """The letters that a word bomb's next word must contain, in bold capitals: **ING**."""
    assert game.prompt is not None
    return bold(played_as(game.rules.language).upper(game.prompt.letters))


def next_letter(game: Game) -> str:
    """Say how a chain's next word must begin, or that any word will do."""
    if game.needed:
        return tr("Start the next word with {letters}.", letters=letters(game.needed, game))
    return tr("The next word can be any word.") if game.length else tr("Type any word to begin!")


def other_letter(game: Game) -> str:
    """Say how the next word must begin instead, after the news that no word is left for the usual letter."""
    return tr("Use {letters}.", letters=letters(game.needed, game)) if game.needed else next_letter(game)


def hearts(seat: Seat) -> str:
    """Show a party player's lives as one heart each, or as "out" if they have none."""
    return "❤️" * seat.lives or tr("out")
