"""Checking that a set of rules can be played, and dealing, changing or reopening a game by them."""

from collections import Counter
from collections.abc import Container
from dataclasses import replace
from itertools import islice

from core.errors import WordplayError, quoted
from core.rules.languages import Language
from core.rules.players import COMPUTER, Level
from core.rules.shiritori import bomb, party
from core.rules.shiritori.availability import can_go_on, playable
from core.rules.shiritori.judging import accept
from core.rules.shiritori.links import relinked
from core.rules.shiritori.options import RANDOM_LETTER, Rules
from core.rules.shiritori.state import Attempt, Context, Game, GameKind, MemoryChain, Outcome
from core.rules.shiritori.twists import Twist, objection
from core.rules.shiritori.validity import shape_fault
from core.rules.syllables import GAP
from core.rules.vocabulary import Dictionary, Vocabulary, check_may_volunteer

NO_LETTER = ("", "none", "off", "any", "-")
FEWEST_FITTING = 1 / 500  # of a dictionary; with fewer, players are stuck at once
_OPENINGS_TRIED = 200


def _letter(typed: str, language: Language, option: Twist) -> str:
    if typed.strip().lower() in NO_LETTER:
        return ""
    key = language.key(typed)
    if language.is_spaced and option is Twist.FIRST_LETTER and len(key) > 1 and GAP not in key:
        return key + GAP  # a whole syllable, as every other link is
    if len(key) != 1:
        raise WordplayError(
            "{option} must be one letter, or none; {typed} is not.", option=option, typed=quoted(typed)
        )
    return key


def _check_combination(rules: Rules, dictionary: Dictionary) -> None:
    for twist in Twist:
        if error := objection(twist, rules, dictionary.language):
            raise error
    if rules.opponent:
        check_may_volunteer(dictionary)


def _check_banned_letter(letter: str, dictionary: Dictionary) -> None:
    """A letter of another script bans nothing. As a required or a first letter, it fails for leaving no words."""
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
    sample, shape = dictionary.sample(), rules.shape(0)
    fitting = sum(not shape_fault(word, shape, dictionary.language) for word in sample)
    return fitting >= FEWEST_FITTING * len(sample)


def _has_two_word_chain(game: Game, vocabulary: Vocabulary) -> bool:
    for word in islice(playable(game, Context(vocabulary, MemoryChain(), None)), _OPENINGS_TRIED):
        if not accept(
            word, Attempt(COMPUTER, word.text), game, Context(vocabulary, MemoryChain(), None)
        ).game.outcome:
            return True
    return False


def checked(rules: Rules, vocabulary: Vocabulary) -> Rules:
    """The rules with their letters tidied. Raises if no game could be played by them."""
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
    twisted = any(rules.shape(0)) or rules.first_letter
    if twisted and not _enough_words_fit(rules, vocabulary.dictionary):
        raise WordplayError("Too few words fit those twists to make a game. Loosen one of them.")
    if rules.traits.is_bomb:
        bomb.check_playable(Game(rules), Context(vocabulary, MemoryChain()))
    elif twisted and not _has_two_word_chain(new_game(rules, vocabulary, 0), vocabulary):
        raise WordplayError("No chain can be made with those twists together. Loosen one of them.")
    return rules


def _random_opening(game: Game, vocabulary: Vocabulary) -> tuple[str, ...]:
    context = Context(vocabulary, MemoryChain(), None)
    words = vocabulary.dictionary.sample()
    starts = Counter(word.key[0] for word in words)
    letters = sorted(letter for letter, count in starts.items() if count >= FEWEST_FITTING * len(words))
    start = game.seed % max(len(letters), 1)
    openings = ((letter,) for letter in letters[start:] + letters[:start])
    return next((each for each in openings if can_go_on(game._replace(needed=each), context)), ())


def new_game(rules: Rules, vocabulary: Vocabulary, seed: int, kind: GameKind = GameKind.CHANNEL) -> Game:
    """A game before its first word; for a party, its lobby."""
    game = Game(rules, seed, lives=rules.starting_lives, kind=kind)
    if rules.first_letter == RANDOM_LETTER:
        game = game._replace(needed=_random_opening(game, vocabulary))
    elif rules.first_letter:
        game = game._replace(needed=(rules.first_letter,))
    return party.join(game, COMPUTER) if rules.traits.is_party and rules.opponent else game


def begun(game: Game, context: Context) -> Game:
    """A party at its first turn."""
    game = party.begin(game)
    return bomb.lit(game, context) if game.is_bomb else game


def _going_on(game: Game, context: Context, *, keeps_prompt: bool) -> Game:
    if game.is_bomb:
        return bomb.going_on(game, context, keeps_prompt=keeps_prompt)
    if linked := relinked(game, context):
        return linked
    raise WordplayError("No word would be left to play in that chain.")


def reopened(game: Game, loser: int | None, barred: Container[int], context: Context) -> Game:
    """An ended game as it stood before its ending. `loser` made the mistake that ended it, if one did."""
    lives = 1 if game.outcome is Outcome.MISTAKE else game.lives
    game = game._replace(outcome=None, winner=None, lives=lives)
    if game.is_party:
        game = party.reopened(game, loser, barred)
    return _going_on(game, context, keeps_prompt=False)  # a bomb's ending has given its last prompt away


def with_rules(game: Game, rules: Rules, context: Context) -> Game:
    """A running game under other rules, with its chain. Raises for a change that the chain cannot survive."""
    old = game.rules
    if rules.language != old.language:
        raise WordplayError("A chain cannot change its language. Stop the game, and start another.")
    if rules.traits.is_bomb != old.traits.is_bomb:
        raise WordplayError(
            "A game cannot become a word bomb, or stop being one. Stop it, and start another."
        )
    if rules.traits.is_party != old.traits.is_party:
        raise WordplayError("A game cannot become a party, or stop being one. Stop it, and start another.")
    if game.seats and (rules.party_lives, bool(rules.opponent)) != (old.party_lives, bool(old.opponent)):
        raise WordplayError("A party's seats and lives are dealt already. Stop it, and start another.")
    if game.kind.is_played_alone and (rules.lives, rules.turn_seconds) != (old.lives, old.turn_seconds):
        raise WordplayError(
            "A run for a personal best keeps its lives and its fuse. Stop it, and start another."
        )
    lives = game.lives if rules.starting_lives == old.starting_lives else rules.starting_lives
    needed = game.needed if game.length else new_game(rules, context.vocabulary, game.seed).needed
    return _going_on(game._replace(rules=rules, lives=lives, needed=needed), context, keeps_prompt=True)
