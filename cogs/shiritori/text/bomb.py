"""What the referee says in a word bomb. Until the end, nothing is bold but the letters to answer."""

from collections.abc import Iterator

from cogs.common.text import code, lines, member, sentences
from cogs.shiritori.text import status
from cogs.shiritori.text.reasons import as_subject, cost_of, headline, why_not
from core.phrases import tr
from core.rules.languages import language_for
from core.rules.players import COMPUTER
from core.rules.shiritori.state import Fault, Game, Outcome, Ruling, Verdict
from core.shiritori.reports import Report


def _old_letters(ruling: Ruling) -> str:
    game = ruling.before
    return code(language_for(game.rules.language).upper(game.prompt.letters if game.prompt else ""))


def _wrong_word(ruling: Ruling, fault: Fault, is_late: bool) -> str:
    """A late one leaves out the letters, which may have changed."""
    word = as_subject(ruling.typed, code(ruling.typed))
    if fault in (Fault.LACKS_PROMPT, Fault.IS_PROMPT):
        return "" if is_late else "❌ " + why_not(fault, word, ruling.game)
    again = tr("Try again: {letters}", letters=status.wanted_letters(ruling.game))
    # The twists' own letters would otherwise come first in bold.
    reason = why_not(fault, word, ruling.game).replace("**", "")
    return sentences("❌", reason, "" if is_late else again)


def _accepted(ruling: Ruling) -> Iterator[str]:
    index = ruling.before.turn
    assert ruling.word is not None and index is not None
    if ruling.player == COMPUTER:
        yield tr("For {letters}, I play {word}.", letters=_old_letters(ruling), word=code(ruling.word.shown))
    if ruling.game.seats[index].lives > ruling.before.seats[index].lives:
        yield tr("💖 {player} has used the alphabet, and wins back a life!", player=member(ruling.player))


def _blast(ruling: Ruling) -> Iterator[str]:
    yield sentences("💥", tr("Boom!"), cost_of(ruling))
    if example := ruling.example:
        yield tr(
            "For {letters}, {word} would have done.", letters=_old_letters(ruling), word=code(example.shown)
        )


def _headline(game: Game) -> str:
    no_prompt = tr("I have run out of letters to ask for.") if game.outcome is Outcome.EXHAUSTED else ""
    return sentences(no_prompt, headline(game))


def describe(report: Report, *, is_late: bool) -> str:
    """The notice for an event: what happened, and then the prompt or the result."""
    stored, parts = report.stored, list[str]()
    for ruling in report.rulings:
        if ruling.verdict is Verdict.ACCEPTED:
            parts += _accepted(ruling)
        elif ruling.verdict is Verdict.REFUSED and ruling.fault:
            parts.append(_wrong_word(ruling, ruling.fault, is_late) if report.explains else "")
        elif ruling.fault is Fault.LEFT:
            parts.append(why_not(ruling.fault, member(ruling.player), ruling.game))
        else:
            parts += _blast(ruling)
    if stored.game.outcome:
        parts += [_headline(stored.game), status.final_figures(stored)]
    elif report.begins_a_turn and not is_late:
        parts.append(status.turn(stored))
    return lines(*parts)
