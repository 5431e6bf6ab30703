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
    """Return the object that decides what each next word must be under these rules: a `ChainLink` or a `BombLink`."""
    return _LINKS[rules.traits.link_kind]


def penalise(game: Game) -> Game:
    """Return the game after a mistake, which costs one of the lives that all players share, if there are any.

    In a game with turns, it otherwise costs the player's own life, and either way the turn passes. In other games,
    losing the last shared life ends the game, and an endless game without lives goes on as it was.
    """
    if game.is_party:
        return party.pass_turn(game._replace(lives=game.lives - 1) if game.lives else party.lose_life(game))
    lives = game.lives or game.rules.starting_lives
    if lives == 1:
        winner = COMPUTER if game.rules.traits.computer_answers else None
        return game._replace(lives=0, outcome=Outcome.MISTAKE, winner=winner)
    return game._replace(lives=max(lives - 1, 0))


def _best_reading(typed: str, game: Game, context: Context) -> tuple[Word | None, Fault | None]:
    """Return the dictionary word that `typed` is taken for, and its fault if it has one.

    One spelling can be several words, as in Japanese. The first valid one wins, or else the first that starts as the
    chain needs, or else the first. The word is None if `typed` is blocked or is not in the list.
    """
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
    """True if this player's words are moves now. False for one who is not on turn, or is watching another's game."""
    if game.is_party:
        return player == game.on_turn
    return game.challenger in (None, player)


def must_wait(player: int, game: Game) -> bool:
    """True if the `take_turns` twist stops this player from playing now, because the last person's word was theirs.

    It never applies in a party, which has turns of its own, or in a member's own game, with no one to wait for.
    """
    return game.rules.take_turns and game.is_open_to_all and player == game.last_player


def assess(typed: str, player: int, game: Game, context: Context) -> tuple[Word | None, Fault | None]:
    """Return the word that `typed` means and the rule that this player would break with it now, changing nothing.

    The fault is None for a valid move. The word is None if it is blocked or the list lacks it.
    """
    word, fault = _best_reading(context.vocabulary.as_listed(typed), game, context)
    if not fault and must_wait(player, game):
        return word, Fault.SAME_PLAYER
    if word and not fault and link_of(game.rules).is_dead_opening(word, game, context):
        return word, Fault.DEAD_END
    return word, fault


def _accept_as_typed(word: Word, attempt: Attempt, game: Game, context: Context) -> Ruling:
    """Accept a valid word. One that was typed in kana is shown as typed, with up to three of its `homophones`.

    Kana can spell several words, and we can only guess which is meant.
    """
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
    """Work out which word an attempt means and which rule that breaks, as a `Case`.

    A word that the list lacks is tried again as a learner may have meant it: `neko` as ねこ.
    """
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
    """True if an attempt came after an article and is chat after all, as `die hard` is in English.

    `une usine` is a move only if `une` is an article in the game's language and `usine` is valid.
    """
    article = case.attempt.article
    return bool(article and (case.fault or article not in case.dictionary.language.articles))


def _ruling(case: Case, verdict: Verdict) -> Ruling:
    """Carry out a `verdict` on the typed word in `case`, and return the `Ruling`, which has the game after it.

    An accepted word joins the chain, and a mistake costs a life if there is one. Any other verdict changes nothing.
    """
    attempt, game = case.attempt, case.game
    if verdict is Verdict.ACCEPTED:
        assert case.word is not None
        return _accept_as_typed(case.word, attempt, game, case.context)
    after = penalise(game) if verdict is Verdict.MISTAKE else game
    return Ruling(verdict, game, after, attempt.player, attempt.typed, case.word, case.fault)


def _in_a_channel(case: Case) -> Ruling:
    """Rule on a word typed in a channel, where it may be chat or an excusable mistake. `costs.TABLE` decides which.

    A mistake that would end a long chain leaves the game as it was if its player has too few words in it, or has ended
    one today.
    """
    reason, verdict = costs.look_up(case)
    ruling = _ruling(case, verdict)
    if verdict is Verdict.MISTAKE and ruling.game.outcome and (guarded := costs.troll_guard(case)):
        ruling, reason = ruling._replace(game=case.game), guarded
    if not case.fault:
        return ruling._replace(reason=reason)
    return ruling._replace(reason=reason, fault=costs.fault_to_name(case, verdict), links=case.links)


def _in_a_terminal(case: Case) -> Ruling:
    """Rule on a word that cannot be chat, as in the terminal game: ACCEPTED if it breaks no rule, otherwise MISTAKE.

    It is REFUSED instead, at no cost, if it is blocked, is a first word that nothing can follow, or was typed while the
    bot was away. A proper name counts as a word that the dictionary lacks.
    """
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
    """Return the ruling for a party player who gave no word on their turn: a life is lost, and the turn passes.

    `fault` says why: `TIMED_OUT`, or `STUMPED` for the computer.
    """
    link = link_of(game.rules)
    after = penalise(link.before_miss(game, context))
    return link.after_miss(Ruling(Verdict.MISTAKE, game, after, game.on_turn, fault=fault), context)


def _is_to_move(last: Ruling) -> bool:
    """True if the computer must move after the ruling `last`: to answer a person in versus, or on its party turn."""
    if last.game.outcome:
        return False
    if last.game.rules.traits.computer_answers:
        return last.verdict is Verdict.ACCEPTED and last.player != COMPUTER
    return last.game.on_turn == COMPUTER


def with_reply(ruling: Ruling, context: Context, at: float = 0.0) -> list[Ruling]:
    """Return `ruling` in a list, followed by the ruling on the computer's move if it is now the computer's turn.

    The computer's word joins `context.chain`, at the time `at`. If it knows none, it loses a life or the versus game.
    """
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
