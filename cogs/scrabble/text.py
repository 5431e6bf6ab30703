"""The wording that the tile games share: players, plays, turns, and the sums behind a score."""

import re
from collections import Counter
from typing import assert_never

from cogs.common.text import bold, lines, mentioned_id, plain, points, sentences
from core.phrases import tr, trn
from core.rules.scoring import Score, Tile
from core.rules.scrabble.board import Placing, Play
from core.rules.scrabble.scoresheet import Action, Entry, ScoreSheet
from core.rules.tiles import BLANK, TileSet
from core.rules.vocabulary import HIDDEN, Vocabulary
from core.scrabble.notation import write_play
from core.store.scrabble import boards


def player(name: str, vocabulary: Vocabulary) -> str:
    """A score sheet's name for a player, ready for a message: a mention as it is, and a typed name escaped and masked.

    Someone who has used /forget-me is shown as a numbered former member.
    """
    if re.fullmatch(rf"{boards.FORGOTTEN}\d+", name):
        return tr("Former Member ({number})", number=name.removeprefix(boards.FORGOTTEN))
    return name if mentioned_id(name) else plain(vocabulary.masked_name(name))


def totals(sheet: ScoreSheet, vocabulary: Vocabulary) -> str:
    """Each player on a score sheet and their score, on one line."""
    return " · ".join(f"{player(name, vocabulary)} **{total}**" for name, total in sheet.totals.items())


def play_name(placing: Placing) -> str:
    """A placing in notation, as its square and word: `8D WINDY`."""
    return write_play(placing.play, placing.board.tileset)


def public_play_name(play: Play, tileset: TileSet, vocabulary: Vocabulary) -> str:
    """A play in notation, such as `8D WINDY`, with dots in place of a word that the bot may not say."""
    return (
        write_play(play, tileset)
        if vocabulary.may_say(tileset.show(play.word))
        else f"{play.position} {HIDDEN}"
    )


def direction(play: Play) -> str:
    """The word "across" or "down" for a play, in the reader's language."""
    return tr("down") if play.down else tr("across")


def place_name(play: Play) -> str:
    """Where a play goes, such as `8D across`. The square is in notation, so typing it gives the same place."""
    return f"{play.position} {direction(play)}"


def move_name(play: Play | None, exchanged: str, tileset: TileSet) -> str:
    """A move in a few words: `8D WINDY` for a play, `Exchange QVV` if tiles were `exchanged`, or else `Pass`."""
    if play:
        return write_play(play, tileset)
    return tr("Exchange {tiles}", tiles=tileset.show(exchanged)) if exchanged else tr("Pass")


def _term(tile: Tile, tileset: TileSet) -> str:
    """One tile in the sum of a word's score: its letter, value and any letter bonus, such as `I 1×3`."""
    term = f"{tileset.language.upper(tile.letter)} {tile.value}"
    if tile.multiplier > 1:
        term += f"×{tile.multiplier}"
    return tr("{tile} (blank)", tile=term) if tile.blank else term


def tile_sum(score: Score, tileset: TileSet) -> str:
    """A word's tiles as a sum of their values and letter bonuses: `P 3 + I 1×3 + G 2`."""
    return " + ".join(_term(tile, tileset) for tile in score.tiles)


def working(word: Score, tileset: TileSet) -> str:
    """The list item that adds up one word of a play: its tiles, any word multiplier and bingo, and its total."""
    total = tile_sum(word, tileset)
    if word.word_multiplier > 1:
        total = f"({total}) × {word.word_multiplier}"
    if word.bonus:
        total += " " + tr("+ {bonus} for using all tiles", bonus=word.bonus)
    return f"- {tileset.language.upper(word.word)}: {total} = {word.total}"


def public_working(word: Score, tileset: TileSet, vocabulary: Vocabulary) -> str:
    """The list item that adds up one word of a play, or gives only its total if the bot may not say the word."""
    return working(word, tileset) if vocabulary.may_say(word.word) else f"- {HIDDEN}: {word.total}"


def turn_line(entry: Entry, who: str, vocabulary: Vocabulary) -> str:
    """The sentence for one entry of a score sheet, such as a play, a pass or a penalty. `who` names its player."""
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
                "{player} finishes first, and scores the leftover tiles {tiles}: {change}.",
                player=who,
                tiles=tiles,
                change=change,
            )
        case _:
            assert_never(turn.action)


def unseen_tiles(unseen: Counter[str], tileset: TileSet) -> str:
    """The text that counts and lists the tiles which are still in the bag or on another rack, as in `A×3 B×1`."""
    tiles = " ".join(f"{tileset.show(tile)}×{count}" for tile, count in unseen.items())
    return lines(
        trn(
            "**{count} tile** left, in the bag or with other players:",
            "**{count} tiles** left, in the bag or with other players:",
            unseen.total(),
        ),
        sentences(plain(tiles), tr("(? is a blank)") if unseen[BLANK] else ""),
    )


def wildcard_hint(letters: str) -> str:
    """The tip on using `*`, for a search whose pattern was only these `letters` and found nothing."""
    return tr(
        "Use `*` for any letters: `{letters}*` finds words that start that way, and `*{letters}*` finds "
        "words that contain it.",
        letters=letters,
    )
