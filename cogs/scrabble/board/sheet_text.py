"""Turns and totals, in words."""

from cogs.common.text import bold, counted, lines, listed, mentioned_id, plain
from cogs.scrabble.score import tile_sum
from core.rules.scoring import Score
from core.rules.scrabble.board import Placing
from core.rules.scrabble.scoresheet import Action, Entry, ScoreSheet
from core.rules.tiles import TileSet
from core.scrabble.notation import write_move


def player(name: str) -> str:
    """A member as a mention, and anyone else by name."""
    return name if mentioned_id(name) else plain(name)


def totals(sheet: ScoreSheet) -> str:
    """Each player's score."""
    return " · ".join(f"{player(name)} **{total}**" for name, total in sheet.totals.items())


def play_name(placing: Placing) -> str:
    """8D WINDY."""
    return write_move(placing.play, "", placing.board.tileset)


def _working(word: Score, tileset: TileSet) -> str:
    total = tile_sum(word, tileset)
    if word.word_multiplier > 1:
        total = f"({total}) × {word.word_multiplier}"
    bonus = f" + {word.bonus} bingo" * bool(word.bonus)
    return f"- {tileset.language.upper(word.word)}: {total}{bonus} = {word.total}"


def entry(line: Entry, tileset: TileSet) -> str:
    """One turn, with the working of a play."""
    turn, who = line.turn, player(line.turn.player)
    if line.placing:
        headline = f"{who} plays {bold(play_name(line.placing))} for {bold(counted(line.score, 'point'))}."
        return lines(headline, *(_working(word, tileset) for word in line.placing.words))
    tiles = plain(tileset.show(turn.tiles))
    deeds = {
        Action.PASS: "passes.",
        Action.EXCHANGE: f"exchanges {counted(turn.count, 'tile')}.",
        Action.WITHDRAW: f"withdraws the last play: {line.score:+}.",
        Action.CHALLENGE: f"gets a challenge bonus: {line.score:+}.",
        Action.TIME: f"gets a penalty: {line.score:+}.",
        Action.LEFT: f"is left with {tiles}: {line.score:+}.",
    }
    return f"{who} {deeds.get(turn.action) or f'goes out, and counts {tiles}: {line.score:+}.'}"


def flags(unlisted: list[str] | None, tileset: TileSet) -> str:
    """The warning for words that could be challenged off."""
    if unlisted is None:
        return f"-# I have no {tileset.language.name} dictionary, so the words are not checked."
    words = [bold(tileset.language.upper(word)) for word in unlisted]
    return f"⚠️ Not in the word list: {listed(words)}. `/board withdraw` takes the play back." if words else ""
