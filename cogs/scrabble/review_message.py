"""Reviewing a game, with a bar that shows how far it has got."""

from collections.abc import Callable, Iterator

import discord

from cogs.common.interactions import Interaction
from cogs.common.replies import update
from cogs.common.text import lines, plain, points, sentences, small
from cogs.delivery.clock import now
from cogs.delivery.messages import attachment
from cogs.scrabble.text import move_name
from core.phrases import Phrase, tr, trn, voice
from core.rules.scrabble.scoresheet import ScoreSheet
from core.scrabble import review
from core.scrabble.review import AS_GOOD, Finding
from core.scrabble.search.rack import without
from core.scrabble.search.service import SearchService
from core.scrabble.search.solver import Scope, Solver

PROGRESS_EVERY = 2  # seconds
BAR = 12


def _progress(done: int, total: int) -> str:
    filled = BAR * done // total
    return tr(
        "Reviewing: {bar} {done} of {total}", bar="▰" * filled + "▱" * (BAR - filled), done=done, total=total
    )


def _finding(finding: Finding, who: str) -> str:
    entry, tileset = finding.turn.entry, finding.turn.entry.before.tileset
    played = tr(
        "Turn {number}, {player} with {rack}: {move} for {score}.",
        number=finding.turn.number,
        player=who,
        rack=tileset.show(entry.turn.rack),
        move=move_name(entry.placing.play if entry.placing else None, entry.turn.tiles, tileset),
        score=finding.turn.score,
    )
    if finding.best is None or finding.lost < AS_GOOD:
        return sentences(played, tr("I found nothing better."))
    move, gain = finding.best.move, voice().number(finding.lost, 1)
    best = move_name(move.play, without(entry.turn.rack, move.leave), tileset)
    return sentences(
        played, tr("{move} for {score} is {gain} better.", move=best, score=move.score, gain=gain)
    )


def _summary(findings: list[Finding], left_out: int, name_of: Callable[[str], str]) -> Iterator[str]:
    yield tr("**Review**, by equity")
    for name, tally in review.by_player(findings).items():
        yield trn(
            "{player} found the best play in {best} of {count} turn, and gave up {points}.",
            "{player} found the best play in {best} of {count} turns, and gave up {points}.",
            tally.turns,
            player=plain(name_of(name)),
            best=tally.best,
            points=points(round(tally.lost)),
        )
    if worst := review.worst(findings):
        yield tr("The costliest turns:")
        yield from (f"- {plain(_finding(each, name_of(each.turn.entry.turn.player)))}" for each in worst)
    if left_out:
        yield small(
            trn(
                "I left out {count} turn whose rack is not known.",
                "I left out {count} turns whose racks are not known.",
                left_out,
            )
        )


async def show_review(
    interaction: Interaction,
    search: SearchService,
    scope: Scope,
    sheet: ScoreSheet,
    *,
    heading: Callable[[], str] = str,
    player: str | None = None,
    name_of: Callable[[str], str] = str,
) -> None:
    """Answer a deferred interaction with a review of one player's turns, or everyone's."""
    turns, left_out = review.reviewable(sheet, player)
    if not turns:
        nothing = Phrase("No turn has a known rack, so there is nothing to review.")
        await update(interaction, lambda: lines(heading(), nothing))
        return
    findings, shown_at = list[Finding](), now()
    for turn in turns:
        question = (turn.entry.before.rows, turn.entry.turn.rack, turn.spent, turn.score)
        findings.append(
            Finding(turn, *await search.ask(interaction.user.id, scope, Solver.compare, *question))
        )
        if now() - shown_at >= PROGRESS_EVERY:
            await update(interaction, lambda: lines(heading(), _progress(len(findings), len(turns))))
            shown_at = now()

    async def table() -> discord.File:
        rows = (f"{_finding(each, name_of(each.turn.entry.turn.player))}\n" for each in findings)
        return attachment("review.txt", "".join(rows).encode())

    await update(interaction, lambda: lines(heading(), *_summary(findings, left_out, name_of)), file=table)
