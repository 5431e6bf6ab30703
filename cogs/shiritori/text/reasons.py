"""Why a word did not count, what that cost, and who has won."""

from typing import assert_never

from cogs.common.text import bold, member, sentences
from cogs.delivery.permissions import Place
from cogs.shiritori.text.letters import letters, wanted_letters, word_length
from core.phrases import tr, trn
from core.rules.languages import ENGLISH, Language, played_as
from core.rules.players import COMPUTER
from core.rules.shiritori import party
from core.rules.shiritori.costs import WORDS_TO_END_IT
from core.rules.shiritori.state import Fault, Game, Outcome, Reason, Ruling
from core.rules.vocabulary import HIDDEN
from core.store.shiritori.chains import Played
from core.store.shiritori.games import StoredGame


def as_subject(typed: str, formatted: str) -> str:
    """How a sentence should name a word: as `formatted`, or as "That word" if it may not be shown.

    That is so when `typed`, the player's text, has been replaced with ••• for being obscene or blocked.
    """
    return tr("That word") if typed == HIDDEN else formatted


def _unknown(word: str, language: Language) -> str:
    """Say that the formatted `word` is not in the word list or dictionary of `language`."""
    if language is ENGLISH:
        return tr("{word} isn't in my dictionary.", word=word)
    if language.uses_kana:
        return tr("{word} isn't a noun in my Japanese dictionary.", word=word)
    # An old Vietnamese import has words of one syllable, so only the plain sentence is true of every such list.
    if language.syllables and not language.is_spaced:
        return tr(language.syllables.unknown, word=word)
    return tr("{word} isn't in my {language} dictionary.", word=word, language=language.name)


def why_not(fault: Fault, subject: str, game: Game) -> str:
    """The sentence that says why a word or a turn failed, such as "**zoo** does not start with **G**."

    `subject` is the word, or else the player who gave none, already formatted. `game` is the game as it was before that
    move.
    """
    language, shape = played_as(game.rules.language), game.rules.shape(game.length)
    match fault:
        case Fault.UNKNOWN:
            return _unknown(subject, language)
        case Fault.NAME:
            return tr(
                "{word} is a name or an abbreviation, and names do not count in this game.", word=subject
            )
        case Fault.REPEATED if game.rules.reuse_after:
            return trn(
                "{word} was just played.",
                "{word} was already played in the last {count} words.",
                game.rules.reuse_after,
                word=subject,
            )
        case Fault.REPEATED:
            return tr("{word} was already played in this game.", word=subject)
        case Fault.WRONG_START:
            return tr(
                "{word} does not start with {letters}.", word=subject, letters=letters(game.needed, game)
            )
        case Fault.LACKS_PROMPT:
            return tr("{word} does not contain {letters}.", word=subject, letters=wanted_letters(game))
        case Fault.IS_PROMPT:
            return tr(
                "{word} is just the letters {letters}: find a longer word.",
                word=subject,
                letters=wanted_letters(game),
            )
        case Fault.DEAD_END:
            return tr("No word can follow {word}, so it can't be the first word.", word=subject)
        case Fault.LOSING_FINAL:
            return tr(
                "{word} ends in {letter}, which isn't allowed.",
                word=subject,
                letter=bold(language.losing_final),
            )
        case Fault.TOO_SHORT:
            return tr(
                "{word} is too short: words need at least {length} now.",
                word=subject,
                length=word_length(shape.min_length, language),
            )
        case Fault.BANNED_LETTER:
            return tr(
                "{word} contains {letter}, which isn't allowed in this game.",
                word=subject,
                letter=letters((shape.banned,), game),
            )
        case Fault.MISSING_LETTER:
            return tr(
                "{word} has no {letter}, and every word in this game needs one.",
                word=subject,
                letter=letters((shape.required,), game),
            )
        case Fault.SAME_PLAYER:
            return tr("{word} would be your second word in a row.", word=subject)
        case Fault.BLOCKED:
            return tr("{word} is blocked in this server.", word=subject)
        case Fault.TIMED_OUT:
            return tr("⌛ {player} ran out of time.", player=subject)
        case Fault.STUMPED if game.needed:
            return tr("I can't think of a word for {letters}.", letters=letters(game.needed, game))
        case Fault.STUMPED:
            return tr("I can't think of a word.")
        case Fault.LEFT:
            return tr("{player} has left the game.", player=subject)
        case _:
            assert_never(fault)


def who_played(word: str | None, played: Played, stored: StoredGame) -> str:
    """Say who has already played the formatted `word` and when, with a link to their message if there is one.

    `word` is None if it may not be shown.
    """
    player, when = member(played.user_id), f"<t:{int(played.at)}:R>"
    if word:
        text = tr("{player} already played {word} {when}.", player=player, word=word, when=when)
    else:
        text = tr("{player} already played that word {when}.", player=player, when=when)
    address = Place.of(stored).link(played.message_id)
    return sentences(text, f"[{tr('See it')}]({address})" if played.message_id else "")


def cost_of(ruling: Ruling) -> str:
    """The sentence that says what a mistake cost: a shared life, the player's own life, or their place in the game.

    If the chain was spared because the player has too few words in it, or has ended one already that day, it says that
    instead. Otherwise it is "".
    """
    game = ruling.game
    if ruling.reason is Reason.TOO_FEW_WORDS:
        return tr(
            "The chain goes on: only someone with {count} words in it can end it.", count=WORDS_TO_END_IT
        )
    if ruling.reason is Reason.ONE_ENDING_A_DAY:
        return tr("The chain goes on: each player can only end one chain a day.")
    if game.lives < ruling.before.lives:
        return trn("{count} shared life left.", "{count} shared lives left.", game.lives)
    if not game.is_party or ruling.player is None:
        return ""
    if party.is_in(game, ruling.player):
        return tr("{player} loses a life.", player=member(ruling.player))
    return tr("{player} is out.", player=member(ruling.player))


def headline(game: Game) -> str:
    """Announce that a game is over, and who has won it if anyone has."""
    if game.winner is None:
        return tr("**Game over.**")
    wins = tr("I win!") if game.winner == COMPUTER else tr("{player} wins!", player=member(game.winner))
    if game.outcome is Outcome.EXHAUSTED and game.needed:
        return tr(
            "🏆 No words start with {letters} any more. {wins}",
            letters=letters(game.needed, game),
            wins=wins,
        )
    return tr("🏆 **Game over:** {wins}", wins=wins)
