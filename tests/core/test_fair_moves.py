"""Every twist in every kind of game: a valid move by the player who may move is never a mistake."""

import random
from dataclasses import replace
from types import SimpleNamespace

import pytest

from core.errors import WordplayError
from core.rules import Attempt, Context, Level, MemoryChain, Mode, Rules, Verdict, Vocabulary, judge
from core.rules.players import COMPUTER
from core.rules.shiritori import judging, party, setup
from core.rules.shiritori.setup import unsuited
from core.rules.shiritori.state import Leniency
from core.rules.shiritori.twists import Twist

# Each kind of game: its mode, and the member whose own it is.
KINDS = {mode.value: (mode, None) for mode in Mode} | {
    "a member's versus": (Mode.VERSUS, 1),
    "solo bomb": (Mode.BOMB, 1),
}
VALUES = {
    Twist.OPPONENT: Level.HARD,
    Twist.LIVES: 3,
    Twist.TAKE_TURNS: True,
    Twist.MIN_LENGTH: 5,
    Twist.RISING: True,
    Twist.LINK: 2,
    Twist.BANNED_LETTER: "u",
    Twist.REQUIRED_LETTER: "a",
    Twist.FIRST_LETTER: "random",
    Twist.REUSE_AFTER: 3,
    Twist.LENIENT_DAKUTEN: True,
    Twist.PARTY_LIVES: 1,
    Twist.TURN_SECONDS: 60,
    Twist.NAMES: True,
    Twist.STRICT: True,
}
A_REGULAR = SimpleNamespace(
    has_had_second_try=lambda *_: True,
    has_warned=lambda: True,
    has_words=lambda *_: True,
    has_ended_today=lambda *_: False,
)


def dealt(kind, twists, context, seed):
    """A game of this kind with those twists that suit it, as a channel's defaults give."""
    mode, owner = KINDS[kind]
    rules = Rules(mode, **{twist: VALUES[twist] for twist in twists})
    rules = replace(rules, **{twist: getattr(Rules(), twist) for twist in unsuited(rules)})
    game = setup.new_game(setup.checked(rules, context.vocabulary), context.vocabulary, seed)
    if not game.is_party:
        return game._replace(challenger=owner)
    for player in [owner] if owner else [1, 2, 3]:
        game = party.join(game, player)
    return setup.begun(game, context)


def may_move(game, last, chance):
    """Someone whose turn it is, by the rules as players are told them."""
    waits = game.rules.take_turns and last
    return game.on_turn or game.challenger or chance.choice([each for each in (1, 2, 3) if each != waits])


@pytest.mark.parametrize("twist", Twist)
@pytest.mark.parametrize("kind", KINDS)
def test_a_valid_move_by_the_player_who_may_move_is_never_a_mistake(library, kind, twist):
    chance, english, played = random.Random(f"{kind} {twist}"), library.english, 0
    # Counting a bomb's fragments afresh for each mix of twists would take most of the time.
    mixable = (
        list(Twist) if KINDS[kind][0] is not Mode.BOMB else [Twist.TAKE_TURNS, Twist.STRICT, Twist.LIVES]
    )
    for others in ([], chance.sample(mixable, 2)):
        context = Context(Vocabulary(english), MemoryChain(), leniency=Leniency(english, A_REGULAR))
        try:
            game = dealt(kind, [twist, *others], context, chance.getrandbits(31))
        except WordplayError:
            assert others, "each twist alone makes a game"
            continue
        player, at = None, 0.0
        while (
            not game.outcome
            and game.length < 14
            and (word := next(judging.link_of(game.rules).hint_words(game, context), None))
        ):
            player, at = may_move(game, player, chance), at + chance.choice([0.5, 5, 500])
            assert player != COMPUTER
            typed = chance.choice([word.shown, word.shown.title(), word.shown.upper()])
            seeming = context._replace(false_links=tuple(chance.sample("aeglrst", 2)))
            ruling = judge(Attempt(player, typed, at), game, seeming)
            if ruling.verdict is Verdict.CHAT and not game.length:  # talk opens no chain
                game = game._replace(seed=game.seed + 1)
                continue
            assert ruling.verdict is Verdict.ACCEPTED, (typed, ruling.fault, game.rules)
            game, played = judging.with_reply(ruling, context, at)[-1].game, played + 1
    assert played
