"""Where a game stands, in words."""

from collections import Counter

from cogs.common.text import any_of, bold, lines, member, plain, points, sentences, small, words
from core.errors import StorageError, WordplayError
from core.phrases import spoken, tr, trn
from core.rules.languages import Language, played_as
from core.rules.shiritori.state import Game, GameKind, Seat, Verdict
from core.rules.vocabulary import HIDDEN
from core.store.shiritori.games import StoredGame


def letters(starts: tuple[str, ...], game: Game) -> str:
    """**G**, or **しゃ** or **や**."""
    language = played_as(game.rules.language)
    return any_of(bold(language.link_as_written(start, game.last_word)) for start in starts)


def word_length(count: int, language: Language) -> str:
    """5 letters; or in Korean and Chinese, where each character is one, 2 syllables."""
    if language.syllables and not language.has_alphabet:
        return trn("{count} syllable", "{count} syllables", count)
    return trn("{count} letter", "{count} letters", count)


def wanted_letters(game: Game) -> str:
    """A word bomb's prompt: **ING**."""
    assert game.prompt is not None
    return bold(played_as(game.rules.language).upper(game.prompt.letters))


def next_word(game: Game) -> str:
    """What the next word must be. A word bomb says that in its prompt alone."""
    if game.is_bomb:
        return ""
    if game.needed:
        return tr("Next: {letters}.", letters=letters(game.needed, game))
    return tr("Any word may follow.") if game.length else tr("Any word opens.")


def standing(stored: StoredGame) -> str:
    """The chain in one line."""
    game = stored.game
    if game.is_bomb:
        return tr("Words so far: {count}.", count=game.length) if game.length else ""
    if not game.length:
        return sentences(tr("No word has been played yet."), next_word(game))
    if game.last_word == HIDDEN:
        return sentences(
            trn("The chain has {count} word.", "The chain has {count} words.", game.length), next_word(game)
        )
    chain = trn(
        "The chain has {count} word and ends on {word}.",
        "The chain has {count} words and ends on {word}.",
        game.length,
        word=bold(game.last_word),
    )
    return sentences(chain, next_word(game))


def _personal_best(stored: StoredGame) -> str:
    if not stored.has_record:
        return tr("Your best is {words}.", words=words(stored.record))
    if stored.record:
        return tr("🏆 A new personal best! It was {words}.", words=words(stored.record))
    return tr("🏆 That is your first personal best.")


def _bomb_figures(stored: StoredGame) -> str:
    game = stored.game
    count = trn("{count} word was played.", "{count} words were played.", game.length)
    seat = max(game.seats, key=lambda seat: len(seat.longest_word), default=Seat(None, 0))
    longest = tr(
        "Longest word: {word}, by {player}.", word=bold(seat.longest_word), player=member(seat.player)
    )
    return lines(
        sentences(count, _personal_best(stored) if game.kind.is_played_alone else ""),
        seat.longest_word and longest,
    )


def final_figures(stored: StoredGame) -> str:
    """A finished chain's length, and the channel's record; or a word bomb's length and longest word."""
    if not (length := stored.game.length):
        return tr("No word was played.")
    if stored.game.is_bomb:
        return _bomb_figures(stored)
    chain = tr("The chain had {words}, worth {points}.", words=words(length), points=points(stored.points))
    # A first game in a thread of its own, or a chain that has changed its mode, has no record to speak of.
    if not stored.record and not (stored.kind is GameKind.CHANNEL and stored.has_record):
        return chain
    if stored.has_record:
        return sentences(chain, tr("Channel record: {record}, a new one.", record=length))
    return sentences(chain, tr("Channel record: {record}.", record=stored.record))


def hearts(seat: Seat) -> str:
    """A party player's lives."""
    return "❤️" * seat.lives or tr("out")


def _alphabet(seat: Seat, game: Game) -> str:
    if game.rules.party_lives == 1:  # whoever has lost a life is out
        return ""
    if not seat.letters_to_use:
        return tr("Alphabet done: you have a life in hand.")
    left = played_as(game.rules.language).upper(" ".join(seat.letters_to_use))
    return tr("Bonus life: {letters}", letters=left)


def _bomb_prompt(stored: StoredGame, seat: Seat, when: str) -> str:
    """A player is told what to do until they have done it once."""
    game = stored.game
    best = tr("Words: {count}, best: {best}", count=game.length, best=stored.record)
    return lines(
        f"# 💣 {wanted_letters(game)}",
        sentences(member(seat.player), hearts(seat)),
        f"💥 {when}",
        "" if seat.has_answered else tr("Type a word that contains {letters}.", letters=wanted_letters(game)),
        small(_alphabet(seat, game)),
        small((best if stored.record else standing(stored)) if game.kind.is_played_alone else ""),
    )


def turn(stored: StoredGame) -> str:
    """A party's prompt; nothing in other games."""
    game = stored.game
    if game.turn is None or stored.deadline is None:
        return ""
    seat, when = game.seats[game.turn], f"<t:{int(stored.deadline)}:R>"
    if game.is_bomb:
        return _bomb_prompt(stored, seat, when)
    wanted = (
        tr("Your turn: start with {letters}.", letters=letters(game.needed, game))
        if game.needed
        else tr("Your turn: any word.")
    )
    return sentences(
        member(seat.player),
        hearts(seat),
        wanted,
        tr("Time is up {when}.", when=when),
    )


def summary(stored: StoredGame, found: Counter[Verdict], cap: int | None, failed: bool) -> str:
    """What a catch-up found, and the `cap` on messages if it met that; nothing if nothing was missed."""
    if not (found or cap or failed):
        return ""
    accepted, parts = found[Verdict.ACCEPTED], [tr("I'm back.")]
    if found and not stored.game.is_bomb:
        parts.append(
            trn(
                "While I was away, {count} word joined the chain.",
                "While I was away, {count} words joined the chain.",
                accepted,
            )
        )
    if others := found.total() - accepted:
        parts.append(
            trn("{count} word did not count, at no cost.", "{count} words did not count, at no cost.", others)
        )
    if cap:
        parts.append(
            tr("I read the last {limit} messages that I missed, and skipped the older ones.", limit=cap)
        )
    if failed:
        parts.append(tr("Discord would not show me what I missed, so any word without a ✅ did not count."))
    return lines(sentences(*parts), standing(stored))


def tampered(stored: StoredGame) -> str:
    """The notice for a latest word that was deleted or edited."""
    if stored.game.last_word == HIDDEN:
        return sentences(tr("The last word was edited or deleted, but it stands."), next_word(stored.game))
    word = bold(stored.game.last_word)
    return sentences(
        tr("The last word was edited or deleted, but it stands: {word}.", word=word), next_word(stored.game)
    )


def relinked(stored: StoredGame) -> str:
    """The notice for a letter that a moderator has emptied."""
    return sentences(tr("No word is left for that letter, so I fall back."), next_word(stored.game))


def flooded(stored: StoredGame) -> str:
    """The notice for reactions that were shed."""
    return sentences(tr("I judged every word, but they came too fast to mark them all."), standing(stored))


def stalled(error: WordplayError) -> str:
    """The notice for words that have to wait."""
    cause = (
        tr("I can't save moves just now.") if isinstance(error, StorageError) else plain(spoken(error.phrase))
    )
    return sentences(
        "⚠️", cause, tr("I'll judge your words, in order, as soon as I can, and no mistake will cost you.")
    )
