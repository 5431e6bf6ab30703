"""What the bot says in a chain, where each word begins as the word before it ended."""

from collections.abc import Iterator

from cogs.common.text import (
    any_of,
    bold,
    lines,
    member,
    points,
    sentences,
    suggesting,
    words,
)
from cogs.shiritori.text import chain_rulings
from cogs.shiritori.text.letters import hearts, letters, next_letter
from cogs.shiritori.text.reasons import headline
from cogs.shiritori.text.wording import Wording
from core.phrases import Phrase, tr, trn
from core.rules.languages import ENGLISH, Language, played_as
from core.rules.shiritori.options import Rules
from core.rules.shiritori.state import Game, GameKind, Reason, Ruling, Seat, Verdict
from core.rules.vocabulary import HIDDEN
from core.shiritori.reports import Report
from core.store.shiritori.games import StoredGame


def _how_words_link(rules: Rules, language: Language) -> str:
    """State the rule for how a word must begin: by a letter, two letters, a sound or a syllable."""
    if language.uses_kana:
        return tr(
            "Type a noun that starts with the last sound of the word before: しりとり → りんご → ごりら. "
            "It must not end in ん."
        )
    if language.syllables:
        return tr(language.syllables.rule)
    if rules.link == 1:
        return tr("Type a word that starts with the last letter of the word before: apple → egg → goat.")
    return tr("Type a word that starts with the last two letters of the word before: apple → lemon → onion.")


def _odd_links(rules: Rules, language: Language) -> Iterator[str]:
    """Yield a sentence for each of a language's exceptions to "start with the last letter of the word before".

    Some final letters are skipped, and some call for a different letter. Most languages have none.
    """
    if language.skipped_finals:
        yield tr(
            "If a word ends in {letters}, use the letter before that.",
            letters=any_of(language.skipped_finals),
        )
    if language.hands_on:
        pairs = ", ".join(f"{last} → {first}" for last, first in language.hands_on.items())
        yield tr("Some last letters change for the next word: {pairs}.", pairs=pairs)


def _stakes_of_a_chain(rules: Rules, language: Language) -> str:
    """The sentence of the rules that says what a mistake costs in a chain that has no timed turns.

    That is the chain itself, a shared life, or nothing. Where it says "after five words", the number must match
    `state.ESTABLISHED_FROM`.
    """
    lives = rules.starting_lives
    if not lives:
        return tr("A mistake never ends the chain.")
    if rules.strict or not rules.traits.gets_established:
        if lives > 1:
            return tr("You share {lives} lives, and each mistake costs one.", lives=lives)
        return tr("One mistake ends the chain.")
    if rules.take_turns or any(rules.shape(0)) or language.losing_final:
        if lives > 1:
            return tr(
                "You share {lives} lives, and a mistake costs one. Once the chain has five words, a wrong first "
                "letter or an unknown word no longer does.",
                lives=lives,
            )
        return tr(
            "A mistake ends the chain. Once it has five words, a wrong first letter or an unknown word no "
            "longer does."
        )
    if lives > 1:
        return tr("You share {lives} lives. After five words, only repeating a word costs one.", lives=lives)
    return sentences(
        tr("After five words, only repeating a word ends the chain."),
        tr("Before that, a wrong word can too."),
    )


def _stakes(rules: Rules, language: Language) -> str:
    """The rules' sentences on what a mistake costs.

    In a party, which is played in turns, it costs the player a life. Otherwise it costs the chain, a shared life or
    nothing.
    """
    if rules.traits.is_party:
        return trn(
            "Take turns. You have {count} life each, and {seconds} seconds a turn at first. You lose it if you "
            "make a mistake or run out of time. The last player left wins.",
            "Take turns. You have {count} lives each, and {seconds} seconds a turn at first. You lose a life "
            "if you make a mistake or run out of time. The last player left wins.",
            rules.party_lives,
            seconds=rules.turn_seconds,
        )
    return _stakes_of_a_chain(rules, language)


