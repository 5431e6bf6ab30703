"""A whole game of tiles: the bag, the racks, turns, challenges and the end.

A match is a value. Each move returns the next one, or raises `IllegalPlay`. Players are seats, counted from 0,
and whoever calls supplies the shuffling and the dictionary.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum

from core.rules.scrabble.board import IllegalPlay, Play, as_rack
from core.rules.scrabble.placings import (
    IsBlocked,
    IsWord,
    from_rack,
    invalid_words,
    nothing_is_blocked,
    require_unblocked,
    require_valid,
)
from core.rules.scrabble.scoresheet import MAX_TURNS, Action, Entry, ScoreSheet, Turn
from core.rules.tiles import TileSet

Shuffle = Callable[[str], str]

SCORELESS_TURNS = 6
CHALLENGE_BONUS = 5
LONGEST = MAX_TURNS - 10  # lines of the sheet, leaving room to count the last racks


class Challenge(StrEnum):
    """What happens to a play that is not in the word list."""

    VOID = "void"  # it is refused, at no cost
    FIVE_POINT = "five-point"  # it stands unless challenged; a wrong challenge gives its player five points
    DOUBLE = "double"  # the same, but a wrong challenge costs the challenger a turn


class Finish(StrEnum):
    """How a match ended."""

    WENT_OUT = "went_out"
    SCORELESS = "scoreless"
    RESIGNED = "resigned"
    STOPPED = "stopped"  # from outside, with no result


@dataclass(frozen=True)
class Match:
    """A whole game at one moment: its score sheet, racks, bag and turn. The sheet names players by seat: "0", "1"."""

    sheet: ScoreSheet
    challenge: Challenge
    racks: tuple[str, ...] = field(repr=False)
    bag: str = field(repr=False)  # drawn from the front
    turn: int = 0
    drawn: str | None = field(default=None, repr=False)  # after the last play, while that can be challenged
    resigned: frozenset[int] = frozenset()
    to_skip: frozenset[int] = frozenset()  # they lose their next turn
    finish: Finish | None = None

    @property
    def totals(self) -> list[int]:
        """Each seat's score."""
        return [self.sheet.totals[str(seat)] for seat in range(len(self.racks))]

    @property
    def active(self) -> list[int]:
        """The seats that have not resigned."""
        return [seat for seat in range(len(self.racks)) if seat not in self.resigned]

    @property
    def open_play(self) -> Entry | None:
        """The score sheet's entry for the last play, while that can still be challenged; or else None."""
        return self.sheet.entries[-1] if self.drawn is not None and not self.finish else None

    @property
    def awaits_challenge(self) -> bool:
        """True if someone has played their last tile, and that play has yet to be challenged or accepted."""
        return not self.finish and not all(self.racks)

    @property
    def can_exchange(self) -> bool:
        """True if the bag holds at least a full rack of tiles, which an exchange needs."""
        return len(self.bag) >= self.sheet.tileset.rack_size

    @property
    def winners(self) -> list[int]:
        """The seats that have won: several in a draw, and none in a match that was stopped or still goes on."""
        if self.finish in (None, Finish.STOPPED):
            return []
        best = max(self.totals[seat] for seat in self.active)
        return [seat for seat in self.active if self.totals[seat] == best]


def blank_sheet(tileset: TileSet, players: int) -> ScoreSheet:
    """A score sheet with no turns, and a total of 0 for each seat."""
    return ScoreSheet(tileset, totals={str(seat): 0 for seat in range(players)})


def deal(tileset: TileSet, players: int, challenge: Challenge, shuffle: Shuffle) -> Match:
    """Begin a match: shuffle the bag and fill each player's rack. Raises IllegalPlay if the set has too few tiles."""
    bag, size = shuffle("".join(tileset.bag().elements())), tileset.rack_size
    if len(bag) < players * size:
        raise IllegalPlay(
            "That tile set is too small for so many players. Play with fewer, or choose another set."
        )
    racks = tuple(_sorted(bag[seat * size : (seat + 1) * size]) for seat in range(players))
    return Match(blank_sheet(tileset, players), challenge, racks, bag[players * size :])


def _sorted(tiles: str) -> str:
    return "".join(sorted(tiles))


def _recorded(match: Match, *turns: Turn) -> Match:
    """A copy of the match with these turns scored and added to its sheet."""
    sheet = match.sheet.copy()
    for turn in turns:
        sheet.record(turn)
    return replace(match, sheet=sheet)


def _with_rack(match: Match, seat: int, rack: str) -> Match:
    """A copy of the match in which this seat holds `rack`."""
    return replace(match, racks=(*match.racks[:seat], _sorted(rack), *match.racks[seat + 1 :]))


