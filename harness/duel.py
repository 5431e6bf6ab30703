"""Two of the computer's Shiritori levels against each other."""

from core.rules.players import Level
from core.rules.shiritori import judging
from core.rules.shiritori.modes import Mode
from core.rules.shiritori.options import Rules
from core.rules.shiritori.state import Attempt, Context, Game, MemoryChain
from core.rules.vocabulary import Dictionary, Vocabulary


def duel(levels: tuple[Level, Level], seed: int, dictionary: Dictionary) -> tuple[int, int]:
    """The index of the winner, and the chain's length. The seed also says who opens."""
    context, game = Context(Vocabulary(dictionary), MemoryChain(), None), Game(Rules(Mode.VERSUS))
    side = seed % 2
    # Each side has a seed of its own, so that the two do not know the same words.
    while word := judging.link_of(game.rules).computer_word(
        levels[side], game._replace(seed=2 * seed + side), context
    ):
        game = judging.link_of(game.rules).accept(word, Attempt(side + 1, word.text), game, context).game
        if game.outcome:
            return side, game.length
        side = 1 - side
    return 1 - side, game.length