class ChainWording(Wording):
    """The bot's sentences for the games in which each word starts as the last one ended: all but the word bomb."""

    other_name = Phrase("(also called Shiritori)")
    stopped = Phrase("The word chain is stopped.")
    restored = Phrase("The chain is back.")
    has_recap = True
    spells_out_reactions = True
    offers_bot_a_seat = False

    def title(self, rules: Rules, name: str) -> str:
        """Name a chain for a heading, as in "Endless word chain in French (strict)"."""
        if (language := played_as(rules.language)) is not ENGLISH:
            name = tr("{game} in {language}", game=name, language=language.name)
        return tr("{game} (strict)", game=name) if rules.strict else name

    def basic_rules(self, rules: Rules, language: Language) -> Iterator[str]:
        """Yield how a word must begin, which words count, what a mistake costs, and the language's exceptions."""
        yield _how_words_link(rules, language)
        yield tr("Use real words.") if rules.reuse_after else tr("Use real words, and each word only once.")
        yield _stakes(rules, language)
        yield from _odd_links(rules, language)

    def standing(self, game: Game) -> str:
        """Give the chain's length, its last word unless that is masked, and the next letter."""
        if not game.length:
            chain = tr("No word has been played yet.")
        elif game.last_word == HIDDEN:
            chain = trn("The chain has {count} word.", "The chain has {count} words.", game.length)
        else:
            chain = trn(
                "The chain has {count} word: {word}.",
                "The chain has {count} words, and the last is {word}.",
                game.length,
                word=bold(game.last_word),
            )
        return sentences(chain, next_letter(game))

    def next_word(self, game: Game) -> str:
        """Say how the next word must begin, as in "Start the next word with **G**."."""
        return next_letter(game)

    def record(self, stored: StoredGame) -> str:
        """Give the channel's record length, which may be this chain's own; nothing if there is none yet."""
        record = stored.game.length if stored.has_record else stored.record
        return tr("Channel record: {record}", record=words(record)) if record else ""

    def caught_up(self, accepted: int) -> str:
        """Say that `accepted` words joined the chain while the bot was away."""
        return trn(
            "While I was away, {count} word joined the chain.",
            "While I was away, {count} words joined the chain.",
            accepted,
        )

    def turn(self, stored: StoredGame, seat: Seat, when: str) -> str:
        """The line that calls the player in `seat` to their turn: their name, their lives, the letter and the deadline.

        `when` is that deadline, as a Discord timestamp.
        """
        game = stored.game
        wanted = (
            tr("Your turn: type a word that starts with {letters}.", letters=letters(game.needed, game))
            if game.needed
            else tr("Your turn: type any word.")
        )
        return sentences(member(seat.player), hearts(seat), wanted, tr("Time is up {when}.", when=when))

    def ruling_lines(self, ruling: Ruling, report: Report, is_late: bool) -> Iterator[str]:
        """Yield the lines about one judged word or timeout in a chain. Most accepted words get none.

        A typo or a broken rule gets a line only if `report.explains` is set. With `is_late`, the next letter is left
        out, since the chain may have moved on.
        """
        if ruling.verdict is Verdict.ACCEPTED and ruling.word:
            yield from chain_rulings.accepted_lines(ruling, ruling.word, report, is_late)
        elif ruling.reason is Reason.TYPO and report.explains:
            yield chain_rulings.second_try(ruling, is_late)
        elif ruling.fault and report.explains:
            yield chain_rulings.fault_line(ruling, ruling.fault, report, is_late)

    def result(self, report: Report) -> str:
        """Announce a chain's end and its figures, after any spellings to suggest for the word that ended it."""
        stored = report.stored
        return lines(
            suggesting(report.suggestions), sentences(headline(stored.game), self.final_figures(stored))
        )

    def final_figures(self, stored: StoredGame) -> str:
        """Give a finished chain's length and points, and the channel's record if it has one."""
        if not (length := stored.game.length):
            return tr("No word was played.")
        chain = tr(
            "The chain had {words}, worth {points}.", words=words(length), points=points(stored.points)
        )
        sets_first_record = stored.kind is GameKind.CHANNEL and stored.has_record
        # A first game in a thread of its own, or a chain that has changed its mode, has no record to speak of.
        if not stored.record and not sets_first_record:
            return chain
        if stored.has_record and length < chain_rulings.RECORD_FROM:
            return chain
        if stored.has_record:
            return sentences(chain, tr("That's a new record for this channel!"))
        return sentences(chain, tr("Channel record: {record}.", record=words(stored.record)))
