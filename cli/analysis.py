"""`wordplay endgame` and `wordplay review`."""

import asyncio
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import Any

from cli.console import FROM_STDIN, OK, complain, for_each_line, print_json
from cli.positions import read_game
from core.errors import WordplayError
from core.lexicon.library import Library
from core.rules.scrabble.endgame import Endgame
from core.rules.tiles import TileSet
from core.rules.vocabulary import Tier
from core.scrabble.notation import read_board
from core.scrabble.review.findings import AS_GOOD, Advice, Basis, Finding, findings_on, settled, tally
from core.scrabble.review.reasons import reasons
from core.scrabble.review.turns import Reviewable, reviewable
from core.scrabble.search.moves import Move
from core.scrabble.search.rack import without
from core.scrabble.search.solver import Scope, Solver
from core.settings import Settings

LONGEST_SEARCH = 60  # seconds; its table grows all the while


def _name(move: Move, rack: str, tileset: TileSet) -> str:
    """8D WINDY, exchange QVV, or pass."""
    if move.play:
        return f"{move.play.position} {tileset.notate(move.play.word)}"
    return "pass" if move.leave == rack else f"exchange {tileset.notate(without(rack, move.leave))}"


def _read_endgame(line: str, tileset: TileSet) -> Endgame:
    if len(parts := line.split()) != 3:
        raise WordplayError("Give a board and two racks, with spaces between them.")
    board, rack, other = read_board(parts[0], tileset), *map(tileset.read_rack, parts[1:])
    board.check_supply(rack + other)
    return Endgame(board.rows, rack, other)


def endgame(args: Namespace, settings: Settings) -> int:
    """Solve one position, or each line of standard input. A spread must be exact, so every word counts."""
    if not 0 < args.seconds <= LONGEST_SEARCH:
        raise WordplayError(f"--seconds is above 0, and at most {LONGEST_SEARCH}.")
    library = Library(settings)
    tileset = library.tileset(args.tileset)

    def solve(line: str) -> None:
        position = _read_endgame(line, tileset)
        spread, proved, moves = Solver(library, Scope(tileset.name, polite=False)).endgame(
            position, args.seconds
        )
        if args.json:
            fields = [
                {
                    "position": play.position if play else None,
                    "word": tileset.notate(play.word) if play else "",
                    "score": score,
                    "leave": tileset.notate(leave),
                }
                for play, score, leave in moves
            ]
            print_json(spread=spread, proved=proved, moves=fields)
            return
        print(f"Spread {spread:+}, {'proved' if proved else 'a guess: it was not proved in time'}.")
        for number, move in enumerate(moves):
            print(f"{('You', 'Other')[number % 2]:<6}{_name(move, move.leave, tileset):<21}{move.score:>4}")

    if args.board == args.rack == args.other == FROM_STDIN:
        return for_each_line(solve)
    solve(f"{args.board} {args.rack} {args.other}")
    return OK


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"{text:<30}", end="\r", file=sys.stderr, flush=True)


async def _findings(turns: list[Reviewable], tileset: TileSet, library: Library) -> list[Finding]:
    async def ask(scope: Scope, question: Callable[..., Any], *args: object) -> Any:
        # Endgames count every word, so that the figures are those of `wordplay endgame`.
        if question is Solver.endgame and not scope.tier:
            scope = scope._replace(polite=False)
        return question(Solver(library, scope), *args)

    scope = Scope(tileset.name, polite=library.lexicon(tileset.language.code).knows_obscenities)
    for tier in (None, Tier.COMMON):  # building a graph must not use up the review's time
        Solver(library, scope._replace(tier=tier))
    findings: list[Finding] = []
    async for finding in findings_on(turns, tileset, scope, ask):
        findings.append(finding)
        _show_progress(f"Reviewing: {len(findings)} of {len(turns)}")
    _show_progress("")
    return settled(findings)


def _print_fields(finding: Finding, tileset: TileSet) -> None:
    turn, familiar = finding.turn, finding.familiar
    print_json(
        turn=turn.number,
        player=turn.player,
        played=_name(turn.played, turn.rack, tileset),
        best=_name(finding.best.move, turn.rack, tileset),
        lost=round(finding.lost, 1),
        proved=finding.is_proved,
        basis=finding.basis,
        own_turn=turn.own_number,
        rack=tileset.notate(turn.rack),
        familiar=familiar and _name(familiar.move, turn.rack, tileset),
        reasons=reasons(familiar, finding, tileset) if familiar else [],
    )


def _print_turn(finding: Finding, tileset: TileSet) -> None:
    turn = finding.turn

    def told(advice: Advice) -> str:
        gain = {Basis.ESTIMATE: "about {}", Basis.PROVED: "{}, proved", Basis.GUESS: "{}, a guess"}[
            advice.basis
        ]
        why = "; ".join(reasons(advice, finding, tileset))
        name = _name(advice.move, turn.rack, tileset)
        return f"{name} for {advice.move.score} gains {gain.format(max(round(advice.gain), 1))}: {why}"

    played = f"{_name(turn.played, turn.rack, tileset)} for {turn.played.score}"
    print(f"{turn.player}, turn {turn.own_number}, {tileset.show(turn.rack)}: {played}")
    if finding.familiar:
        print(f"  Better: {told(finding.familiar)}")
    if finding.best.gain >= AS_GOOD and not (finding.familiar and finding.familiar.move == finding.best.move):
        print(f"  Strongest: {told(finding.best)}")
    if finding.charged and finding.best.gain >= AS_GOOD:
        print("  That play was missed before, and the total counts it once.")


def _print_tally(player: str, findings: list[Finding]) -> None:
    total = tally(each for each in findings if each.turn.player == player)
    parts = [f"as good as any in {total.as_good} of {total.turns}", f"lost about {total.estimated:.0f}"]
    if total.proved is not None:
        parts.append(f"lost {total.proved} in the endgame, proved")
    if total.guesses:
        parts.append(f"guesses left out: {total.guesses}")
    print(f"{player}: {'; '.join(parts)}")


def review(args: Namespace, settings: Settings) -> int:
    """Compare each turn of a recorded game with the best. Remarks on the file go to standard error, first."""
    library = Library(settings)
    try:
        record = read_game(args.file, library.tileset(args.tileset), library, bool(args.tileset))
    except WordplayError as error:
        raise WordplayError(f"{args.file}: {error}") from None
    (turns, left_out), tileset = reviewable(record.sheet), record.sheet.tileset
    for note in record.notes:
        complain(note)
    if not turns:
        raise WordplayError("No turn has a known rack, so there is nothing to review.")
    if left_out:
        complain(f"Turns left out, because their racks are not known: {left_out}")
    findings = asyncio.run(_findings(turns, tileset, library))
    if args.json:
        for finding in findings:
            _print_fields(finding, tileset)
        return OK
    for finding in findings:
        _print_turn(finding, tileset)
    for player in dict.fromkeys(turn.player for turn in turns):
        _print_tally(player, findings)
    return OK
