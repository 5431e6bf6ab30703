"""GCG, the game record of Quackle, Macondo and Woogles (poslfit.com/scrabble/gcg)."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from core.errors import WordplayError, quoted
from core.files import decode
from core.phrases import Phrase, listed
from core.rules.scrabble.board import EMPTY, as_rack
from core.rules.scrabble.scoresheet import MAX_TYPED_NAME, MOVES, Action, Entry, ScoreSheet, Turn
from core.rules.tiles import TileSet
from core.scrabble.gcg_header import MAX_NAME, Player, Pragmas, set_with_tiles
from core.scrabble.notation import NotationError, is_position, read_play
from core.tilesets import DEFAULT

MAX_BYTES = 128 * 1024
MAX_TURN_LINE = 1000  # characters; a note's lines may be longer

# It ends on a score and a total, as no line of a note does.
_MISTYPED_TURN = re.compile(r">\S++(?: ++\S++){1,4}? ++[+-]\d++ ++-?\d++$")
_EVENT = re.compile(r">\s*+([^\s:]++)\s*+:(.*)")
_NUMBER = re.compile(r"[+-]{0,2}[0-9]{1,5}")


class Discrepancy(NamedTuple):
    """A line of a GCG file whose score or running total is not what the rules give."""

    line: int
    word: str  # empty if the turn was no play
    recorded: int
    correct: int
    is_total: bool = False  # it is the running total that is wrong, not the turn's score


@dataclass
class Record:
    """A game read from a GCG file: its score sheet by our rules, and where the file's own figures differ."""

    sheet: ScoreSheet
    recorded: list[int] = field(default_factory=list)  # for each entry of the sheet
    discrepancies: list[Discrepancy] = field(default_factory=list)
    full_names: dict[str, str] = field(default_factory=dict)  # by nickname, where they say more
    notes: list[Phrase] = field(default_factory=list)  # on what the file asks for and does not get

    def with_full_names(self) -> "Record":
        """A copy of the record whose sheet has the players' full names in place of their nicknames."""
        sheet = ScoreSheet(self.sheet.tileset)
        for turn in (entry.turn for entry in self.sheet.entries):
            sheet.record(replace(turn, player=self.full_names.get(turn.player, turn.player)))
        return replace(self, sheet=sheet)


def _read_turn(player: str, fields: list[str], score: int, tileset: TileSet) -> Turn:
    """Parse the fields between a GCG line's name and its score, as a `Turn`.

    They are perhaps a rack, and then what was done. Raises NotationError if they are neither.
    """
    is_play = len(fields) >= 2 and is_position(fields[-2])
    before = fields[: -2 if is_play else -1]
    if not fields or len(before) > 1:
        raise NotationError("I can't read that turn. Write it like this: >name: RACK 8D WORD +24 24.")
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
    """Read a GCG score or total. One with two signs, such as +-5, is negative."""
    return -int(text.lstrip("+-")) if "-" in text else int(text.lstrip("+"))


def _seat_names(players: Sequence[Player]) -> dict[str, list[str]]:
    """Map each nickname in a GCG file to the names that its players get on our score sheet.

    That is the nickname itself, unless players share it, when each is numbered: `NoName 1` and `NoName 2`.
    """
    sharing = Counter(player.nickname for player in players)
    seats: dict[str, list[str]] = {}
    for number, (nickname, _) in enumerate(players, 1):
        seats.setdefault(nickname, []).append(nickname if sharing[nickname] == 1 else f"{nickname} {number}")
    return seats


def _full_names(players: Sequence[Player], on_the_sheet: Sequence[str]) -> dict[str, str]:
    """Each player's full name, by their name on the sheet, where it is theirs alone and short enough to type."""
    seats = _seat_names(players)
    names = {seats[nickname].pop(0): full_name for nickname, full_name in players}
    uses = Counter(name.casefold() for name in (*names.values(), *on_the_sheet))
    return {
        seat: name
        for seat, name in names.items()
        if 0 < len(name) <= MAX_TYPED_NAME and uses[name.casefold()] == 1
    }


