"""The rules of Shiritori: a game and an attempt go in, and a ruling comes out."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain

from core.rules import party, supply
from core.rules.chat import may_be_chat
from core.rules.languages import Language
from core.rules.options import Mode
from core.rules.scoring import word_value
from core.rules.state import COMPUTER, Attempt, Fault, Game, Outcome, Ruling, Table, Verdict
from core.rules.words import Dictionary, Shape, Word

RACE_SECONDS = 3.0
HINT_COST = 5


def is_used(word: Word, game: Game, table: Table) -> bool:
    """True if the word has been played, and may not come back yet."""
    position = table.chain.position_of(word.text)
    return position is not None and not 0 < game.rules.reuse_after <= game.length - position


def shape_fault(word: Word, shape: Shape, language: Language) -> Fault | None:
    """The rule that a word's letters break, whatever came before it."""
    if language.losing_final and word.key.rstrip("ー").endswith(language.losing_final):
        return Fault.LOSING_FINAL
    if len(word.key) < shape.min_length:
        return Fault.TOO_SHORT
    if shape.banned and shape.banned in word.key:
        return Fault.BANNED_LETTER
    return Fault.MISSING_LETTER if shape.required not in word.key else None


def fault_of(word: Word | None, game: Game, table: Table) -> Fault | None:
    """The first rule that a word breaks: the three of every game, then the twists."""
    if word is None:
        return Fault.UNKNOWN
    if is_used(word, game, table):
        return Fault.REPEATED
    if game.needed and not word.key.startswith(game.needed):
        return Fault.WRONG_START
    if word.text in table.vocabulary.blocked:
        return Fault.BLOCKED
    return shape_fault(word, game.rules.shape(game.length), table.vocabulary.dictionary.language)


def _shaped(dictionary: Dictionary, prefix: str, shape: Shape) -> Iterator[Word]:
    # Words that a twist rules out come in long runs (a million Polish ones begin nie), so the sample goes first.
    words = chain(dictionary.sample(prefix) if any(shape) else (), dictionary.starting(prefix))
    return (word for word in words if not shape_fault(word, shape, dictionary.language))


@lru_cache(maxsize=2048)
def _is_barren(dictionary: Dictionary, prefix: str, shape: Shape) -> bool:
    return next(_shaped(dictionary, prefix, shape), None) is None


def _own_playable(game: Game, table: Table) -> Iterator[Word]:
    own = (word for word in table.vocabulary.allowed.values() if word.key.startswith(game.needed or ""))
    return (word for word in own if not fault_of(word, game, table))


def playable(game: Game, table: Table) -> Iterator[Word]:
    """Every word that could be played now, some of them twice."""
    dictionary, shape = table.vocabulary.dictionary, game.rules.shape(game.length)
    for prefix in game.needed or ("",):
        if not _is_barren(dictionary, prefix, shape):
            yield from (w for w in _shaped(dictionary, prefix, shape) if not fault_of(w, game, table))
    yield from _own_playable(game, table)


def can_go_on(game: Game, table: Table) -> bool:
    """True while some word can be played."""
    dictionary, shape = table.vocabulary.dictionary, game.rules.shape(game.length)
    for prefix in game.needed or ("",):
        shelf = (dictionary, prefix, shape)
        if _is_barren(*shelf) or (proof := (shelf, table.vocabulary.blocked)) in table.chain.used_up:
            continue
        if supply.any_fits(shelf, partial(_shaped, *shelf), lambda word: not fault_of(word, game, table)):
            return True
        if not game.rules.reuse_after:
            table.chain.used_up.add(proof)
    return any(_own_playable(game, table))


def _links(word: Word, game: Game, language: Language) -> Iterator[tuple[str, ...]]:
    """What may be asked of the next word: its proper link first, then the fallbacks."""
    rules = game.rules
    yield language.endings(word.key, rules.link, rules.lenient_dakuten)
    if rules.link > 1:  # most pairs (ck, ng) begin few words or none, which is nobody's win
        yield language.endings(word.key)
    if rules.falls_back:
        for end in range(len(word.key) - 1, 0, -1):
            yield language.endings(word.key[:end], 1, rules.lenient_dakuten)
        yield ()


