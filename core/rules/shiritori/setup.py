"""Checking that a set of rules can be played, and dealing, changing or reopening a game by them."""

from collections import Counter
from collections.abc import Container
from dataclasses import replace

from core.errors import WordplayError, quoted
from core.rules.languages import Language, played_as
from core.rules.players import COMPUTER, Level
from core.rules.shiritori import party
from core.rules.shiritori.availability import can_go_on
from core.rules.shiritori.judging import link_of
from core.rules.shiritori.options import RANDOM_LETTER, Rules
from core.rules.shiritori.state import Context, Game, GameKind, MemoryChain, Outcome
from core.rules.shiritori.twists import Twist, objection
from core.rules.shiritori.validity import shape_fault
from core.rules.syllables import GAP
from core.rules.vocabulary import Dictionary, Vocabulary, check_may_volunteer

NO_LETTER = ("", "none", "off", "any", "-")
FEWEST_FITTING = 1 / 500  # of a dictionary; with fewer, players are stuck at once


def _letter(typed: str, language: Language, option: Twist) -> str:
    """Normalise the letter typed for the rule `option`, such as a banned letter. The likes of `none` give "".

    Raises `WordplayError` if it is not one letter, except that a Vietnamese first letter may be a whole syllable.
    """
    if typed.strip().lower() in NO_LETTER:
        return ""
    key = language.key(typed)
    if language.is_spaced and option is Twist.FIRST_LETTER and len(key) > 1 and GAP not in key:
        return key + GAP  # a whole syllable, as every other link is
    if len(key) != 1:
        raise WordplayError(
            "I can't use {typed} for {option}. Type one letter, or none.", option=option, typed=quoted(typed)
        )
    return key


def _check_combination(rules: Rules, dictionary: Dictionary) -> None:
    """Raise `WordplayError` if an optional rule conflicts with the mode, the language or another rule.

    It also raises if the computer is to play in a language whose obscene words we do not know.
    """
    for twist in Twist:
        if error := link_of(rules).objection(twist, rules) or objection(twist, rules, dictionary.language):
            raise error
    if rules.opponent:
        check_may_volunteer(dictionary)


def _check_banned_letter(letter: str, dictionary: Dictionary) -> None:
    """Raise `WordplayError` if a banned letter is not used in this dictionary, and so would ban nothing."""
    if (
        letter
        and not any(dictionary.starting(letter))
        and not any(letter in word.key for word in dictionary.sample())
    ):
        raise WordplayError(
            "{typed} is not a letter of {language}. Choose one that is.",
            typed=quoted(letter),
            language=dictionary.language.name,
        )


def _enough_words_fit(rules: Rules, dictionary: Dictionary) -> bool:
    """True if at least one word in 500 has the length and the letters that the twists ask of a first word."""
    sample, shape = dictionary.sample(), rules.shape(0)
    fitting = sum(not shape_fault(word, shape, dictionary.language) for word in sample)
    return fitting >= FEWEST_FITTING * len(sample)


def checked(rules: Rules, vocabulary: Vocabulary) -> Rules:
    """Return `rules` with their letters normalised, and a versus game's opponent filled in if none was chosen.

    Raises `WordplayError` if the twists conflict, or leave too few of the vocabulary's words to play with.
    """
    language = vocabulary.dictionary.language
    is_random = rules.first_letter.strip().lower() == RANDOM_LETTER
    rules = replace(
        rules,
        opponent=rules.opponent or (Level.NORMAL if rules.traits.computer_answers else None),
        banned_letter=_letter(rules.banned_letter, language, Twist.BANNED_LETTER),
        required_letter=_letter(rules.required_letter, language, Twist.REQUIRED_LETTER),
        first_letter=RANDOM_LETTER
        if is_random
        else _letter(rules.first_letter, language, Twist.FIRST_LETTER),
    )
    _check_combination(rules, vocabulary.dictionary)
    _check_banned_letter(rules.banned_letter, vocabulary.dictionary)
    if rules.narrows_words and not _enough_words_fit(rules, vocabulary.dictionary):
        raise WordplayError("Too few words fit those extra rules. Remove one, and try again.")
    link_of(rules).check_playable(new_game(rules, vocabulary, 0), vocabulary)
    return rules