def _refilled(match: Match, seat: int, spent: Counter[str]) -> tuple[Match, str]:
    """Take the `spent` tiles off a seat's rack and draw as many. Returns the new match, and the tiles drawn."""
    drawn, bag = match.bag[: spent.total()], match.bag[spent.total() :]
    kept = "".join((Counter(match.racks[seat]) - spent).elements())
    return replace(_with_rack(match, seat, kept + drawn), bag=bag), drawn


def _scoreless_run(sheet: ScoreSheet) -> int:
    """How many turns in a row have scored nothing, up to the last. A play that was challenged off is one."""
    run, was_withdrawn = 0, False
    for entry in reversed(sheet.entries):
        if entry.turn.action in (Action.PLAY, Action.PASS, Action.EXCHANGE):
            if entry.score and not was_withdrawn:
                break
            run += 1
        was_withdrawn = entry.turn.action is Action.WITHDRAW
    return run


def _gone_out(match: Match) -> int:
    """The seat whose rack is empty."""
    return match.racks.index("")


def _finished(match: Match, finish: Finish) -> Match:
    """Return the match ended for the reason `finish`, with the tiles left on the racks scored.

    Each player still in it loses the value of their own, and one who has played their last tile gains the total.
    """
    left = [(seat, match.racks[seat]) for seat in match.active if match.racks[seat]]
    turns = [Turn(str(seat), Action.LEFT, tiles=rack, rack=rack) for seat, rack in left]
    if finish is Finish.WENT_OUT and _gone_out(match) not in match.resigned:
        tiles = _sorted("".join(rack for _, rack in left))
        turns.insert(0, Turn(str(_gone_out(match)), Action.OUT_ONCE, tiles=tiles))
    return replace(_recorded(match, *turns), drawn=None, finish=finish)


def _settled(match: Match) -> Match:
    """Return the match ended if it is over, or else as it is.

    It is over when someone has played their last tile and can no longer be challenged, after six scoreless turns in a
    row, or when the score sheet is full.
    """
    if match.awaits_challenge:
        return match if match.open_play else _finished(match, Finish.WENT_OUT)
    if _scoreless_run(match.sheet) >= SCORELESS_TURNS or len(match.sheet.entries) >= LONGEST:
        return _finished(match, Finish.SCORELESS)
    return match


def _next_turn(match: Match) -> Match:
    """Pass the turn to the next seat that is still playing, skipping any that lost a turn to a wrong challenge."""
    seat, to_skip = match.turn, match.to_skip
    while True:
        seat = (seat + 1) % len(match.racks)
        if seat in to_skip and not match.awaits_challenge:
            to_skip -= {seat}
        elif seat not in match.resigned and match.racks[seat]:
            return replace(match, turn=seat, to_skip=to_skip)


def _accepted(match: Match) -> Match:
    """Return the match after the player on turn declines to challenge the play that used someone's last tile.

    The next player may then challenge it; or if all have let it stand, the match ends.
    """
    seats, gone_out = len(match.racks), _gone_out(match)
    following = _next_turn(match)
    has_come_round = (following.turn - gone_out) % seats <= (match.turn - gone_out) % seats
    return _settled(replace(match, drawn=None) if has_come_round else following)


def allows_hints(rule: Challenge, consenting: int, people: int) -> bool:
    """True if a match may have hints: its `rule` allows no challenges, and its players agree.

    `consenting` is how many of its `people`, the human players, have agreed. One person alone need not. A hint is a
    valid word, which a match with challenges must not give away.
    """
    return rule is Challenge.VOID and (people == 1 or consenting == people)


def require_playing(match: Match, seat: int) -> None:
    """Raise IllegalPlay if the match is over, or the player in this seat has resigned."""
    if match.finish:
        raise IllegalPlay("That match is over. Start a new one with /play.")
    if seat in match.resigned:
        raise IllegalPlay("You have left that match.")


def require_turn(match: Match, seat: int, *, to_accept: bool = False) -> None:
    """Raise IllegalPlay unless the player in this seat may move now.

    After someone has played their last tile, the only move left is to accept that play. Pass `to_accept` if the move is
    one that does so.
    """
    require_playing(match, seat)
    if seat != match.turn:
        raise IllegalPlay("It's not your turn yet. You can look at your tiles while you wait.")
    if match.awaits_challenge and not to_accept:
        raise IllegalPlay(
            "The last tile has been played. Press Accept to finish, or Challenge if you think the word "
            "isn't real."
        )