class _Rescoring:
    """Scores a GCG file's turns by our rules, one line at a time, and adds them to a `Record`."""

    def __init__(self, record: Record, players: Sequence[Player]) -> None:
        self._record, self._seats = record, _seat_names(players)
        self._totals: dict[str, int] = {}  # as the file has them

    def _whose(self, turn: Turn, score: int, total: int) -> str:
        """Which name on the sheet made a turn, where players may share a nickname.

        It is the one whose running total fits, and among those the one whose turn it is.
        """
        seats = self._seats.get(turn.player, [turn.player])
        earlier = (entry.turn for entry in reversed(self._record.sheet.entries))
        last = next(
            (each.player for each in earlier if each.action in MOVES and each.player in seats), seats[-1]
        )
        if turn.action is Action.WITHDRAW:
            return last
        first = seats.index(last) + (turn.action in MOVES)
        return max(seats[first:] + seats[:first], key=lambda seat: self._totals.get(seat, 0) + score == total)

    def add(self, number: int, nickname: str, fields: list[str]) -> None:
        """Score the turn on line `number`, add it to the record, and note where the file's figures differ."""
        record = self._record
        # Quackle may list the words formed after the total.
        while fields and not _NUMBER.fullmatch(fields[-1]):
            fields.pop()
        if len(fields) < 3 or not all(map(_NUMBER.fullmatch, fields[-2:])):
            raise NotationError("A turn ends with its score and the running total, like +24 24.")
        if len(nickname) > MAX_NAME:
            raise NotationError("A player's name has at most {limit} characters.", limit=MAX_NAME)
        score, total = map(_number, fields[-2:])
        turn = _read_turn(nickname, fields[:-2], score, record.sheet.tileset)
        player = self._whose(turn, score, total)
        entry = record.sheet.record(replace(turn, player=player))
        if turn.action is Action.WITHDRAW:
            score = -record.recorded[-1]  # programs differ in what they write here; the total still tells
        elif score != entry.score:
            word = entry.placing and record.sheet.tileset.show(entry.placing.play.word)
            record.discrepancies.append(Discrepancy(number, word or "", score, entry.score))
        # Each total is checked against the one before it, so that one slip is reported once.
        before = self._totals.get(player, 0)
        if total not in (before + score, before + entry.score):
            record.discrepancies.append(Discrepancy(number, "", total, before + entry.score, is_total=True))
        self._totals[player] = total
        record.recorded.append(score)


class _TurnLine(NamedTuple):
    """A line of a GCG file that is a turn: its line number, its player's nickname, and the text after that."""

    number: int
    nickname: str
    rest: str


def _at_line(number: int, problem: str) -> NotationError:
    """The error for a problem on line `number` of a GCG file."""
    return NotationError("Line {number}: {error}", number=number, error=problem)


def _turn_lines(lines: Sequence[str]) -> Iterator[_TurnLine]:
    """Yield the lines of a GCG file that are turns.

    Raises NotationError for one that is no turn, pragma or note. A note runs on until the next turn, and its lines
    may begin with > too.
    """
    in_note, nicknames = False, set()
    for number, line in enumerate(lines, 1):
        event = _EVENT.fullmatch(line)
        # Inside a note, it takes a known nickname or a score to make a line a turn.
        is_surely_a_turn = event and (event[1] in nicknames or re.search(r"\s[+-]\d", line))
        if event and (is_surely_a_turn or not in_note):
            if len(line) > MAX_TURN_LINE:
                raise _at_line(number, Phrase("A turn has at most {limit} characters.", limit=MAX_TURN_LINE))
            in_note = False
            nicknames.add(event[1])
            nickname, rest = (unicodedata.normalize("NFC", part) for part in event.groups())
            yield _TurnLine(number, nickname, rest.replace("−", "-"))
        elif line.startswith("#"):
            in_note = in_note or line.startswith(("#note", "#description"))
        elif line and (not in_note or _MISTYPED_TURN.match(line)):
            raise _at_line(number, Phrase("Every line of a .gcg file must start with # or with >name:"))


def check_size(size: int) -> None:
    """Raise NotationError if a file of `size` bytes is too big to be a GCG game."""
    if size > MAX_BYTES:
        raise NotationError(
            "That file is too big. Send a .gcg file of {max_bytes} KB or less.", max_bytes=MAX_BYTES // 1024
        )


def read(
    data: bytes, tileset: TileSet, known: Mapping[str, TileSet] | None = None, *, is_chosen: bool = False
) -> Record:
    """Read a game from a GCG file, Scrabble's usual record format, and score its turns by our rules.

    It uses `tileset`, unless the file names one of the `known` sets, has its letters or suggests it by its lexicon or
    board. `is_chosen` says that someone asked for `tileset`, so that such a suggestion is ignored. Raises
    NotationError, naming the line, if one is bad.
    """
    check_size(len(data))
    lines, known = [line.strip() for line in decode(data).split("\n")], known or {}
    header, turns = Pragmas(lines), list(_turn_lines(lines))
    if not turns and not any(line.startswith("#player1") for line in lines):
        raise NotationError("I found no game in that file. Send a .gcg file saved by a Scrabble program.")
    accented = {char.lower() for turn in turns for char in turn.rest if char.isalpha() and not char.isascii()}
    likely = tileset if is_chosen else header.implied_set(tileset, known)
    tileset = header.named_set(known) or set_with_tiles(accented, likely, known)

    record = Record(ScoreSheet(tileset), notes=header.unhonoured(tileset))
    rescoring = _Rescoring(record, header.players)
    for number, nickname, rest in turns:
        try:
            rescoring.add(number, nickname, rest.split())
        except WordplayError as error:
            # A board or a set that we lack is the likeliest cause.
            raise _at_line(number, listed([error.phrase, *record.notes], " ")) from None
    record.full_names = _full_names(header.players, list(record.sheet.totals))
    return record


def _write_turn(entry: Entry, tileset: TileSet) -> str:
    """One entry as a GCG line, without the player's name: `AEINRST 8D RETAINS +66 66`."""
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


def write(sheet: ScoreSheet, names: Mapping[str, str] | None = None, note: str = "") -> str:
    """A score sheet as the text of a GCG file, with any `note` at its end.

    `names` gives a player's name where the sheet has only an id.
    """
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
    if note:
        lines.append(" ".join(["#note", *note.split()]))
    return "\n".join(lines) + "\n"