def accept(word: Word, attempt: Attempt, game: Game, table: Table) -> Ruling:
    """Add a valid word to the chain, and work out what must follow it."""
    after = game._replace(
        length=game.length + 1,
        last_word=word.shown,
        last_player=game.last_player if attempt.player == COMPUTER else attempt.player,
    )
    points = word_value(word.text, table.tileset)
    ruling = Ruling(Verdict.ACCEPTED, game, after, attempt.player, attempt.typed, word, points=points)
    table.chain.add(ruling, attempt.at)

    dead_end: tuple[str, ...] = ()
    for needed in _links(word, game, table.vocabulary.dictionary.language):
        if can_go_on(linked := after._replace(needed=needed), table):
            return ruling._replace(game=party.pass_turn(linked), dead_end=dead_end)
        dead_end = dead_end or needed
    won = after._replace(needed=dead_end, outcome=Outcome.EXHAUSTED, winner=attempt.player)
    return ruling._replace(game=won)


def penalise(game: Game) -> Game:
    """The game after a mistake: a shared life goes first, then the player's own, or the game itself."""
    if game.rules.mode is Mode.PARTY:
        return party.pass_turn(game._replace(lives=game.lives - 1) if game.lives else party.lose_life(game))
    if game.lives == 1:
        winner = COMPUTER if game.rules.mode is Mode.VERSUS else None
        return game._replace(lives=0, outcome=Outcome.MISTAKE, winner=winner)
    return game._replace(lives=max(game.lives - 1, 0))


def reopen(game: Game, player: int | None) -> Game:
    """Undo the mistake by which `player` ended a game."""
    game = game._replace(outcome=None, winner=None)
    return party.revive(game, player) if game.rules.mode is Mode.PARTY else game._replace(lives=1)


def _best_reading(typed: str, game: Game, table: Table) -> tuple[Word | None, Fault | None]:
    """Of the words that `typed` may mean, the likeliest that is valid, or else that links."""
    if table.vocabulary.is_blocked(typed):
        return None, Fault.BLOCKED
    readings = []
    for word in table.vocabulary.lookup(typed):
        if not (fault := fault_of(word, game, table)):
            return word, None
        readings.append((word, fault))
    if not readings:
        return None, fault_of(None, game, table)
    return min(readings, key=lambda reading: not reading[0].key.startswith(game.needed))


def assess(typed: str, player: int, game: Game, table: Table) -> tuple[Word | None, Fault | None]:
    """The word that a player means, and the rule that playing it now would break."""
    word, fault = _best_reading(typed, game, table)
    if not fault and game.rules.take_turns and not game.seats and player == game.last_player:
        return word, Fault.SAME_PLAYER
    return word, fault


def _lost_a_race(key: str, attempt: Attempt, game: Game, table: Table) -> bool:
    """True if another player has just answered the word that this attempt answers."""
    for age, answer in enumerate(table.chain.latest()):
        # An attempt that fits the chain as it stands can only have raced the very last move.
        if attempt.at - answer.at > RACE_SECONDS or (age and key.startswith(game.needed)):
            break
        if answer.player not in (attempt.player, COMPUTER) and key.startswith(answer.needed):
            return True
    return False


def judge(attempt: Attempt, game: Game, table: Table, *, amid_chat: bool = True) -> Ruling:
    """Rule on one word. With `amid_chat` off, as at a prompt, every word is a move."""
    ruling = Ruling(Verdict.CHAT, game, game, attempt.player, attempt.typed)
    if game.rules.mode is Mode.PARTY and attempt.player != game.on_turn:
        return ruling
    word, fault = assess(attempt.typed, attempt.player, game, table)
    if word and not fault:
        return accept(word, attempt, game, table)

    ruling = ruling._replace(word=word, fault=fault)
    if amid_chat:
        key = word.key if word else table.vocabulary.dictionary.language.key(attempt.typed)
        is_a_word = bool(word or (fault is Fault.BLOCKED and table.vocabulary.lookup(attempt.typed)))
        if may_be_chat(attempt.typed) or not (is_a_word or key.startswith(game.needed)):
            return ruling
        if not game.seats and _lost_a_race(key, attempt, game, table):
            return ruling._replace(verdict=Verdict.TOO_SLOW)
    # Before the first word there is no chain to break; a party's turn is at stake all the same.
    nothing_at_stake = amid_chat and not game.length and not game.seats
    if fault is Fault.BLOCKED or attempt.forgiven or nothing_at_stake:
        return ruling._replace(verdict=Verdict.REFUSED)
    return ruling._replace(verdict=Verdict.MISTAKE, game=penalise(game))


def miss_turn(game: Game, fault: Fault) -> Ruling:
    """The party player on turn gave no word."""
    return Ruling(Verdict.MISTAKE, game, penalise(game), game.on_turn, fault=fault)