def unsuited(rules: Rules) -> set[Twist]:
    """Return the optional rules that do not suit this game, and may be dropped if they are only a channel's defaults.

    For example, a classic game ignores a default opponent. A conflicting rule that is not returned here is refused
    later, by `checked`.
    """
    link, language = link_of(rules), played_as(rules.language)
    optional = (Twist.OPPONENT, Twist.REUSE_AFTER, Twist.LENIENT_DAKUTEN)
    useless = {twist for twist in Twist if link.objection(twist, rules)}
    return useless | {twist for twist in optional if objection(twist, rules, language)}


def _random_opening(game: Game, vocabulary: Vocabulary) -> tuple[str, ...]:
    """Return a first letter, picked by the game's seed from those that begin many words, or () if none will do."""
    context = Context(vocabulary, MemoryChain(), None)
    words = vocabulary.dictionary.sample()
    starts = Counter(word.key[0] for word in words)
    letters = sorted(letter for letter, count in starts.items() if count >= FEWEST_FITTING * len(words))
    start = game.seed % max(len(letters), 1)
    openings = ((letter,) for letter in letters[start:] + letters[:start])
    return next((each for each in openings if can_go_on(game._replace(needed=each), context)), ())


def new_game(rules: Rules, vocabulary: Vocabulary, seed: int, kind: GameKind = GameKind.CHANNEL) -> Game:
    """Return a game before its first word, which for a party is its lobby. `rules` should have been `checked`.

    `seed` fixes all of its luck: a random first letter, a word bomb's prompts, and the words that the computer knows.
    """
    game = Game(rules, seed, lives=rules.starting_lives, kind=kind)
    if rules.first_letter == RANDOM_LETTER:
        game = game._replace(needed=_random_opening(game, vocabulary))
    elif rules.first_letter:
        game = game._replace(needed=(rules.first_letter,))
    return party.join(game, COMPUTER) if rules.traits.is_party and rules.opponent else game


def begun(game: Game, context: Context) -> Game:
    """Close a party's lobby and return the game at its first turn. Raises `WordplayError` if it cannot begin."""
    return link_of(game.rules).begun(party.begin(game), context)


def reopened(game: Game, loser: int | None, barred: Container[int], context: Context) -> Game:
    """Return an ended game, ready to go on from its last word. Raises `WordplayError` if no word is left to play.

    `loser` made the mistake that ended it, if one did, and that life is given back. Party players in `barred` are out.
    """
    lives = 1 if game.outcome is Outcome.MISTAKE else game.lives
    game = game._replace(outcome=None, winner=None, lives=lives)
    if game.is_party:
        game = party.reopened(game, loser, barred)
    # A word bomb's ending has given its last prompt away.
    return link_of(game.rules).resumed(game, context, keeps_prompt=False)


def with_rules(game: Game, rules: Rules, context: Context) -> Game:
    """Return a running game under new `rules`, keeping its words, and with what it asks for worked out again.

    Raises `WordplayError` for a change that it cannot survive, such as another language or becoming a party.
    """
    old = game.rules
    if rules.language != old.language:
        raise WordplayError("A chain can't change its language. Use /shiritori stop, then start a new one.")
    if link_of(rules) is not link_of(old):
        raise WordplayError(
            "I can't switch between a word chain and a word bomb during a game. Use /shiritori stop, then "
            "start a new one."
        )
    if rules.traits.is_party != old.traits.is_party:
        raise WordplayError(
            "I can't switch to or from a party during a game. Use /shiritori stop, then start a new one."
        )
    if game.seats and (rules.party_lives, bool(rules.opponent)) != (old.party_lives, bool(old.opponent)):
        raise WordplayError(
            "I can't change players' lives, or join or leave, once this game is set up. Use /shiritori stop, "
            "then start a new one."
        )
    if game.kind.is_played_alone and (rules.lives, rules.turn_seconds) != (old.lives, old.turn_seconds):
        raise WordplayError(
            "I can't change the lives or the time while someone plays alone. Use /shiritori stop, then start a "
            "new game."
        )
    lives = game.lives if rules.starting_lives == old.starting_lives else rules.starting_lives
    needed = game.needed if game.length else new_game(rules, context.vocabulary, game.seed).needed
    game = game._replace(rules=rules, lives=lives, needed=needed)
    return link_of(rules).resumed(game, context, keeps_prompt=True)
