"""Whether a word may be played now: the three rules of every game, then the twists."""

from core.rules.languages import Language
from core.rules.shiritori.state import Context, Fault, Game
from core.rules.syllables import letter_count
from core.rules.vocabulary import Shape, Word


def fault_of(word: Word | None, game: Game, context: Context) -> Fault | None:
    """The first rule that a word breaks."""
    if word is None:
        return Fault.UNKNOWN
    if word.is_name and not game.rules.names:
        return Fault.NAME
    if is_used(context.chain.position_of(word.text), game):
        return Fault.REPEATED
    if game.needed and not word.key.startswith(game.needed):
        return Fault.WRONG_START
    if game.prompt and (fault := prompt_fault(word, game.prompt.letters)):
        return fault
    if word.text in context.vocabulary.blocked or context.vocabulary.is_unclean(word):
        return Fault.BLOCKED
    return shape_fault(word, game.rules.shape(game.length), context.vocabulary.dictionary.language)


def is_used(position: int | None, game: Game) -> bool:
    """True if a word that was last played at this position may not come back yet."""
    if position is None:
        return False
    if not game.rules.reuse_after:
        return True
    return game.length - position < game.rules.reuse_after


def prompt_fault(word: Word, letters: str) -> Fault | None:
    """A word bomb's link: a word holds the prompt's letters, together and in order, and is more than those."""
    if letters not in word.key:
        return Fault.LACKS_PROMPT
    return Fault.IS_PROMPT if word.key == letters else None


def shape_fault(word: Word, shape: Shape, language: Language) -> Fault | None:
    """The rule that a word's letters break, whatever came before it."""
    if language.losing_final and word.key.rstrip("ー").endswith(language.losing_final):
        return Fault.LOSING_FINAL
    if shape.min_length and letter_count(word.key) < shape.min_length:
        return Fault.TOO_SHORT
    if shape.banned and shape.banned in word.key:
        return Fault.BANNED_LETTER
    return Fault.MISSING_LETTER if shape.required not in word.key else None
