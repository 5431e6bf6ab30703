"""Plays, turns and their working, in words."""

import re
from collections import Counter
from typing import assert_never

from cogs.common.text import bold, lines, mentioned_id, plain, points
from core.phrases import tr, trn
from core.rules.scoring import Score, Tile
from core.rules.scrabble.board import Placing, Play
from core.rules.scrabble.scoresheet import Action, Entry, ScoreSheet
from core.rules.tiles import TileSet
from core.rules.vocabulary import HIDDEN, Vocabulary
from core.scrabble.notation import write_play
from core.store.scrabble import boards


def player(name: str, vocabulary: Vocabulary) -> str:
    """A member as a mention, and anyone else by name."""
    if re.fullmatch(rf"{boards.FORGOTTEN}\d+", name):
        return tr("former member {number}", number=name.removeprefix(boards.FORGOTTEN))
    return name if mentioned_id(name) else plain(vocabulary.masked_name(name))


def totals(sheet: ScoreSheet, vocabulary: Vocabulary) -> str:
    """Each player's score."""
    return " · ".join(f"{player(name, vocabulary)} **{total}**" for name, total in sheet.totals.items())


def play_name(placing: Placing) -> str:
    """8D WINDY."""
    return write_play(placing.play, placing.board.tileset)


def public_play_name(play: Play, tileset: TileSet, vocabulary: Vocabulary) -> str:
    """8D WINDY, with dots in place of a word that the bot may not say."""
    return (
        write_play(play, tileset)
        if vocabulary.may_say(tileset.show(play.word))
        else f"{play.position} {HIDDEN}"
    )


def direction(play: Play) -> str:
    """Across or down."""
    return tr("down") if play.down else tr("across")


def place_name(play: Play) -> str:
    """8D across. The square is written as in notation, so that typing it gives the same place."""
    return f"{play.position} {direction(play)}"


def move_name(play: Play | None, exchanged: str, tileset: TileSet) -> str:
    """8D WINDY, or with no play Exchange QVV."""
    if play:
        return write_play(play, tileset)
    return tr("Exchange {tiles}", tiles=tileset.show(exchanged)) if exchanged else tr("Pass")


def _term(tile: Tile, tileset: TileSet) -> str:
    term = f"{tileset.language.upper(tile.letter)} {tile.value}"
    if tile.multiplier > 1:
        term += f"×{tile.multiplier}"
    return tr("{tile} (blank)", tile=term) if tile.blank else term


def tile_sum(score: Score, tileset: TileSet) -> str:
    """P 3 + I 1×3 + G 2."""
    return " + ".join(_term(tile, tileset) for tile in score.tiles)


def working(word: Score, tileset: TileSet) -> str:
    """One word of a play, added up."""
    total = tile_sum(word, tileset)
    if word.word_multiplier > 1:
        total = f"({total}) × {word.word_multiplier}"
    if word.bonus:
        total += " " + tr("+ {bonus} bingo", bonus=word.bonus)
    return f"- {tileset.language.upper(word.word)}: {total} = {word.total}"


def public_working(word: Score, tileset: TileSet, vocabulary: Vocabulary) -> str:
    """One word of a play, added up; or just its total, where the sum would spell a word that the bot may not say."""
    return working(word, tileset) if vocabulary.may_say(word.word) else f"- {HIDDEN}: {word.total}"


def turn_line(entry: Entry, who: str, vocabulary: Vocabulary) -> str:
    """One turn of a score sheet."""
    turn, change = entry.turn, f"{entry.score:+}"
    tiles = plain(vocabulary.masked(entry.before.tileset.show(turn.tiles)))
    match turn.action:
        case Action.PLAY:
            assert entry.placing is not None
            return tr(
                "{player} plays {play} for {points}.",
                player=who,
                play=bold(public_play_name(entry.placing.play, entry.before.tileset, vocabulary)),
                points=bold(points(entry.score)),
            )
        case Action.PASS:
            return tr("{player} passes.", player=who)
        case Action.EXCHANGE:
            return trn(
                "{player} exchanges {count} tile.",
                "{player} exchanges {count} tiles.",
                turn.count,
                player=who,
            )
        case Action.WITHDRAW:
            return tr("{player} withdraws the last play: {change}.", player=who, change=change)
        case Action.CHALLENGE:
            return tr("{player} gets a challenge bonus: {change}.", player=who, change=change)
        case Action.TIME:
            return tr("{player} gets a penalty: {change}.", player=who, change=change)
        case Action.LEFT:
            return tr("{player} is left with {tiles}: {change}.", player=who, tiles=tiles, change=change)
        case Action.OUT | Action.OUT_ONCE:
            return tr(
                "{player} goes out, and counts {tiles}: {change}.", player=who, tiles=tiles, change=change
            )
        case _:
            assert_never(turn.action)


def unseen_tiles(unseen: Counter[str], tileset: TileSet) -> str:
    """The tiles that may still be drawn, or be on another rack."""
    tiles = " ".join(f"{tileset.show(tile)}×{count}" for tile, count in unseen.items())
    return lines(trn("**{count} tile** unseen:", "**{count} tiles** unseen:", unseen.total()), plain(tiles))


def wildcard_hint(letters: str) -> str:
    """For a pattern that is only letters, and fits nothing."""
    return tr(
        "A pattern is the whole word, with `*` for any letters: `{letters}*` begins so, and `*{letters}*` contains it.",
        letters=letters,
    )
