"""The word bomb's own piece: what a word, a wrong word and a burnt fuse do. `party` has its seats and lives."""

import unicodedata
from collections.abc import Sequence
from itertools import islice

from core.errors import WordplayError
from core.rules.shiritori import party, prompts
from core.rules.shiritori.chat import is_talk
from core.rules.shiritori.state import Attempt, Context, Fault, Game, Outcome, Prompt, Ruling, Verdict
from core.rules.vocabulary import Dictionary, Vocabulary, Word

EXAMPLES_WEIGHED = 30
LETTERS_SAMPLED = 50  # words


def has_alphabet(dictionary: Dictionary) -> bool:
    """False for kana, Hangul and Chinese characters, which stand for syllables or words. Unicode calls them wide."""
    words = islice(dictionary.starting(""), LETTERS_SAMPLED)
    widths = [unicodedata.east_asian_width(word.key[0]) for word in words]
    return dictionary.language.has_alphabet and 2 * widths.count("W") <= len(widths)


def check_playable(game: Game, context: Context) -> None:
    """Refuse a word bomb that could have no prompt."""
    dictionary = context.vocabulary.dictionary
    if not has_alphabet(dictionary):
        raise WordplayError(
            "A word bomb needs an alphabet, and {language} is written in syllables or characters. Play a party "
            "instead.",
            language=dictionary.language.name,
        )
    _prompted(game, context)


def _prompted(game: Game, context: Context) -> Game:
    if prompted := prompts.with_new_prompt(game, context):
        return prompted
    raise WordplayError(
        "A word bomb needs letters that are in {count} familiar words, and with this word list and these twists "
        "there are none.",
        count=prompts.FEWEST_ANSWERS,
    )


def _alphabet(game: Game, context: Context) -> str:
    return prompts.fragments_for(game, context).alphabet


def lit(game: Game, context: Context) -> Game:
    """A game whose lobby has just closed, with its first prompt."""
    seats = tuple(seat._replace(letters_to_use=_alphabet(game, context)) for seat in game.seats)
    return _prompted(game._replace(seats=seats), context)


def going_on(game: Game, context: Context, *, keeps_prompt: bool) -> Game:
    """A game that is restored or has new rules, with a prompt that is fair now."""
    if game.is_lobby:
        return game._replace(prompt=None)
    alphabet = _alphabet(game, context)
    left = ("".join(each for each in seat.letters_to_use if each in alphabet) for seat in game.seats)
    game = game._replace(
        seats=tuple(seat._replace(letters_to_use=own) for seat, own in zip(game.seats, left, strict=True))
    )
    if keeps_prompt and prompts.is_fair(game, context):
        return game
    return _prompted(game, context)


def _with_next_prompt(game: Game, context: Context) -> Game:
    """As in a chain, whoever played the last word wins if nothing can follow. Alone, there is no one to beat."""
    if prompted := prompts.with_new_prompt(game, context):
        return prompted
    last = next((answer.player for answer in context.chain.latest()), None)
    can_win = not game.kind.is_played_alone and last is not None and party.is_in(game, last)
    return game._replace(outcome=Outcome.EXHAUSTED, winner=last if can_win else None)


def _credited(word: Word, game: Game, context: Context) -> Game:
    """Cross a word's letters off its player's alphabet. A finished one waits until they have a life to win back."""
    assert game.turn is not None
    seat = game.seats[game.turn]
    seat = seat._replace(letters_to_use="".join(each for each in seat.letters_to_use if each not in word.key))
    if not seat.letters_to_use and seat.lives < game.rules.party_lives:
        seat = seat._replace(lives=seat.lives + 1, letters_to_use=_alphabet(game, context))
    return party.with_seat(game, game.turn, seat._replace(has_answered=True))


def after_word(word: Word, ruling: Ruling, context: Context) -> Ruling:
    """The ruling on an accepted word, with the next player's prompt."""
    game = _with_next_prompt(_credited(word, ruling.game, context), context)
    return ruling._replace(game=party.pass_turn(game))


def after_wrong_word(ruling: Ruling, attempt: Attempt, prompt: Prompt, context: Context) -> Ruling:
    """It costs only time. Talk is let by as chat unless it holds the letters, when it was meant as an answer."""
    assert ruling.fault is not None
    dictionary = context.vocabulary.dictionary
    key = dictionary.language.key(attempt.typed)
    is_aside = attempt.in_passing or is_talk(attempt.typed, dictionary, is_listed=ruling.word is not None)
    # A word that was typed while we were away may answer another prompt, the last that its player saw.
    if (is_aside or attempt.forgiven) and prompt.letters not in key:
        return ruling
    # Most prompts are no words, but "not in the list" would not tell their player what went wrong.
    fault = Fault.IS_PROMPT if key == prompt.letters else ruling.fault
    prompt = prompt._replace(faults=tuple(dict.fromkeys([*prompt.faults, fault])))
    return ruling._replace(verdict=Verdict.REFUSED, fault=fault, game=ruling.game._replace(prompt=prompt))


def _example(game: Game, context: Context) -> Word | None:
    if not context.vocabulary.dictionary.knows_obscenities:
        return None
    some = islice(prompts.some_answers(game, context), EXAMPLES_WEIGHED)
    return min(some, key=lambda word: len(word.key), default=None)


def after_miss(ruling: Ruling, prompt: Prompt, context: Context) -> Ruling:
    """A prompt that blows up passes to the next player once. After that, or with no next player, it is given away."""
    game = ruling.game
    if not (prompt.has_blown_up or game.outcome or game.kind.is_played_alone):
        if not prompts.is_fair(game, context):  # a moderator has just blocked it, or its answers
            return ruling._replace(game=_with_next_prompt(game, context))
        return ruling._replace(game=game._replace(prompt=prompt._replace(has_blown_up=True)))
    ruling = ruling._replace(example=_example(game, context))
    return ruling if game.outcome else ruling._replace(game=_with_next_prompt(game, context))


def with_longest_words(game: Game, played: Sequence[tuple[int | None, str]], vocabulary: Vocabulary) -> Game:
    """An ended game, with each seat's longest word that the bot may repeat. A word may be blocked once played."""
    longest: dict[int | None, str] = {}
    for player, shown in played:
        is_longer = len(shown) > len(longest.get(player, ""))
        if is_longer and vocabulary.may_say(shown):
            longest[player] = shown
    return game._replace(
        seats=tuple(seat._replace(longest_word=longest.get(seat.player, "")) for seat in game.seats)
    )
