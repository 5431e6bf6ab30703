"""Judging Shiritori: a game and an attempt go in, and a ruling comes out."""

from core.rules.players import COMPUTER
from core.rules.shiritori import costs, party
from core.rules.shiritori.bomb import BombLink
from core.rules.shiritori.chain_link import ChainLink
from core.rules.shiritori.chat import as_a_learner_means
from core.rules.shiritori.costs import Case
from core.rules.shiritori.link import Link
from core.rules.shiritori.modes import LinkKind
from core.rules.shiritori.options import Rules
from core.rules.shiritori.state import Attempt, Context, Fault, Game, Outcome, Ruling, Verdict
from core.rules.shiritori.validity import fault_of
from core.rules.vocabulary import Word

MEANINGS_SHOWN = 3
HINT_COST = 5

_LINKS = {LinkKind.CHAIN: ChainLink(), LinkKind.BOMB: BombLink()}


def link_of(rules: Rules) -> Link:
    """Return the `Link` that these rules' mode is played by: a chain's or a word bomb's."""
    return _LINKS[rules.traits.link_kind]


def penalise(game: Game) -> Game:
    """The game after a mistake: a shared life goes first, then the player's own, or the game itself."""
    if game.is_party:
        return party.pass_turn(game._replace(lives=game.lives - 1) if game.lives else party.lose_life(game))
    lives = game.lives or game.rules.starting_lives
    if lives == 1:
        winner = COMPUTER if game.rules.traits.computer_answers else None
        return game._replace(lives=0, outcome=Outcome.MISTAKE, winner=winner)
    return game._replace(lives=max(lives - 1, 0))


def _best_reading(typed: str, game: Game, context: Context) -> tuple[Word | None, Fault | None]:
    """Of the words that `typed` may mean, the likeliest that is valid, or else that links."""
    if context.vocabulary.is_blocked(typed):
        return None, Fault.BLOCKED
    readings = []
    for word in context.vocabulary.readings(typed):
        if not (fault := fault_of(word, game, context)):
            return word, None
        readings.append((word, fault))
    if not readings:
        return None, fault_of(None, game, context)
    return min(readings, key=lambda reading: not reading[0].key.startswith(game.needed))


def is_judged(player: int, game: Game) -> bool:
    """False for a bystander: someone who is not on turn in a party, or who is watching a member's own game."""
    if game.is_party:
        return player == game.on_turn
    return game.challenger in (None, player)


def must_wait(player: int, game: Game) -> bool:
    """True if any word from this player would be their second in a row, where that is forbidden.

    A party has turns of its own, and in a member's own game there is no one else to wait for.
    """
    return game.rules.take_turns and game.is_open_to_all and player == game.last_player


def assess(typed: str, player: int, game: Game, context: Context) -> tuple[Word | None, Fault | None]:
    """The word that a player means, and the rule that playing it now would break."""
    word, fault = _best_reading(context.vocabulary.as_listed(typed), game, context)
    if not fault and must_wait(player, game):
        return word, Fault.SAME_PLAYER
    if word and not fault and link_of(game.rules).is_dead_opening(word, game, context):
        return word, Fault.DEAD_END
    return word, fault


def _accept_as_typed(word: Word, attempt: Attempt, game: Game, context: Context) -> Ruling:
    """Kana join the chain as they were typed, since we can only guess which of their words is meant."""
    vocabulary, link = context.vocabulary, link_of(game.rules)
    if not word.meaning or vocabulary.dictionary.language.key(attempt.typed) != word.key:
        return link.accept(word, attempt, game, context)
    by_meaning = {word.meaning: word}
    for each in vocabulary.lookup(attempt.typed):
        if each.key == word.key and not each.is_rare:
            by_meaning.setdefault(each.meaning, each)
    ruling = link.accept(word._replace(shown=attempt.typed), attempt, game, context)
    return ruling._replace(homophones=tuple(by_meaning.values())[:MEANINGS_SHOWN])


