"""What the referee says about an event. For an ordinary accepted word, that is nothing."""

from cogs.common.text import lines, sentences, small, spelled
from cogs.shiritori.text.chain_rulings import second_try
from cogs.shiritori.text.letters import letters
from cogs.shiritori.text.reasons import as_subject
from cogs.shiritori.text.status import next_word, turn, wording_of
from core.phrases import tr
from core.rules.shiritori.judging import HINT_COST
from core.rules.shiritori.state import Game, Outcome, Ruling, Verdict
from core.shiritori.offers import HelpOffer
from core.shiritori.reports import Report


def in_words(ruling: Ruling, emoji: str, *, is_late: bool = False) -> str:
    """A word's verdict as a sentence that starts with its `emoji`, for when the bot cannot add that as a reaction.

    It covers an accepted word, a typo, and a word that came just after someone else's. With `is_late`, the next letter
    is left out, since the chain may have moved on.
    """
    if ruling.verdict is Verdict.SECOND_TRY:
        return second_try(ruling, is_late)
    prompt = "" if is_late else next_word(ruling.game)
    if ruling.verdict is Verdict.TOO_SLOW or ruling.word is None:
        return sentences(emoji, tr("Someone was quicker. No penalty."), prompt)
    word = as_subject(ruling.typed, spelled(ruling.word))
    return sentences(emoji, tr("{word} counts.", word=word), prompt)


def _next_game(game: Game) -> str:
    """Say how to open `game`, the empty one that follows a chain which has just ended."""
    if game.needed:
        return tr(
            "For a new chain, type a word that starts with {letters}.",
            letters=letters(game.needed, game),
        )
    return tr("Type any word to start a new chain.")


def _ending(report: Report, is_late: bool) -> str:
    """Announce that a game is over, and how to begin the chain that follows it, if there is one.

    That last part is left out if `is_late` says that the next chain may have begun by the time this is read.
    """
    if report.stored.game.outcome is Outcome.ABANDONED:
        return tr("Nobody has played for a while, so I have closed this game. /play starts another.")
    return lines(
        wording_of(report.stored.game.rules).result(report),
        _next_game(report.successor.game) if report.successor and not is_late else "",
    )


def _offer(offer: HelpOffer, report: Report) -> str:
    """The text above the Hint and Skip buttons: why help is offered, and what each button does.

    The reason is left out if the post already has a line about a wrong word.
    """
    game, why = report.stored.game, ""
    if not report.rulings[0].fault:
        why = tr("Few common words start with {letters}.", letters=letters(game.needed, game))
    elif not report.explains:
        why = sentences(tr("Need help?"), next_word(game))
    terms = sentences(
        tr("Hint: a clue just for you, for {cost} points.", cost=HINT_COST) if offer.hint else "",
        tr("Skip: I'll play a word for you.") if offer.skip else "",
    )
    return lines(why, small(terms))


def describe(report: Report, *, is_late: bool = False) -> str:
    """The text to post about a game's event: any lines on the words played, and then what comes next.

    That is the game's result, whose turn it is, or an offer of a hint. The text is empty if the reaction says it all,
    as for most words. With `is_late`, what to play next is left out, since the game may have moved on.
    """
    wording = wording_of(report.stored.game.rules)
    parts = [line for ruling in report.rulings for line in wording.ruling_lines(ruling, report, is_late)]
    if report.stored.game.outcome:
        parts.append(_ending(report, is_late))
    elif report.begins_a_turn and not is_late:
        parts.append(turn(report.stored))
    elif report.offer and not is_late:
        parts.append(_offer(report.offer, report))
    return lines(*parts)
