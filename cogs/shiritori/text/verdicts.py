"""What the referee says about an event. For an ordinary accepted word, that is nothing."""

from collections.abc import Iterator

from cogs.common.text import bold, counted, lines, listed, member, plain
from cogs.shiritori.text.status import letters, next_word, turn
from core.rules.languages import ENGLISH, language_for
from core.rules.shiritori import party
from core.rules.shiritori.options import Mode
from core.rules.shiritori.state import COMPUTER, Fault, Game, Outcome, Ruling, Verdict
from core.rules.words import Word
from core.shiritori.referee import Report
from core.store.games import StoredGame

MILESTONES = (50, 100, 250, 500)  # and then every thousand
RECORD_FROM = 5  # words; beating a shorter record is no news


def spelled(word: Word) -> str:
    """A word, with its reading if it is Japanese."""
    return bold(word.shown) + (f" ({plain(word.reading)})" if word.reading else "")


def why_not(fault: Fault, word: str, game: Game) -> str:
    """The rule that a word breaks. `word` is already formatted."""
    language, shape = language_for(game.rules.language), game.rules.shape(game.length)
    source = "the word list" if language is ENGLISH else f"the {language.name} dictionary"
    match fault:
        case Fault.UNKNOWN:
            return f"{word} is not {'a noun ' * language.uses_kana}in {source}."
        case Fault.NAME:
            return f"{word} is a name or an abbreviation, and names do not count in this game."
        case Fault.REPEATED if game.rules.reuse_after:
            return f"{word} has been used in the last {counted(game.rules.reuse_after, 'move')}."
        case Fault.REPEATED:
            return f"{word} has already been used in this game."
        case Fault.WRONG_START:
            return f"{word} does not start with {letters(game.needed, game)}."
        case Fault.LOSING_FINAL:
            return f"{word} ends in {bold(language.losing_final)}."
        case Fault.TOO_SHORT:
            return f"{word} is too short: a word needs {shape.min_length} letters now."
        case Fault.BANNED_LETTER:
            return f"{word} has the banned letter {letters((shape.banned,), game)}."
        case Fault.MISSING_LETTER:
            return f"{word} lacks the required letter {letters((shape.required,), game)}."
        case Fault.SAME_PLAYER:
            return f"{word} would be your second word in a row."
        case _:
            return f"{word} is blocked in this server."


def suggesting(words: list[Word]) -> str:
    """Near spellings, as a question."""
    return f"Did you mean {listed((bold(word.shown) for word in words), 'or')}?" if words else ""


def in_words(ruling: Ruling, emoji: str) -> str:
    """A verdict for which we cannot react."""
    if ruling.verdict is Verdict.TOO_SLOW or ruling.word is None:
        return f"{emoji} Someone was quicker, which costs you nothing. {next_word(ruling.game)}"
    return f"{emoji} {spelled(ruling.word)} counts. {next_word(ruling.game)}"


def _fault(ruling: Ruling, fault: Fault) -> str:
    game, who = ruling.game, member(ruling.player)
    events = {
        Fault.TIMED_OUT: f"⌛ {who} ran out of time.",
        Fault.STUMPED: f"I can't think of a word for {letters(game.needed or ('that',), game)}.",
        Fault.LEFT: f"{who} has left the game.",
    }
    word = spelled(ruling.word) if ruling.word else bold(ruling.typed)
    said = events.get(fault) or f"❌ {why_not(fault, word, ruling.before)}"
    if game.outcome or fault is Fault.LEFT:
        return said
    if ruling.verdict is Verdict.REFUSED:
        return f"{said} No harm done. {next_word(game)}"
    if game.lives < ruling.before.lives:
        said += f" {counted(game.lives, 'shared life', 'shared lives')} left."
    elif game.seats and ruling.player is not None:
        said += f" {who} {'loses a life' if party.is_in(game, ruling.player) else 'is out'}."
    return said if game.seats or fault is Fault.WRONG_START else f"{said} {next_word(game)}"


def _how_to_play(ruling: Ruling) -> str:
    assert ruling.fault is not None
    reason = why_not(ruling.fault, spelled(ruling.word) if ruling.word else bold(ruling.typed), ruling.before)
    return f"❌ {reason} No harm done: to join in, type one unused word. {next_word(ruling.game)}"


def _accepted(ruling: Ruling, word: Word, report: Report) -> Iterator[str]:
    game, record = ruling.game, report.stored.record
    is_computers = ruling.player == COMPUTER
    if is_computers or word.meaning:
        meaning = report.meaning if is_computers else word.meaning
        is_last_line = ruling is report.rulings[-1] and not (game.outcome or game.seats or ruling.dead_end)
        yield lines(
            f"{'I play ' * is_computers}{spelled(word)}. {next_word(game) * is_last_line}".strip(),
            meaning and f"-# {plain(meaning)}",
        )
    if ruling.dead_end:
        yield f"No word is left for {letters(ruling.dead_end, game)}, so I fall back. {next_word(game)}"
    if (shortest := game.rules.shape(game.length).min_length) > game.rules.shape(game.length - 1).min_length:
        yield f"From here, a word needs {shortest} letters."
    if game.length in MILESTONES or game.length % 1000 == 0:
        yield f"🎉 {game.length:,} words!"
    if game.length == record + 1 > RECORD_FROM:
        yield f"🏆 A new channel record: past {record:,} words!"


def final_figures(stored: StoredGame) -> str:
    """A finished chain's length, and the channel's record."""
    if not (length := stored.game.length):
        return "No word was played."
    chain = f"The chain had {counted(length, 'word')}, worth {counted(stored.points, 'point')}."
    return (
        f"{chain} Channel record: {max(stored.record, length):,}{', a new one' * (length > stored.record)}."
    )


def _ending(report: Report) -> str:
    game = report.stored.game
    wins = "I win" if game.winner == COMPUTER else f"{member(game.winner)} wins"
    if game.outcome is Outcome.ABANDONED:
        return "Nobody has played for a while, so I have closed this game."
    if game.outcome is Outcome.EXHAUSTED:
        headline = f"🏆 No word is left that starts with {letters(game.needed, game)}: {wins}!"
    else:
        headline = "**Game over.**" if game.winner is None else f"🏆 **Game over:** {wins}!"
    following = report.successor and report.successor.game
    opener = (
        f", if it starts with {letters(following.needed, game)}" if following and following.needed else ""
    )
    return lines(
        suggesting(list(report.suggestions)),
        f"{headline} {final_figures(report.stored)}",
        following and f"The next valid word opens a new game{opener}.",
    )


def starts_a_turn(report: Report) -> bool:
    """True if a party player now has a fresh clock."""
    if report.stored.game.rules.mode is not Mode.PARTY or not report.rulings:
        return report.stored.game.turn is not None
    first = report.rulings[0]
    if first.fault is Fault.LEFT:
        return first.before.turn != first.game.turn
    return first.verdict in (Verdict.ACCEPTED, Verdict.MISTAKE)


def on(report: Report) -> str:
    """The notice for an event, which is empty if its reaction says it all."""
    parts: list[str] = []
    for ruling in report.rulings:
        if ruling.verdict is Verdict.ACCEPTED and ruling.word:
            parts += _accepted(ruling, ruling.word, report)
        elif ruling.by_stranger:
            parts.append(_how_to_play(ruling) if report.coaches else "")
        elif ruling.fault and ruling.verdict is not Verdict.TOO_SLOW:
            parts.append(_fault(ruling, ruling.fault))
    if report.stored.game.outcome:
        parts.append(_ending(report))
    elif starts_a_turn(report):
        parts.append(turn(report.stored))
    return lines(*parts)