def _read(attempt: Attempt, game: Game, context: Context) -> Case:
    """Work out which word an attempt means, and which rule that breaks."""
    word, fault = assess(attempt.typed, attempt.player, game, context)
    if fault is Fault.WRONG_START and (unstuck := link_of(game.rules).unstuck(game, context)):
        # The word list has changed under the game.
        game = unstuck
        word, fault = assess(attempt.typed, attempt.player, game, context)
    language = context.vocabulary.dictionary.language
    if fault is Fault.UNKNOWN and (meant := as_a_learner_means(attempt.typed, language)):
        other, its_fault = assess(meant, attempt.player, game, context)
        if not its_fault:
            return Case(attempt._replace(typed=meant), game, context, other, None)
    return Case(attempt, game, context, word, fault)


def _is_a_sentence(case: Case) -> bool:
    """True for two words of which the first only looks like an article: `die hard` is no move in English."""
    article = case.attempt.article
    return bool(article and (case.fault or article not in case.dictionary.language.articles))


def _ruling(case: Case, verdict: Verdict) -> Ruling:
    """The ruling that gives a verdict on a case, with the game as that leaves it."""
    attempt, game = case.attempt, case.game
    if verdict is Verdict.ACCEPTED:
        assert case.word is not None
        return _accept_as_typed(case.word, attempt, game, case.context)
    after = penalise(game) if verdict is Verdict.MISTAKE else game
    return Ruling(verdict, game, after, attempt.player, attempt.typed, case.word, case.fault)


def _in_a_channel(case: Case) -> Ruling:
    """Rule by the table of costs."""
    reason, verdict = costs.look_up(case)
    ruling = _ruling(case, verdict)
    if verdict is Verdict.MISTAKE and ruling.game.outcome and (guarded := costs.troll_guard(case)):
        ruling, reason = ruling._replace(game=case.game), guarded
    if not case.fault:
        return ruling._replace(reason=reason)
    return ruling._replace(reason=reason, fault=costs.fault_to_name(case, verdict), links=case.links)


def _in_a_terminal(case: Case) -> Ruling:
    """Rule as the terminal does, where every line is a move and a name is just a word that the list lacks."""
    if case.fault is Fault.NAME:
        case = Case(case.attempt, case.game, case.context, None, Fault.UNKNOWN)
    if not case.fault:
        return _ruling(case, Verdict.ACCEPTED)
    is_free = costs.can_never_count(case) or case.attempt.forgiven
    return _ruling(case, Verdict.REFUSED if is_free else Verdict.MISTAKE)


def judge(attempt: Attempt, game: Game, context: Context, *, amid_chat: bool = True) -> Ruling:
    """Rule on one word, and add it to `context.chain` if it counts. The ruling's `game` is the game after it.

    With `amid_chat`, the word was typed in a channel, where it may be chat or an excusable slip: `costs.TABLE` decides.
    Without it, as in the terminal, every word is a move. A bystander's word is always ruled to be chat.
    """
    if not is_judged(attempt.player, game) or _is_a_sentence(case := _read(attempt, game, context)):
        return Ruling(Verdict.CHAT, game, game, attempt.player, attempt.typed)
    if case.fault and (ruling := link_of(game.rules).rule_on_wrong_word(case)):
        return ruling
    return _in_a_channel(case) if amid_chat else _in_a_terminal(case)


def miss_turn(game: Game, fault: Fault, context: Context) -> Ruling:
    """The party player on turn gave no word."""
    ruling = Ruling(Verdict.MISTAKE, game, penalise(game), game.on_turn, fault=fault)
    return link_of(game.rules).after_miss(ruling, context)


def _is_to_move(last: Ruling) -> bool:
    if last.game.outcome:
        return False
    if last.game.rules.traits.computer_answers:
        return last.verdict is Verdict.ACCEPTED and last.player != COMPUTER
    return last.game.on_turn == COMPUTER


def with_reply(ruling: Ruling, context: Context, at: float = 0.0) -> list[Ruling]:
    """A ruling, followed by the computer's move if that leaves it to move."""
    game, level = ruling.game, ruling.game.rules.opponent
    if level is None or not _is_to_move(ruling):
        return [ruling]
    link = link_of(game.rules)
    if word := link.computer_word(level, game, context):
        return [ruling, link.accept(word, Attempt(COMPUTER, word.shown, at), game, context)]
    if game.is_party:
        return [ruling, miss_turn(game, Fault.STUMPED, context)]
    lost = game._replace(outcome=Outcome.STUMPED, winner=ruling.player)
    return [ruling, Ruling(Verdict.MISTAKE, game, lost, COMPUTER, fault=Fault.STUMPED)]
