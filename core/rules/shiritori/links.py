"""A chain's link: how the next word must begin, and what happens when no word does."""

from collections.abc import Iterator

from core.rules.languages import Language
from core.rules.shiritori import party
from core.rules.shiritori.availability import can_go_on, playable
from core.rules.shiritori.state import Context, Game, Outcome, Ruling
from core.rules.vocabulary import Word


def _links(key: str, game: Game, language: Language, falls_back: bool) -> Iterator[tuple[str, ...]]:
    """What may be asked of the next word: its proper link first, then the fallbacks."""
    rules = game.rules
    yield language.endings(key, rules.link, rules.lenient_dakuten)
    if rules.link > 1:  # most pairs (ck, ng) begin few words or none, which is nobody's win
        yield language.endings(key)
    if falls_back:
        for shorter in language.shortenings(key):
            yield language.endings(shorter, 1, rules.lenient_dakuten)
        yield ()


def is_dead_opening(word: Word, game: Game, context: Context) -> bool:
    """True for a first word that no other can follow, which would win before anyone else had played."""
    if game.length or game.is_bomb:
        return False
    links = _links(word.key, game, context.vocabulary.dictionary.language, falls_back=False)
    # `can_go_on` will not do: the word is not yet used, and this must also work where nothing may be stored.
    answers = (each for needed in links for each in playable(game._replace(length=1, needed=needed), context))
    return all(answer.text == word.text for answer in answers)


def relinked(game: Game, context: Context) -> Game | None:
    """The game with its next letter worked out afresh, after its words or rules changed. None if no word is left.

    It falls back in every mode, because a letter that a moderator has emptied is nobody's win.
    """
    language, last = context.vocabulary.dictionary.language, next(iter(context.chain.latest()), None)
    links = _links(language.key(last.text), game, language, falls_back=True) if last else (game.needed, ())
    linked = (game._replace(needed=needed) for needed in links)
    return next((each for each in linked if can_go_on(each, context)), None)


def after_word(word: Word, ruling: Ruling, context: Context) -> Ruling:
    """The ruling on an accepted word, with what must follow it."""
    game, language = ruling.game, context.vocabulary.dictionary.language
    dead_end: tuple[str, ...] = ()
    # The terminal and the library, which have no `leniency`, go by the list to the letter.
    is_a_gap = bool(language.syllables and language.syllables.has_gaps and context.leniency)
    falls_back = game.rules.falls_back or is_a_gap
    for needed in _links(word.key, game, language, falls_back):
        if can_go_on(linked := game._replace(needed=needed), context):
            return ruling._replace(game=party.pass_turn(linked), dead_end=dead_end)
        dead_end = dead_end or needed
    return ruling._replace(
        game=game._replace(needed=dead_end, outcome=Outcome.EXHAUSTED, winner=ruling.player)
    )
