"""What every party has, a word bomb included: seats, turns, lives and the clock."""

from collections.abc import Container
from dataclasses import replace

from core.errors import WordplayError
from core.rules.players import COMPUTER, Level
from core.rules.shiritori.state import Game, GameKind, Outcome, Seat

MIN_PLAYERS = 2
MAX_PLAYERS = 50
SHORTEST_TURN = 8  # seconds
WORDS_PER_SECOND = 3  # the clock loses a second each time this many words are played


def seat_of(game: Game, player: int | None) -> int | None:
    """Return the index in `game.seats` of a player's seat, or None if they have none."""
    return next((index for index, seat in enumerate(game.seats) if seat.player == player), None)


def is_in(game: Game, player: int) -> bool:
    """True if the player has a seat in the game and at least one life left."""
    return any(seat.player == player and seat.lives for seat in game.seats)


def with_seat(game: Game, index: int, seat: Seat) -> Game:
    """Return the game with `seat` in place of the seat at `index`."""
    return game._replace(seats=(*game.seats[:index], seat, *game.seats[index + 1 :]))


def _with_lives(game: Game, index: int, lives: int, has_left: bool = False) -> Game:
    """Return the game with the `lives` and `has_left` of the seat at `index` set to these."""
    return with_seat(game, index, game.seats[index]._replace(lives=lives, has_left=has_left))


def may_play_alone(game: Game) -> bool:
    """True if one player may start this lobby alone: a word bomb with no computer player and no words yet.

    A restored lobby may hold other people's words, which must not count toward a personal best.
    """
    return game.rules.traits.may_be_solo and not game.length and not game.rules.opponent


def _check_lobby(game: Game) -> None:
    """Raise `WordplayError` if the game has begun, and so is no longer a lobby."""
    if game.turn is not None:
        raise WordplayError(
            "This game has already begun. Wait for the next one, or start your own with /play."
        )


def join(game: Game, player: int) -> Game:
    """Return the lobby with a seat for the player. Raises if it has begun, is full or has them already."""
    _check_lobby(game)
    if seat_of(game, player) is not None:
        raise WordplayError("You have already joined. Press Start when everyone is in.")
    if len(game.seats) >= MAX_PLAYERS:
        raise WordplayError(
            "This game is full, with {limit} players. Wait for the next one.", limit=MAX_PLAYERS
        )
    return game._replace(seats=(*game.seats, Seat(player, game.rules.party_lives)))


def with_opponent(game: Game, level: Level | None) -> Game:
    """Return the lobby with the computer seated at `level`, or for None without it. Raises if the game has begun."""
    _check_lobby(game)
    people = tuple(seat for seat in game.seats if seat.player != COMPUTER)
    game = game._replace(rules=replace(game.rules, opponent=level), seats=people)
    return join(game, COMPUTER) if level else game


def leave(game: Game, player: int) -> Game:
    """Return the game without a player: a lobby drops their seat, and a game in play takes all their lives.

    That may pass the turn or end the game. Raises `WordplayError` if they are not in it.
    """
    index = seat_of(game, player)
    if index is None or not is_in(game, player):
        raise WordplayError("You are not in this game. /play shows your games.")
    if game.turn is None:
        return game._replace(seats=game.seats[:index] + game.seats[index + 1 :])
    game = _decide(_with_lives(game, index, 0, has_left=True))
    return pass_turn(game) if index == game.turn else game


def begin(game: Game) -> Game:
    """Return a lobby's game at its first turn. People go in the order in which they joined, and the computer last.

    Raises `WordplayError` if it has too few players or has begun already.
    """
    _check_lobby(game)
    if not game.seats:
        raise WordplayError("Nobody has joined yet. Press Join first.")
    if len(game.seats) < MIN_PLAYERS and not may_play_alone(game):
        raise WordplayError(
            "A party needs at least {min_players} players. Ask someone to press Join.",
            min_players=MIN_PLAYERS,
        )
    if len(game.seats) == 1 and game.kind is not GameKind.DM:
        game = game._replace(kind=GameKind.SOLO)
    return game._replace(seats=tuple(sorted(game.seats, key=lambda seat: seat.player == COMPUTER)), turn=0)


def _decide(game: Game) -> Game:
    """Return the party, ended if only one player has lives left, or if a player who was alone has none."""
    standing = [seat.player for seat in game.seats if seat.lives]
    if game.kind.is_played_alone:
        return game if standing else game._replace(outcome=Outcome.SOLO_OVER)
    return game._replace(outcome=Outcome.LAST_STANDING, winner=standing[0]) if len(standing) == 1 else game


def lose_life(game: Game) -> Game:
    """Return the game with one life fewer for the player on turn. If only one player is then left, they win."""
    assert game.turn is not None
    return _decide(_with_lives(game, game.turn, game.seats[game.turn].lives - 1))


def _may_return(seat: Seat, barred: Container[int]) -> bool:
    """True if a seat's player may play again: they have not resigned, been barred or asked to be forgotten."""
    return seat.player is not None and not seat.has_left and seat.player not in barred


def reopened(game: Game, loser: int | None, barred: Container[int]) -> Game:
    """Return an ended game with turns as it should go on, once a moderator restores it.

    `loser`, whose mistake ended it, gets one life and the turn; it is None if no one's did. Players who resigned, had
    their data erased or are among the `barred` ids are out. With too few left, it is a lobby again.
    """
    if loser is not None and (index := seat_of(game, loser)) is not None:
        game = _with_lives(game, index, 1, game.seats[index].has_left)._replace(turn=index)
    seats = tuple(seat if _may_return(seat, barred) else seat._replace(lives=0) for seat in game.seats)
    standing = tuple(seat for seat in seats if seat.lives)
    if game.turn is None or len(standing) < (1 if game.kind.is_played_alone else MIN_PLAYERS):
        return game._replace(seats=standing, turn=None, kind=game.kind.before_start)
    game = game._replace(seats=seats) if seats[game.turn].lives else pass_turn(game._replace(seats=seats))
    return to_a_person(game)


def to_a_person(game: Game) -> Game:
    """Return the game with the turn passed on if it is the computer's, for when it cannot be asked to move."""
    return pass_turn(game) if game.on_turn == COMPUTER else game


def pass_turn(game: Game) -> Game:
    """Return the game with the turn passed to the next player who has a life. One without turns is unchanged."""
    if game.turn is None or game.outcome:
        return game
    order = [*range(game.turn + 1, len(game.seats)), *range(game.turn + 1)]
    prompt = game.prompt and game.prompt._replace(faults=())
    return game._replace(turn=next(index for index in order if game.seats[index].lives), prompt=prompt)


def turn_seconds(game: Game) -> int:
    """Return the seconds that the player on turn has: the rules' time, less one for every three words, down to 8."""
    return max(SHORTEST_TURN, game.rules.turn_seconds - game.length // WORDS_PER_SECOND)


def reseated(game: Game, barred: Container[int]) -> tuple[Seat, ...]:
    """Return the seats for a new lobby with this game's players, each with full lives.

    Those who resigned, had their data erased or are among the `barred` ids are left out.
    """
    return tuple(
        Seat(seat.player, game.rules.party_lives) for seat in game.seats if _may_return(seat, barred)
    )


def anonymised(game: Game, player: int) -> Game:
    """Return the game with the player's id removed from their seat, for a member who has asked to be forgotten."""
    seats = (seat._replace(player=None) if seat.player == player else seat for seat in game.seats)
    return game._replace(seats=tuple(seats))