def play(
    match: Match, seat: int, move: Play, is_word: IsWord, is_blocked: IsBlocked = nothing_is_blocked
) -> Match:
    """Make a play from a seat's rack, draw new tiles, and return the match.

    Raises IllegalPlay if it is out of turn, does not fit or makes a blocked word; and in a match with no challenges,
    if a word fails `is_word`.
    """
    require_turn(match, seat)
    placing = from_rack(match.sheet.board, move, match.racks[seat])
    require_unblocked(placing, is_blocked)
    if match.challenge is Challenge.VOID:
        require_valid(placing, is_word)
    match = _recorded(match, Turn(str(seat), Action.PLAY, placing.play, rack=match.racks[seat]))
    match, drawn = _refilled(match, seat, as_rack("".join(placing.new_tiles.values())))
    return _settled(_next_turn(replace(match, drawn=None if match.challenge is Challenge.VOID else drawn)))


def require_exchange(match: Match) -> None:
    """Raise IllegalPlay if the bag holds too few tiles for an exchange."""
    if not match.can_exchange:
        raise IllegalPlay(
            "You can't exchange: the bag has fewer than {size} tiles. Play a word, or pass.",
            size=match.sheet.tileset.rack_size,
        )


def exchange(match: Match, seat: int, tiles: str, shuffle: Shuffle) -> Match:
    """Swap `tiles` from a seat's rack for new ones, and return the match.

    The old ones go into the bag after the draw. Raises IllegalPlay if it is out of turn, the rack lacks them, or the
    bag is too low.
    """
    require_turn(match, seat)
    rack, tileset = match.racks[seat], match.sheet.tileset
    require_exchange(match)
    if lacking := Counter(tiles) - Counter(rack):
        raise IllegalPlay(
            "You don't have these tiles: {tiles}. Check your tiles, and try again.",
            tiles=tileset.show("".join(lacking.elements())),
        )
    match = _recorded(match, Turn(str(seat), Action.EXCHANGE, tiles=tiles, count=len(tiles), rack=rack))
    match, _ = _refilled(match, seat, Counter(tiles))
    return _settled(_next_turn(replace(match, bag=shuffle(match.bag + tiles), drawn=None)))


def pass_turn(match: Match, seat: int) -> Match:
    """Pass a seat's turn, and return the match. Raises IllegalPlay if it is not their turn.

    After someone has played their last tile, a pass accepts that play in place of challenging it.
    """
    require_turn(match, seat, to_accept=True)
    if match.awaits_challenge:
        return _accepted(match)
    match = replace(match, drawn=None)
    return _settled(_next_turn(_recorded(match, Turn(str(seat), Action.PASS, rack=match.racks[seat]))))


def challenge(match: Match, seat: int, is_word: IsWord, shuffle: Shuffle) -> Match:
    """Challenge the last play, and return the match.

    Any other player may, until the next move is made. A play with an invalid word comes off the board. A valid one
    earns its player five points, or under the double rule costs the challenger a turn.
    """
    require_playing(match, seat)
    if match.challenge is Challenge.VOID:
        raise IllegalPlay("You don't need to challenge in this match: I check every word myself.")
    last, drawn = match.open_play, match.drawn or ""
    if last is None or last.placing is None or last.turn.player == str(seat):
        raise IllegalPlay(
            "There is nothing to challenge. You can only challenge another player's word right after it's played."
        )
    match, player, rack = replace(match, drawn=None), last.turn.player, last.turn.rack
    if invalid_words(last.placing, is_word):
        had_gone_out = match.awaits_challenge
        match = _with_rack(_recorded(match, Turn(player, Action.WITHDRAW, rack=rack)), int(player), rack)
        if had_gone_out:  # those who have accepted the play have not had their turn
            match = _next_turn(replace(match, turn=int(player)))
        return _settled(replace(match, bag=shuffle(match.bag + drawn)))
    if match.challenge is Challenge.FIVE_POINT:
        bonus = Turn(player, Action.CHALLENGE, rack=match.racks[int(player)], points=CHALLENGE_BONUS)
        return _settled(_recorded(match, bonus))
    if seat == match.turn:
        return pass_turn(match, seat)
    return _settled(replace(match, to_skip=match.to_skip | {seat}))


def resign(match: Match, seat: int) -> Match:
    """Take a seat out of the match, and return it.

    With two or more left it goes on, and this rack stays out of play.
    """
    require_playing(match, seat)
    match = replace(match, resigned=match.resigned | {seat})
    if len(match.active) == 1:
        return replace(match, drawn=None, finish=Finish.RESIGNED)
    if seat != match.turn:
        return match
    return _accepted(match) if match.awaits_challenge else _next_turn(match)


def time_out(match: Match) -> Match:
    """The match after the player on turn runs out of time.

    They resign, unless they had only to accept the last play.
    """
    return (pass_turn if match.awaits_challenge else resign)(match, match.turn)


def stop(match: Match) -> Match:
    """End the match with no result."""
    return replace(match, drawn=None, finish=Finish.STOPPED)
