"""`wordplay score` and `wordplay rack`."""

from argparse import Namespace

from cli.console import FROM_STDIN, OK, for_each_line, print_json
from core.lexicon.library import Library
from core.rules.scoring import Score, score_word
from core.rules.tiles import TileSet
from core.rules.vocabulary import Vocabulary
from core.scrabble.search import anagrams
from core.scrabble.search.solver import Scope, Solver
from core.settings import Settings

_LISTED = {True: "in the word list", False: "not in the word list", None: "no dictionary to check it in"}


def _print_breakdown(result: Score, tileset: TileSet, valid: bool | None) -> None:
    upper = tileset.language.upper
    print(f"{upper(result.word)}: {result.total} ({_LISTED[valid]})")
    for tile in result.tiles:
        premium = f" x {tile.multiplier} = {tile.points}" * (tile.multiplier > 1)
        print(f"  {upper(tile.letter):<3}{tile.value:>2}{premium}{'  blank' * tile.blank}")
    print(
        f"  Subtotal {result.subtotal} x {result.word_multiplier} word + {result.bonus} bonus = {result.total}"
    )
    for note in result.notes:
        print(f"  {note}")


def score(args: Namespace, settings: Settings) -> int:
    """Score one word, or each line of standard input."""
    library = Library(settings)
    tileset = library.tileset(args.tileset)
    lexicon = library.find_lexicon(tileset.language.code)
    options = {name: getattr(args, name) for name in ("blanks", "letter_bonus", "word_bonus", "bingo")}

    def score_one(word: str) -> None:
        result = score_word(word, tileset, **options)
        valid = Vocabulary(lexicon).for_tiles().is_valid(result.word) if lexicon else None
        if not args.json:
            _print_breakdown(result, tileset, valid)
            return
        print_json(
            word=result.word,
            tiles=[tile._asdict() | {"points": tile.points} for tile in result.tiles],
            subtotal=result.subtotal,
            word_multiplier=result.word_multiplier,
            bonus=result.bonus,
            total=result.total,
            valid=valid,
            notes=result.notes,
        )

    if args.word == FROM_STDIN:
        return for_each_line(score_one)
    score_one(args.word)
    return OK


def rack(args: Namespace, settings: Settings) -> int:
    """List a rack's words, best first."""
    library = Library(settings)
    tileset = library.tileset(args.tileset)
    tiles = anagrams.read_rack(args.letters, tileset)
    filters = anagrams.read_filters(args.pattern, args.length, args.contains, tileset)
    found = Solver(library, Scope(tileset.name)).anagrams(tiles, filters)
    advice = anagrams.advise(tiles, tileset)
    keep, balance = tileset.show(advice.keep), str(advice.balance)
    if advice.repeats:
        balance += f", with repeats of {', '.join(map(tileset.show, advice.repeats))}"
    if args.json:
        words = [
            {"word": tileset.show(word), "score": points, "bingo": bingo} for word, points, bingo in found
        ]
        print_json(words=words, balance=balance, keep=keep)
        return OK
    print(f"{tileset.show(tiles)} is {balance}. Best to keep: {keep or 'nothing'}. Words: {len(found):,}")
    for word, points, bingo in found:
        print(f"{points:>4}  {tileset.show(word)}{'  bingo' * bingo}")
    return OK
