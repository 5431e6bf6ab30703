"""What the bot says in a word bomb. Until the end, nothing is bold but the letters to answer."""

from collections.abc import Iterator

from cogs.common.text import (
    bold,
    code,
    lines,
    member,
    sentences,
    small,
    words,
)
from cogs.shiritori.text.letters import hearts, wanted_letters
from cogs.shiritori.text.reasons import as_subject, cost_of, headline, why_not
from cogs.shiritori.text.wording import Wording
from core.phrases import Phrase, tr, trn
from core.rules.languages import ENGLISH, Language, language_for, played_as
from core.rules.players import COMPUTER
from core.rules.shiritori.bomb import has_spare_life
from core.rules.shiritori.options import Rules
from core.rules.shiritori.state import Fault, Game, Outcome, Ruling, Seat, Verdict
from core.shiritori.reports import Report
from core.store.shiritori.games import StoredGame


def _old_letters(ruling: Ruling) -> str:
    """The letters that a word bomb asked for on the turn just judged, formatted as code.

    They are not bold, so that only the next turn's letters stand out.
    """
    game = ruling.before
    return code(language_for(game.rules.language).upper(game.prompt.letters if game.prompt else ""))


def _wrong_word(ruling: Ruling, fault: Fault, is_late: bool) -> str:
    """Say why a word did not count in a word bomb, and repeat the letters that it must contain.

    `is_late` means that those may have changed by the time this is read. They are then left out, and the result is ""
    if the fault was about them.
    """
    word = as_subject(ruling.typed, code(ruling.typed))
    if fault in (Fault.LACKS_PROMPT, Fault.IS_PROMPT):
        return "" if is_late else "❌ " + why_not(fault, word, ruling.game)
    again = tr("Try another word with {letters}.", letters=wanted_letters(ruling.game))
    # The twists' own letters would otherwise come first in bold.
    reason = why_not(fault, word, ruling.game).replace("**", "")
    return sentences("❌", reason, "" if is_late else again)


def _accepted(ruling: Ruling) -> Iterator[str]:
    """Yield any lines about a word that a word bomb has accepted. Usually there are none.

    One gives the word if the computer played it. Another says that its player has used the whole alphabet, and so won
    back a life.
    """
    index = ruling.before.turn
    assert ruling.word is not None and index is not None
    if ruling.player == COMPUTER:
        yield tr("For {letters}, I play {word}.", letters=_old_letters(ruling), word=code(ruling.word.shown))
    if ruling.game.seats[index].lives > ruling.before.seats[index].lives:
        yield tr(
            "💖 {player} has used the whole alphabet, and gets a life back!", player=member(ruling.player)
        )


def _spare_life_used(ruling: Ruling) -> str:
    """Say that a missed turn took its player's spare life, or return "" if it did not."""
    index, rules = ruling.before.turn, ruling.game.rules
    assert index is not None
    had, has = (has_spare_life(game.seats[index], rules) for game in (ruling.before, ruling.game))
    return tr("The spare life saves {player}.", player=member(ruling.player)) if had and not has else ""


def _blast(ruling: Ruling) -> Iterator[str]:
    """Yield the lines for a word bomb's turn that got no word: "Boom!", the life lost, and any example of an answer."""
    yield sentences("💥", tr("Boom!"), _spare_life_used(ruling) or cost_of(ruling))
    if example := ruling.example:
        yield tr(
            "One answer for {letters} was {word}.", letters=_old_letters(ruling), word=code(example.shown)
        )


def _personal_best(stored: StoredGame) -> str:
    """Say whether a word bomb played alone has set its player's personal best, or else what that best is."""
    if not stored.has_record:
        return tr("Your best is {words}.", words=words(stored.record))
    if stored.record:
        return tr("🏆 A new personal best! Your old best was {words}.", words=words(stored.record))
    return tr("🏆 That is your first personal best.")


def _alphabet(seat: Seat, game: Game) -> str:
    """Show the letters that a player has yet to use to win back a life. Empty if players have only one life."""
    if game.rules.party_lives == 1:  # whoever has lost a life is out
        return ""
    if has_spare_life(seat, game.rules):
        return tr("💖 You've used the whole alphabet, so you have a spare life.")
    left = played_as(game.rules.language).upper(" ".join(seat.letters_to_use))
    return tr("Extra life when your words have used: {letters}", letters=left)


