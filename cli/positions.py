"""`wordplay moves` and `wordplay replay`."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from cli.console import BAD_INPUT, FAILED, FROM_STDIN, OK, complain, for_each_line, print_json
from core.errors import WordplayError
from core.lexicon.library import Library
from core.rules.tiles import TileSet
from core.scrabble import gcg
from core.scrabble.notation import read_board
from core.scrabble.search import leaves
from core.scrabble.search.rack import without
from core.scrabble.search.solver import PLAYS_SHOWN, Choice, Scope, Solver
from core.settings import Settings


def _fields(choice: Choice, rack: str, tileset: TileSet) -> dict[str, Any]:
    play, score, leave = choice.move
    return {
        "position": play.position if play else None,
        "word": tileset.notate(play.word if play else without(rack, leave)),
        "score": score,
        "leave": tileset.notate(leave),
        "equity": round(choice.equity, 1),
    }


def moves(args: Namespace, settings: Settings) -> int:
    """List the plays of one position, or of each line of standard input."""
    library = Library(settings)
    tileset, by_equity = library.tileset(args.tileset), args.by == "equity"
    if by_equity:
        leaves.require_values(tileset)
    # "All" has to mean all; a short list is the bot volunteering words, so it keeps them clean where it can.
    polite = not args.all and library.lexicon(tileset.language.code).knows_obscenities

    def solve(line: str) -> None:
        if len(parts := line.split()) != 2:
            raise WordplayError("Give a board and a rack, with a space between them.")
        board, rack = read_board(parts[0], tileset), tileset.read_rack(parts[1])
        solver = Solver(library, Scope(tileset.name, polite=polite))
        choices = solver.best(board.rows, rack, None if args.all else PLAYS_SHOWN, by_equity)
        found = [_fields(choice, rack, tileset) for choice in choices]
        if args.json:
            print_json(moves=found)
            return
        print(f"{'Play':<21}Score  Equity  Leave" if found else "No play: pass.")
        for each in found:
            name = f"{each['position'] or 'Exchange':<3} {each['word']}"
            print(f"{name:<21}{each['score']:>5}{each['equity']:>8}  {each['leave']}".rstrip())

    if args.board == args.rack == FROM_STDIN:
        return for_each_line(solve)
    solve(f"{args.board} {args.rack}")
    return OK


def read_game(path: Path, tileset: TileSet, library: Library, is_chosen: bool) -> gcg.Record:
    """A GCG file, rescored."""
    try:
        with path.open("rb") as file:
            return gcg.read(file.read(gcg.MAX_BYTES + 1), tileset, library.tilesets, is_chosen=is_chosen)
    except OSError as error:
        raise WordplayError(f"{error.strerror}.") from None


def _fault_fields(fault: gcg.Discrepancy) -> dict[str, Any]:
    what = "the running total" if fault.is_total else fault.word or "the score"
    return {"line": fault.line, "what": what, "recorded": fault.recorded, "correct": fault.correct}


def _print_game(path: Path, record: gcg.Record, as_json: bool) -> None:
    sheet, faults = record.sheet, [_fault_fields(each) for each in record.discrepancies]
    plays = [
        {
            "position": entry.placing.play.position,
            "word": sheet.tileset.notate(entry.placing.play.word),
            "recorded": recorded,
            "score": entry.score,
        }
        for entry, recorded in zip(sheet.entries, record.recorded, strict=True)
        if entry.placing
    ]
    if as_json:
        print_json(
            file=str(path),
            plays=plays,
            totals=sheet.totals,
            faults=faults,
            names=record.full_names,
            notes=record.notes,
        )
        return
    totals = ", ".join(
        f"{record.full_names.get(player, player)} {total}" for player, total in sheet.totals.items()
    )
    counted = "1 play" if len(plays) == 1 else f"{len(plays)} plays"
    print(f"{path}: {counted}, {'a score is wrong' if faults else 'every score agrees'}. {totals}")
    for fault in faults:
        print("  line {line}: {what} is recorded as {recorded}, but comes to {correct}".format_map(fault))
    for note in record.notes:
        print(f"  {note}")


def replay(args: Namespace, settings: Settings) -> int:
    """Rescore each file. One that cannot be read is named, and the rest still run."""
    library, code = Library(settings), OK
    tileset = library.tileset(args.tileset)
    for path in args.files:
        try:
            record = read_game(path, tileset, library, bool(args.tileset))
        except WordplayError as error:
            complain(f"{path}: {error}")
            code = BAD_INPUT
        else:
            _print_game(path, record, args.json)
            code = max(code, FAILED if record.discrepancies else OK)
    return code
