"""`wordplay shiritori`: the game at a prompt."""

import io
import secrets
import sys
from argparse import Namespace
from collections.abc import Iterator

from cli.console import OK
from core.lexicon.lexicon import Lexicon
from core.lexicon.library import Library
from core.rules.languages import Language
from core.rules.players import COMPUTER, Level
from core.rules.shiritori import judging, setup
from core.rules.shiritori.modes import Mode
from core.rules.shiritori.options import Rules
from core.rules.shiritori.state import Attempt, Context, Fault, MemoryChain, Outcome, Ruling
from core.rules.syllables import GAP
from core.rules.typed import lone_word
from core.rules.vocabulary import Vocabulary, Word
from core.settings import Settings

PROMPT = "Please type a word: "
PLAYER = 1


def _typed_words(language: Language) -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    while True:
        try:
            line = input(PROMPT).strip()
        except EOFError:
            print()
            return
        if line:
            # Several words are no word, even if their letters would make one.
            yield lone_word(line, language) or ""


def _either(starts: tuple[str, ...]) -> str:
    return " or ".join(f"'{start.removesuffix(GAP)}'" for start in starts)


def _entry(word: Word, meaning: str) -> str:
    written = f"{word.shown} ({word.reading})" if word.reading else word.shown
    return f"{written}: {meaning}" if meaning else written


def _lines(ruling: Ruling, lexicon: Lexicon, library: Library) -> Iterator[str]:
    word, is_computers = ruling.word, ruling.player == COMPUTER
    source = lexicon.source or f"the {lexicon.language.name} dictionary"
    if ruling.fault:
        yield {
            Fault.UNKNOWN: f"You didn't type a word found in {source}.",
            Fault.REPEATED: "You typed a word that has been typed before.",
            Fault.WRONG_START: f"You didn't type a word starting with {_either(ruling.before.needed)}.",
            Fault.LOSING_FINAL: f"You typed a word that ends in '{lexicon.language.losing_final}'.",
            Fault.DEAD_END: "No word could follow that one, so it cannot open a chain. Try another.",
            Fault.STUMPED: f"I can't think of a word starting with {_either(ruling.before.needed)}. You win!",
        }[ruling.fault]
    elif word and is_computers:
        yield f"I play {_entry(word, library.short_meaning(word, lexicon.language))}"
    elif word and word.meaning:
        yield from (_entry(each, each.meaning) for each in ruling.homophones or (word,))
    if ruling.game.outcome is Outcome.EXHAUSTED:
        winner = "I" if is_computers else "You"
        yield f"No word is left that starts with {_either(ruling.game.needed)}. {winner} win!"


def play(args: Namespace, settings: Settings) -> int:
    """Play until a rule is broken, someone wins, or the input ends."""
    library = Library(settings)
    lexicon = library.lexicon(library.language(args.language).code)
    rules = Rules(
        mode=Mode.VERSUS if args.opponent else Mode.CLASSIC,
        language=lexicon.language.code,
        opponent=Level(args.opponent) if args.opponent else None,
        lenient_dakuten=args.lenient_dakuten,
    )
    context = Context(Vocabulary(lexicon), MemoryChain(), None)
    game = setup.new_game(setup.checked(rules, context.vocabulary), context.vocabulary, secrets.randbits(31))
    for typed in _typed_words(lexicon.language):
        mine = judging.judge(Attempt(PLAYER, typed), game, context, amid_chat=False)
        for ruling in judging.with_reply(mine, context):
            game = ruling.game
            for line in _lines(ruling, lexicon, library):
                print(line)
        if game.outcome:
            break
    return OK
