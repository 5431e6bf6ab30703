"""GCG, the game record of Quackle, Macondo and Woogles (poslfit.com/scrabble/gcg)."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from core.errors import WordplayError, quoted
from core.files import decode
from core.rules.scrabble.board import EMPTY, as_rack
from core.rules.scrabble.scoresheet import Action, Entry, ScoreSheet, Turn
from core.rules.tiles import TileSet
from core.scrabble.notation import NotationError, is_position, read_play
from core.tilesets import DEFAULT

MAX_BYTES = 128 * 1024
MAX_NAME = 100

_EVENT = re.compile(r">\s*([^\s:]+)\s*:(.*)")
_NUMBER = re.compile(r"[+-]{0,2}[0-9]{1,5}")
_PLAYER = re.compile(r"^#player(\d)[ \t]+(\S+)", re.M)
_TILE_SET = re.compile(r"^#tile-distribution[ \t]+(\S+)", re.M)


class Discrepancy(NamedTuple):
    """A line whose figure is not what the rules give."""

    line: int
    word: str  # empty if the turn was no play
    recorded: int
    correct: int
    is_total: bool = False  # it is the running total that is wrong, not the turn's score


@dataclass
class Record:
    """A game rescored, beside what its file says."""

    sheet: ScoreSheet
    recorded: list[int]  # for each entry of the sheet
    discrepancies: list[Discrepancy]


def _read_turn(player: str, fields: list[str], score: int, tileset: TileSet) -> Turn:
    """The fields between the name and the score: perhaps a rack, then what was done."""
    is_play = len(fields) >= 2 and is_position(fields[-2])
    before = fields[: -2 if is_play else -1]
    if not fields or len(before) > 1:
        raise NotationError("A turn reads like >name: RACK 8D WORD +24 24.")
    rack, deed = tileset.read_rack(before[0]) if before else "", fields[-1]
    if is_play:
        return Turn(player, Action.PLAY, read_play(fields[-2], deed, tileset), rack=rack)
    if deed in ("-", "-0", "--"):
        return Turn(player, Action.WITHDRAW if deed == "--" else Action.PASS, rack=rack)
    if re.fullmatch(r"-[0-9]", deed):
        return Turn(player, Action.EXCHANGE, count=int(deed[1]), rack=rack)
    if deed.startswith("-"):
        tiles = tileset.read_rack(deed[1:])
        return Turn(player, Action.EXCHANGE, tiles=tiles, count=len(tiles), rack=rack)
    if deed in ("(challenge)", "(time)"):
        return Turn(player, Action(deed[1:-1]), rack=rack, points=score)
    if deed.startswith("(") and deed.endswith(")"):
        tiles = tileset.read_rack(deed[1:-1], 3 * tileset.rack_size)
        if score < 0 or (score == 0 and rack == tiles):  # a blank that is left costs nothing
            return Turn(player, Action.LEFT, tiles=tiles, rack=rack)
        return Turn(
            player,
            Action.OUT_ONCE if score == tileset.face_value(tiles) else Action.OUT,
            tiles=tiles,
            rack=rack,
        )
    raise NotationError(
        "{fields} is not a play, a pass, an exchange or an adjustment.", fields=quoted(" ".join(fields))
    )


def _number(text: str) -> int:
    return -int(text.lstrip("+-")) if "-" in text else int(text.lstrip("+"))


def _add_event(record: Record, totals: dict[str, int], number: int, player: str, fields: list[str]) -> None:
    while fields and not _NUMBER.fullmatch(fields[-1]):  # Quackle may list the words formed after the total
        fields = fields[:-1]
    if len(fields) < 3 or not all(map(_NUMBER.fullmatch, fields[-2:])):
        raise NotationError("A turn ends with its score and the running total, like +24 24.")
    if len(player) > MAX_NAME:
        raise NotationError("A player's name has at most {limit} characters.", limit=MAX_NAME)
    score, total = map(_number, fields[-2:])
    entry = record.sheet.record(_read_turn(player, fields[:-2], score, record.sheet.tileset))
    if entry.turn.action is Action.WITHDRAW:
        score = -record.recorded[-1]  # programs differ in what they write here; the total still tells
    elif score != entry.score:
        word = entry.placing and record.sheet.tileset.show(entry.placing.play.word)
        record.discrepancies.append(Discrepancy(number, word or "", score, entry.score))
    # Each total is checked against the one before it, so that one slip is reported once.
    before = totals.get(player, 0)
    if total not in (before + score, before + entry.score):
        record.discrepancies.append(Discrepancy(number, "", total, before + entry.score, is_total=True))
    totals[player] = total
    record.recorded.append(score)


def check_size(size: int) -> None:
    """Refuse a file that is too big to be a game."""
    if size > MAX_BYTES:
        raise NotationError("A GCG file has at most {max_bytes} KB.", max_bytes=MAX_BYTES // 1024)


def _tileset_of(text: str, usual: TileSet, known: Mapping[str, TileSet]) -> TileSet:
    """The set that a file names, or else the only one that has the accented tiles that its turns use."""
    if named := _TILE_SET.search(text):
        return known.get(named[1].lower(), usual)
    turns = "".join(event[2] for event in _EVENT.finditer(unicodedata.normalize("NFC", text)))
    accented = {char.lower() for char in turns if char.isalpha() and not char.isascii()}
    if accented <= set("".join(usual.values)):
        return usual
    fitting = [each for each in known.values() if accented <= set("".join(each.values))]
    if len(fitting) > 1:
        names = ", ".join(each.name for each in fitting)
        raise NotationError(
            "The file does not say which tile set it uses. Give tileset as one of {names}.", names=names
        )
    return fitting[0] if fitting else usual


def _check_nicknames(text: str) -> None:
    nicknames = dict(_PLAYER.findall(text)).values()
    if len(set(nicknames)) < len(nicknames):
        raise NotationError(
            "Two players have the same nickname, so I cannot tell their turns apart. Rename one."
        )


def read(data: bytes, tileset: TileSet, known: Mapping[str, TileSet] | None = None) -> Record:
    """Rescore a game. If the file shows that it uses one of the `known` sets, that stands in for `tileset`."""
    check_size(len(data))
    text = decode(data)
    _check_nicknames(text)
    record = Record(ScoreSheet(_tileset_of(text, tileset, known or {})), [], [])
    totals: dict[str, int] = {}
    in_note = False
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        event = _EVENT.fullmatch(line)
        try:
            if event and not (in_note and event[1] not in totals and not re.search(r"\s[+-]\d", line)):
                _add_event(record, totals, number, event[1], event[2].replace("−", "-").split())
                in_note = False
            elif line.startswith("#"):
                in_note = in_note or line.startswith(("#note", "#description"))
            elif line and not in_note:
                raise NotationError("A line of GCG begins with # or with >name:")
        except WordplayError as error:
            raise NotationError("Line {number}: {error}", number=number, error=error.phrase) from None
    if not record.recorded and "#player1" not in text:
        raise NotationError("There is no game in this file: it has no #player1 line and no turn.")
    return record


def _write_turn(entry: Entry, tileset: TileSet) -> str:
    turn, rack = entry.turn, entry.turn.rack
    if placing := entry.placing:
        word = "".join(placing.new_tiles.get(square, EMPTY) for square in placing.play.squares)
        # Readers insist on a rack for a play. Where we never saw one, the tiles played are what is known.
        rack = rack or "".join(sorted(as_rack(word).elements()))
        deed = f"{placing.play.position} {tileset.notate(word)}"
    else:
        tiles = tileset.notate(turn.tiles)
        rack = rack or (turn.tiles if turn.action in (Action.EXCHANGE, Action.LEFT) else "")
        deed = {
            Action.PASS: "-",
            Action.WITHDRAW: "--",
            Action.EXCHANGE: f"-{tiles or turn.count}",
            Action.CHALLENGE: "(challenge)",
            Action.TIME: "(time)",
        }.get(turn.action, f"({tiles})")
    return f"{tileset.notate(rack)} {deed} {entry.score:+} {entry.total}"


def write(sheet: ScoreSheet, names: Mapping[str, str] | None = None) -> str:
    """A game as GCG. `names` gives a player's name where the sheet has only an id."""
    lines = ["#character-encoding UTF-8"]
    nicknames: dict[str, str] = {}
    players = [*sheet.totals, "Player 1", "Player 2"] if not sheet.totals else [*sheet.totals, "Player 2"]
    for number, player in enumerate(players[: max(len(sheet.totals), 2)], 1):
        name = " ".join((names or {}).get(player, player).split())
        nickname = re.sub(r"[\s:]", "_", name)[:MAX_NAME]
        while not nickname or nickname in nicknames.values():
            nickname = f"{number}{nickname}"[:MAX_NAME]
        nicknames.setdefault(player, nickname)
        lines.append(f"#player{number} {nickname} {name}")
    if sheet.tileset.name != DEFAULT:
        lines.append(f"#tile-distribution {sheet.tileset.name}")
    lines += [f">{nicknames[each.turn.player]}: {_write_turn(each, sheet.tileset)}" for each in sheet.entries]
    return "\n".join(lines) + "\n"
