"""Where a game stands, in words."""

from collections import Counter

from cogs.common.text import bold, counted, lines, listed, member, plain
from cogs.shiritori.live import history
from core.errors import StorageError, WordplayError
from core.rules.languages import language_for
from core.rules.shiritori.state import Game, Seat, Verdict
from core.store.games import StoredGame


def letters(starts: tuple[str, ...], game: Game) -> str:
    """**G**, or **しゃ** or **や**."""
    upper = language_for(game.rules.language).upper
    return listed((bold(upper(start)) for start in starts), "or")


def next_word(game: Game) -> str:
    """What the next word must be."""
    if game.needed:
        return f"Next: {letters(game.needed, game)}."
    return "Any word may follow." if game.length else "Any word opens."


def standing(stored: StoredGame) -> str:
    """The chain in one line."""
    game = stored.game
    if not game.length:
        return f"No word has been played yet. {next_word(game)}"
    return (
        f"The chain has {counted(game.length, 'word')} and ends on {bold(game.last_word)}. {next_word(game)}"
    )


def hearts(seat: Seat) -> str:
    """A party player's lives."""
    return "❤️" * seat.lives or "out"


def turn(stored: StoredGame) -> str:
    """A party's prompt; nothing in other games."""
    game = stored.game
    if game.turn is None or stored.deadline is None:
        return ""
    wanted = f"start with {letters(game.needed, game)}" if game.needed else "any word"
    seat = game.seats[game.turn]
    return (
        f"{member(seat.player)} {hearts(seat)} Your turn: {wanted}. Time is up <t:{int(stored.deadline)}:R>."
    )


def summary(stored: StoredGame, verdicts: Counter[Verdict], backlog: history.Backlog) -> str:
    """What a catch-up found; nothing if nothing was missed."""
    if not (verdicts or backlog.capped or backlog.failed):
        return ""
    accepted = verdicts[Verdict.ACCEPTED]
    parts = ["I'm back."]
    if verdicts:
        parts.append(f"While I was away, {counted(accepted, 'word')} joined the chain.")
    if others := verdicts.total() - accepted:
        parts.append(f"{counted(others, 'word')} did not count, at no cost.")
    if backlog.capped:
        parts.append(f"I read the last {history.CAP:,} messages that I missed, and skipped the older ones.")
    if backlog.failed:
        parts.append("Discord would not show me what I missed, so any word without a ✅ did not count.")
    return lines(" ".join(parts), standing(stored))


def tampered(stored: StoredGame) -> str:
    """The notice for a latest word that was deleted or edited."""
    game = stored.game
    return f"The last word was edited or deleted, but it stands: {bold(game.last_word)}. {next_word(game)}"


def flooded(stored: StoredGame) -> str:
    """The notice for reactions that were shed."""
    return f"I judged every word, but they came too fast to mark them all. {standing(stored)}"


def stalled(error: WordplayError) -> str:
    """The notice for words that have to wait."""
    cause = "I can't save moves just now." if isinstance(error, StorageError) else plain(str(error))
    return f"⚠️ {cause} I'll judge your words, in order, as soon as I can, and no mistake will cost you."
