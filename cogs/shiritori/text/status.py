"""Where a game stands, in words."""

from collections import Counter

from cogs.common.text import bold, lines, plain, sentences
from cogs.shiritori.text.bomb import BombWording
from cogs.shiritori.text.chain import ChainWording
from cogs.shiritori.text.letters import other_letter
from cogs.shiritori.text.wording import Wording
from core.errors import StorageError, WordplayError
from core.phrases import spoken, tr, trn
from core.rules.shiritori.modes import LinkKind
from core.rules.shiritori.options import Rules
from core.rules.shiritori.state import Game, Verdict
from core.rules.vocabulary import HIDDEN
from core.store.shiritori.games import StoredGame

_WORDINGS = {LinkKind.CHAIN: ChainWording(), LinkKind.BOMB: BombWording()}


def wording_of(rules: Rules) -> Wording:
    """Return the object that words the bot's messages for a game with these rules: a chain's, or a word bomb's."""
    return _WORDINGS[rules.traits.link_kind]


def next_word(game: Game) -> str:
    """Say how a chain's next word must begin. It is "" for a word bomb, whose letters come with each turn's call."""
    return wording_of(game.rules).next_word(game)


def standing(stored: StoredGame) -> str:
    """Say in one line how far a game has come: a chain's length, last word and next letter, or a bomb's count."""
    return wording_of(stored.game.rules).standing(stored.game)


def final_figures(stored: StoredGame) -> str:
    """Sum up a finished game: a chain's length, points and record, or a word bomb's length and longest word."""
    return wording_of(stored.game.rules).final_figures(stored)


def turn(stored: StoredGame) -> str:
    """Ask the party player on turn for a word, with their deadline. Empty in a lobby, and in games without turns."""
    game = stored.game
    if game.turn is None or stored.deadline is None:
        return ""
    return wording_of(game.rules).turn(stored, game.seats[game.turn], f"<t:{int(stored.deadline)}:R>")


def summary(stored: StoredGame, found: Counter[Verdict], cap: int | None, failed: bool) -> str:
    """Say that the bot is back, what it judged in catching up, and where the game stands. Empty if it missed nothing.

    `found` counts the verdicts. `cap` is the limit on messages read, if that was reached, and `failed` says that
    Discord would not give the channel's history.
    """
    if not (found or cap or failed):
        return ""
    accepted, parts = found[Verdict.ACCEPTED], [tr("I'm back.")]
    if found:
        parts.append(wording_of(stored.game.rules).caught_up(accepted))
    if others := found.total() - accepted:
        parts.append(
            trn(
                "{count} word didn't count, with no penalty.",
                "{count} words didn't count, with no penalty.",
                others,
            )
        )
    if cap:
        parts.append(
            tr("I read the last {limit} messages that I missed, and skipped the older ones.", limit=cap)
        )
    if failed:
        parts.append(tr("Discord would not show me what I missed, so any word without a ✅ did not count."))
    return lines(sentences(*parts), standing(stored))


def tampered(stored: StoredGame) -> str:
    """Say that the latest word's message was edited or deleted but that the word stands, and give the next letter."""
    if stored.game.last_word == HIDDEN:
        return sentences(
            tr("The last word was edited or deleted, but it still counts."), next_word(stored.game)
        )
    word = bold(stored.game.last_word)
    return sentences(
        tr("The last word was edited or deleted, but it still counts: {word}.", word=word),
        next_word(stored.game),
    )


def relinked(stored: StoredGame) -> str:
    """Say that a chain has a new letter, because a change to the server's words left none for the old one."""
    return sentences(
        tr("This server's words have changed, and none is left for the last letter."),
        other_letter(stored.game),
    )


def flooded(stored: StoredGame) -> str:
    """Say that words came too fast for each to get its reaction, and where the game stands."""
    return sentences(
        tr("I checked every word, but they came too fast for me to react to each one."), standing(stored)
    )


def stalled(error: WordplayError) -> str:
    """Say that `error` is keeping words from being judged, and that they will be judged later at no cost."""
    cause = (
        tr("I can't save moves just now.") if isinstance(error, StorageError) else plain(spoken(error.phrase))
    )
    return sentences(
        "⚠️", cause, tr("I'll check your words in order as soon as I can, with no penalty for mistakes.")
    )
