"""Whether a word may be played now: it must be in the list, be unused, fit what is asked, and obey the twists."""

from core.rules.languages import Language
from core.rules.shiritori.state import Context, Fault, Game
from core.rules.syllables import letter_count
from core.rules.vocabulary import Shape, Word


def fault_of(word: Word | None, game: Game, context: Context) -> Fault | None:
    """Return the first rule that playing `word` now would break, or None if it is valid.

    A `word` of None stands for one that the list lacks. Whose turn it is, is not checked here.
    """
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
    """True if a word that was last played at `position` would be a repeat. None is a word that was never played.

    With the `reuse_after` twist, a word is free again once that many others have followed it.
    """
    if position is None:
        return False
    if not game.rules.reuse_after:
        return True
    return game.length - position < game.rules.reuse_after


def prompt_fault(word: Word, letters: str) -> Fault | None:
    """Return why a word does not answer a word bomb's prompt of `letters`, or None if it does.

    It must hold them together and in order, and be more than them: for ING, `sing` does and `gin` does not.
    """
    if letters not in word.key:
        return Fault.LACKS_PROMPT
    return Fault.IS_PROMPT if word.key == letters else None


def shape_fault(word: Word, shape: Shape, language: Language) -> Fault | None:
    """Return the rule that a word's own letters break, whatever came before it, or None.

    It may be too short for `shape`, hold its banned letter or lack its required one, or in Japanese end in ん.
    """
    if language.losing_final and word.key.rstrip("ー").endswith(language.losing_final):
        return Fault.LOSING_FINAL
    if shape.min_length and letter_count(word.key) < shape.min_length:
        return Fault.TOO_SHORT
    if shape.banned and shape.banned in word.key:
        return Fault.BANNED_LETTER
    return Fault.MISSING_LETTER if shape.required not in word.key else None