class BombWording(Wording):
    """The bot's sentences for a word bomb, the game in which each turn asks for a word containing some letters."""

    stopped = Phrase("The word bomb is stopped.")
    restored = Phrase("The game is back.")
    has_recap = False
    # The next prompt shows that a word counted, and another message would hide it.
    spells_out_reactions = False
    offers_bot_a_seat = True

    def title(self, rules: Rules, name: str) -> str:
        """Name a word bomb for a heading, as in "Word bomb in French"."""
        language = played_as(rules.language)
        return name if language is ENGLISH else tr("Word bomb in {language}", language=language.name)

    def basic_rules(self, rules: Rules, language: Language) -> Iterator[str]:
        """Yield a word bomb's rules as sentences: what to type, how many lives there are, and how long a turn lasts.

        If players have several lives, one more says how to win a life back.
        """
        yield tr(
            "I show a few letters, like ING. On your turn, type a word that contains them, like finger. Use "
            "each word only once."
        )
        yield trn(
            "You have {count} life, and {seconds} seconds a turn at first. You only lose it if time runs out, "
            "so after a wrong word, try again.",
            "You have {count} lives, and {seconds} seconds a turn at first. You only lose a life if time runs "
            "out, so after a wrong word, try again.",
            rules.party_lives,
            seconds=rules.turn_seconds,
        )
        if rules.party_lives > 1:
            yield tr("For an extra life, use every letter of the alphabet except the rarest.")

    def standing(self, game: Game) -> str:
        """Say how many words have been played; nothing before the first."""
        return tr("Words so far: {count}.", count=game.length) if game.length else ""

    def turn(self, stored: StoredGame, seat: Seat, when: str) -> str:
        """The text that calls a word bomb's player to their turn: the letters to use, their lives, and the deadline.

        It also lists the letters that they have yet to use to win back a life. A player is told what to do until they
        have answered once, and one who plays alone sees their score. `when` is the deadline, as a Discord timestamp.
        """
        game = stored.game
        best = tr("Words: {count}, best: {best}", count=game.length, best=stored.record)
        score = best if stored.record else self.standing(game)
        return lines(
            f"# 💣 {wanted_letters(game)}",
            sentences(member(seat.player), hearts(seat)),
            f"💥 {when}",
            ""
            if seat.has_answered
            else tr("Type a word that contains {letters}.", letters=wanted_letters(game)),
            small(_alphabet(seat, game)),
            small(score if game.kind.is_played_alone else ""),
        )

    def ruling_lines(self, ruling: Ruling, report: Report, is_late: bool) -> Iterator[str]:
        """Yield the lines about one event of a word bomb: a word accepted or refused, a player leaving, or a timeout.

        With `is_late`, the letters to use next are left out, since the game may have moved on.
        """
        if ruling.verdict is Verdict.ACCEPTED:
            yield from _accepted(ruling)
        elif ruling.verdict is Verdict.REFUSED and ruling.fault:
            yield _wrong_word(ruling, ruling.fault, is_late) if report.explains else ""
        elif ruling.fault is Fault.LEFT:
            yield why_not(ruling.fault, member(ruling.player), ruling.game)
        else:
            yield from _blast(ruling)

    def result(self, report: Report) -> str:
        """Announce a word bomb's end and its figures, saying first if the bot ran out of letters to ask for."""
        game = report.stored.game
        no_prompt = tr("I have run out of letters to ask for.") if game.outcome is Outcome.EXHAUSTED else ""
        return lines(sentences(no_prompt, headline(game)), self.final_figures(report.stored))

    def final_figures(self, stored: StoredGame) -> str:
        """Give a finished word bomb's count of words and its longest word, and a lone player's personal best."""
        game = stored.game
        if not game.length:
            return tr("No word was played.")
        count = trn("{count} word was played.", "{count} words were played.", game.length)
        seat = max(game.seats, key=lambda seat: len(seat.longest_word), default=Seat(None, 0))
        longest = tr(
            "Longest word: {word}, by {player}.", word=bold(seat.longest_word), player=member(seat.player)
        )
        best = _personal_best(stored) if game.kind.is_played_alone else ""
        return lines(sentences(count, best), seat.longest_word and longest)
