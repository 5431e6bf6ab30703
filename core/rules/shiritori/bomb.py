"""The word bomb: `BombLink` says what a word, a wrong word and a missed turn do. `party` has its seats and lives."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice

from core.errors import WordplayError
from core.rules.players import Level
from core.rules.shiritori import opponent, party, prompts
from core.rules.shiritori.chat import is_talk
from core.rules.shiritori.costs import Case
from core.rules.shiritori.link import Link
from core.rules.shiritori.options import Rules
from core.rules.shiritori.state import (
    Context,
    Fault,
    Game,
    MemoryChain,
    Outcome,
    Ruling,
    Seat,
    Verdict,
)
from core.rules.shiritori.twists import Twist
from core.rules.vocabulary import Dictionary, Vocabulary, Word

EXAMPLES_WEIGHED = 30
LETTERS_SAMPLED = 50  # words


def has_alphabet(dictionary: Dictionary) -> bool:
    """True if a dictionary's words are spelled in letters, as a word bomb needs.

    False for kana, Hangul and Chinese characters. A sample of the words is checked for those, which Unicode calls wide.
    """
    words = islice(dictionary.starting(""), LETTERS_SAMPLED)
    widths = [unicodedata.east_asian_width(word.key[0]) for word in words]
    return dictionary.language.has_alphabet and 2 * widths.count("W") <= len(widths)


def _prompted(game: Game, context: Context) -> Game:
    """Return a word bomb with a new prompt: the letters that its next word must contain.

    Raises `WordplayError` if no letters are in enough playable, well-known words.
    """
    if prompted := prompts.with_new_prompt(game, context):
        return prompted
    if any(game.rules.shape(game.length)):
        raise WordplayError("Too few words fit those extra rules. Remove one, and try again.")
    raise WordplayError("This word list is too short for a word bomb. /play shows the other games.")


def _alphabet(game: Game, context: Context) -> str:
    """Return the letters that a word bomb's player must use, across their words, to win back a life.

    They are all but the dictionary's rarest.
    """
    return prompts.fragments_for(game, context).alphabet


def _with_next_prompt(game: Game, context: Context) -> Game:
    """Return a word bomb with new letters for its next word to contain, or ended if none have enough answers left.

    If it ends, whoever played the last word wins, provided that they are still in and were not playing alone.
    """
    if prompted := prompts.with_new_prompt(game, context):
        return prompted
    last = next((answer.player for answer in context.chain.latest()), None)
    can_win = not game.kind.is_played_alone and last is not None and party.is_in(game, last)
    return game._replace(outcome=Outcome.EXHAUSTED, winner=last if can_win else None)


def has_spare_life(seat: Seat, rules: Rules) -> bool:
    """True if a word bomb's player has used the whole alphabet, and has not yet had the life that it earns.

    Their next missed turn then costs that life, and no heart. A game in which each player has one life gives no spares.
    """
    return rules.party_lives > 1 and not seat.letters_to_use


def _credited(word: Word, game: Game, context: Context) -> Game:
    """Return the game with a word's letters crossed off those that the player on turn has yet to use.

    Using them all wins back a lost life, and the list starts again. If they have lost none, the list stays empty,
    which is a spare life: see `has_spare_life`.
    """
    assert game.turn is not None
    seat = game.seats[game.turn]
    seat = seat._replace(letters_to_use="".join(each for each in seat.letters_to_use if each not in word.key))
    if not seat.letters_to_use and seat.lives < game.rules.party_lives:
        seat = seat._replace(lives=seat.lives + 1, letters_to_use=_alphabet(game, context))
    return party.with_seat(game, game.turn, seat._replace(has_answered=True))


def _example(game: Game, context: Context) -> Word | None:
    """Return a short word that would have answered the prompt. None if the dictionary cannot tell what is obscene."""
    if not context.vocabulary.dictionary.knows_obscenities:
        return None
    some = islice(prompts.some_answers(game, context), EXAMPLES_WEIGHED)
    return min(some, key=lambda word: len(word.key), default=None)


class BombLink(Link):
    """Each word must hold the letters of `Game.prompt`, as `singer` holds ING. Only a missed turn costs a life."""

    watches_last_word = False
    gives_meanings = False

    def objection(self, twist: Twist, rules: Rules) -> WordplayError | None:
        """Return an error if `twist` is an optional rule that `rules` turn on and a word bomb cannot have; else None.

        Those are chaining by two letters and a set first letter, since a word bomb's words do not follow from each
        other.
        """
        is_set = {Twist.LINK: rules.link > 1, Twist.FIRST_LETTER: bool(rules.first_letter)}
        if not is_set.get(twist):
            return None
        return WordplayError(
            "A word bomb isn't a chain, so it can't use {option}. Leave that option out.", option=twist
        )

    def check_playable(self, game: Game, vocabulary: Vocabulary) -> None:
        """Raise `WordplayError` if the language has no alphabet, or if no prompt would have enough answers."""
        if not has_alphabet(vocabulary.dictionary):
            raise WordplayError(
                "A word bomb needs an alphabet, and {language} is written in syllables or characters. Try a word "
                "chain party instead, with /play.",
                language=vocabulary.dictionary.language.name,
            )
        _prompted(game, Context(vocabulary, MemoryChain()))

    def begun(self, game: Game, context: Context) -> Game:
        """Return a word bomb ready for its first turn, with the letters that its first word must contain.

        Each player also gets the full list of letters that they must use to win back a life.
        """
        seats = tuple(seat._replace(letters_to_use=_alphabet(game, context)) for seat in game.seats)
        return _prompted(game._replace(seats=seats), context)

    def after_word(self, word: Word, ruling: Ruling, context: Context) -> Ruling:
        """Return the ruling on an accepted word, with the turn passed and new letters for the next word to contain.

        The word's letters count toward winning back a life for its player. The game ends if no letters have enough
        answers left.
        """
        game = _with_next_prompt(_credited(word, ruling.game, context), context)
        return ruling._replace(game=party.pass_turn(game))

    def rule_on_wrong_word(self, case: Case) -> Ruling:
        """Return the ruling on a word bomb's wrong answer: it is refused, and costs nothing but time.

        The rule that it broke is noted in `Game.prompt`. Chat such as `lol`, or a word typed while the bot was away, is
        ignored unless it contains the letters that were asked for.
        """
        attempt, game, prompt = case.attempt, case.game, case.game.prompt
        assert prompt is not None and case.fault is not None
        ruling = Ruling(Verdict.CHAT, game, game, attempt.player, attempt.typed, case.word, case.fault)
        key = case.dictionary.language.key(attempt.typed)
        is_aside = attempt.in_passing or is_talk(
            attempt.typed, case.dictionary, is_listed=case.word is not None
        )
        # A word that was typed while we were away may answer another prompt, the last that its player saw.
        if (is_aside or attempt.forgiven) and prompt.letters not in key:
            return ruling
        # Most prompts are no words, but "not in the list" would not tell their player what went wrong.
        fault = Fault.IS_PROMPT if key == prompt.letters else case.fault
        prompt = prompt._replace(faults=tuple(dict.fromkeys([*prompt.faults, fault])))
        return ruling._replace(verdict=Verdict.REFUSED, fault=fault, game=game._replace(prompt=prompt))

    def explains_fault(self, ruling: Ruling) -> bool:
        """True the first time in a turn that a wrong word has this kind of fault."""
        return ruling.game.prompt != ruling.before.prompt

    def before_miss(self, game: Game, context: Context) -> Game:
        """Hand the player on turn their spare life, if they have one, for the missed turn to take.

        Their alphabet starts again. While the game has shared lives, those go first and the spare is kept.
        """
        assert game.turn is not None
        if game.lives or not has_spare_life(seat := game.seats[game.turn], game.rules):
            return game
        seat = seat._replace(lives=seat.lives + 1, letters_to_use=_alphabet(game, context))
        return party.with_seat(game, game.turn, seat)

    def after_miss(self, ruling: Ruling, context: Context) -> Ruling:
        """Finish the ruling on a turn that brought no word, by passing its prompt to the next player.

        A prompt is passed on only once. After that, or with no next player, the ruling gives an `example` answer.
        """
        game, prompt = ruling.game, ruling.before.prompt
        assert prompt is not None
        is_last_chance = prompt.has_blown_up or game.outcome or game.kind.is_played_alone
        if is_last_chance:
            ruling = ruling._replace(example=_example(game, context))
            return ruling if game.outcome else ruling._replace(game=_with_next_prompt(game, context))
        if not prompts.is_fair(game, context):  # a moderator has just blocked it, or its answers
            return ruling._replace(game=_with_next_prompt(game, context))
        return ruling._replace(game=game._replace(prompt=prompt._replace(has_blown_up=True)))

    def resumed(self, game: Game, context: Context, *, keeps_prompt: bool) -> Game:
        """Return a word bomb that is restored or has new rules, asking for letters that can be answered now.

        With `keeps_prompt`, the present letters stay if they may still be asked for. Letters that the rules now exclude
        come off those that each player must use to win back a life. Raises `WordplayError` if no letters have enough
        answers.
        """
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

    def ended(self, game: Game, played: Iterable[tuple[int | None, str]], vocabulary: Vocabulary) -> Game:
        """Return the game with each seat's `longest_word`, leaving out words that are obscene or have been blocked."""
        longest: dict[int | None, str] = {}
        for player, shown in played:
            is_longer = len(shown) > len(longest.get(player, ""))
            if is_longer and vocabulary.may_say(shown):
                longest[player] = shown
        return game._replace(
            seats=tuple(seat._replace(longest_word=longest.get(seat.player, "")) for seat in game.seats)
        )

    def computer_word(self, level: Level, game: Game, context: Context) -> Word | None:
        """Return the computer's answer to the prompt, or None if it fails to think of one."""
        return opponent.word_for_a_prompt(level, game, context)

    def hint_words(self, game: Game, context: Context) -> Iterator[Word]:
        """Yield the familiar words that would answer the prompt and that the bot may say."""
        return prompts.some_answers(game, context)
