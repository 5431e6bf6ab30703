"""The word bomb: choosing a prompt, throughput beside a party's, and how long games last."""

import random
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from math import log
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles

from core.actor import Actor
from core.lexicon.importer import import_language
from core.lexicon.library import Library
from core.rules import Attempt, Context, Fault, Game, Level, MemoryChain, Mode, Rules, Vocabulary, judge
from core.rules.players import COMPUTER
from core.rules.shiritori import judging, party, prompts, setup
from core.rules.shiritori.fragments import fragments_of
from core.rules.shiritori.modes import FIRST_FUSE
from core.servers.words import ServerWords
from core.settings import Settings
from core.shiritori.lifecycle import Lifecycle, require_game
from core.shiritori.referee import Referee
from core.shiritori.reports import Said
from core.store import schema
from core.store.database import connect
from tools.bench.languages import POLISH
from tools.bench.throughput import MODES, in_a_fresh_process

STARTS, GAMES, WORDS, PAIRS = 5, 30, 100, 15
MODELLED_GAMES = 200
TWISTS: list[dict[str, object]] = [{"required_letter": "z"}, {"banned_letter": "e"}, {"rising": True}]
# A modelled player's median seconds to think, on letters that 1,000 words hold. It grows as they get rarer.
THINKING, RARITY, SPREAD = 2.0, 0.28, 0.75
READING_AND_TYPING = 3.0  # seconds


def _first_prompt(folder: Path, code: str) -> tuple[float, float]:
    """In a fresh process: the seconds to load a dictionary, which any game needs, and then to choose."""
    started = time.perf_counter()
    context = Context(Vocabulary(Library(Settings(data_dir=folder)).lexicon(code)), MemoryChain())
    loaded = time.perf_counter()
    assert prompts.with_new_prompt(Game(Rules(Mode.BOMB, code)), context)
    return loaded - started, time.perf_counter() - loaded


def _later_prompts(folder: Path, code: str, twists: dict[str, object]) -> tuple[list[float], list[float]]:
    """The seconds for each choice in stored games, and for the rest of each move."""
    schema.migrate(path := folder / f"{code} {' '.join(twists)}.sqlite3")
    referee, rng = Referee(ServerWords(Library(Settings(data_dir=folder)))), random.Random(0)
    lifecycle, choices, moves = Lifecycle(referee), [], []
    with closing(connect(path)) as db:
        db.execute("BEGIN")
        for channel in range(1, GAMES + 1):
            actor = Actor(1, channel, 1, True, time.time())
            lifecycle.begin_party(
                db,
                actor,
                lifecycle.start(db, actor, {"mode": "bomb", "language": code} | twists).id,
            )
            for number in range(1, WORDS + 1):
                stored = require_game(db, channel)
                context, started = referee.context(db, stored), time.perf_counter()
                # Timed ahead of the move that will choose it again, so that nothing is cached for it.
                prompts.with_new_prompt(stored.game._replace(length=number), context)
                choices.append(time.perf_counter() - started)
                word = next(prompts.answers(stored.game, context, rng.random()))
                started = time.perf_counter()
                referee.judge(db, channel, [Said(number, Attempt(1, word.shown, actor.at))], actor.at)
                moves.append(time.perf_counter() - started)
    return choices, moves


def _prompts(folder: Path, code: str) -> None:
    firsts = []
    for _ in range(STARTS):
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            firsts.append(pool.submit(_first_prompt, folder, code).result())
    loading, choosing = zip(*firsts, strict=True)
    choices, moves = _later_prompts(folder, code, {})
    print(
        f"  {code}: the first prompt {median(choosing):.2f} s (worst {max(choosing):.2f}), "
        f"beside {median(loading):.2f} s to load the dictionary; then a median of {median(choices) * 1e3:.2f} ms and "
        f"{quantiles(choices, n=100)[-1] * 1e3:.2f} ms at the 99th percentile, "
        f"beside {median(moves) * 1e3:.2f} ms to judge a whole move"
    )
    for twists in TWISTS:
        choices, _ = _later_prompts(folder, code, twists)
        print(f"    with {twists}: {quantiles(choices, n=100)[-1] * 1e3:.2f} ms at the 99th percentile")


def _throughput(folder: Path) -> None:
    pairs = [
        [
            in_a_fresh_process(folder / f"{name} {number}", MODES[name], posts=True)
            for name in ("party", "bomb")
        ]
        for number in range(PAIRS)
    ]
    in_a_party, in_a_bomb = map(median, zip(*pairs, strict=True))
    ratio = median(ours / theirs for theirs, ours in pairs)
    print(f"  Moves a second: {in_a_bomb:,.0f} against a party's {in_a_party:,.0f}; median ratio {ratio:.2f}")


def _modelled_game(vocabulary: Vocabulary, rules: Rules, people: int, seed: int) -> tuple[float, Game]:
    """The seconds that a game takes, and how it ends."""
    rng, context, spent = random.Random(seed), Context(vocabulary, MemoryChain()), 0.0
    game = setup.new_game(rules, vocabulary, seed)
    for player in range(1, people + 1):
        game = party.join(game, player)
    game = setup.begun(game, context)
    while game.prompt and game.on_turn and not game.outcome:
        count, fuse = (
            fragments_of(vocabulary.dictionary).counts[game.prompt.letters],
            party.turn_seconds(game),
        )
        needs = READING_AND_TYPING + rng.lognormvariate(log(THINKING * (1000 / count) ** RARITY), SPREAD)
        if needs > fuse:
            ruling = judging.miss_turn(game, Fault.TIMED_OUT, context)
        else:
            word = next(prompts.answers(game, context, rng.random()))
            ruling = judge(Attempt(game.on_turn, word.shown), game, context)
        game, spent = judging.with_reply(ruling, context)[-1].game, spent + min(needs, fuse)
    return spent, game


def _lengths(vocabulary: Vocabulary) -> None:
    for fuse in (FIRST_FUSE, Rules().turn_seconds):
        rules, cells = Rules(Mode.BOMB, turn_seconds=fuse), []
        for people in (1, 2, 3, 5, 8):
            games = [_modelled_game(vocabulary, rules, people, seed) for seed in range(MODELLED_GAMES)]
            minutes, words = (
                median(spent for spent, _ in games) / 60,
                median(game.length for _, game in games),
            )
            cells.append(f"{people}: {minutes:.1f} min, {words:.0f} words")
        print(f"  Modelled players, from a fuse of {fuse} s. {'; '.join(cells)}")
    for level in Level:
        rules = Rules(Mode.BOMB, opponent=level, turn_seconds=FIRST_FUSE)
        winners = [_modelled_game(vocabulary, rules, 1, seed)[1].winner for seed in range(MODELLED_GAMES)]
        print(
            f"  The {level} bot beats one of them in {winners.count(COMPUTER) / MODELLED_GAMES:.0%} of games"
        )


def run(folder: Path) -> None:
    """Print each figure beside its baseline."""
    settings = Settings(data_dir=folder)
    _lengths(Vocabulary(Library(settings).english))
    _prompts(folder, "en")
    if POLISH.exists():
        import_language("pl", POLISH, settings.languages_dir)
        _prompts(folder, "pl")
    else:
        print("  pl: skipped, since it needs Debian's wpolish package.")
    _throughput(folder)
