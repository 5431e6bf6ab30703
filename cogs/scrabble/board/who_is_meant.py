"""Asking whose move it is, when a name typed in a /board command may be a typo for a player's.

Nothing is stored until the answer: each button's id holds the whole move.
"""

from dataclasses import replace

import discord

from cogs.common.buttons import SEPARATOR, button, view_of
from cogs.common.interactions import Interaction
from cogs.common.replies import Message, reply
from cogs.common.text import bold
from cogs.scrabble.board.players import Players
from core.errors import WordplayError
from core.phrases import tr
from core.rules.scrabble.board import Play
from core.rules.scrabble.scoresheet import MAX_PLAYERS, MAX_TYPED_NAME, Action, ScoreSheet, Turn

NEW_PLAYER = "new"


def _move_fields(turn: Turn) -> str:
    """A play, pass or exchange as text for a button's id, without its player. `answered_turn` reads it back."""
    rack = turn.rack and f"/{turn.rack}"
    if play := turn.play:
        return f"{turn.action} {play.row} {play.column} {play.down:d} {play.word}{rack}"
    return f"{turn.action} {turn.count}{rack}"


async def ask_who_is_meant(interaction: Interaction, players: Players, turn: Turn) -> None:
    """Ask privately whose `turn` it is, with a button for each likely player and, if there is room, for a new one.

    Raises IllegalPlay, without asking, if the move is illegal.
    """
    sheet, meant = players.sheet, players.maybe_meant(turn.player)
    sheet.copy().record(replace(turn, player=meant[0]))  # an illegal move is refused before anyone is asked
    state = ("board-who", len(sheet.entries), _move_fields(turn))
    # A seat goes by its number, since an imported name can be too long for a button's id.
    seats = {name: seat for seat, name in enumerate(sheet.totals)}
    buttons = [
        button(players.called(name)[:MAX_TYPED_NAME], *state, seats[name], style=discord.ButtonStyle.primary)
        for name in meant
    ]

    def message() -> Message:
        newcomer = button(tr("New player: {name}", name=turn.player), *state, NEW_PLAYER, turn.player)
        offered = [*buttons, newcomer] if len(seats) < MAX_PLAYERS else buttons
        question = tr("{name} isn't in this game yet. Whose turn is it?", name=bold(turn.player))
        return Message(question, view_of(*offered, button(tr("Cancel"), "cancel")))

    await reply(interaction, message, private=True)


def answered_turn(sheet: ScoreSheet, turns_then: int, move: str, seat: str, *new_name: str) -> Turn:
    """Rebuild the `Turn` that a button under "Whose turn is it?" stands for, from the parts of its id.

    `seat` is a player's index, or NEW_PLAYER with their name in `new_name`. `turns_then` is how many entries the sheet
    had when the question was asked. Raises WordplayError if that has changed.
    """
    is_seat_gone = seat != NEW_PLAYER and int(seat) >= len(sheet.totals)
    if turns_then != len(sheet.entries) or is_seat_gone:
        raise WordplayError("Someone changed the board first, so I did nothing. Run the command again.")
    player = SEPARATOR.join(new_name) if seat == NEW_PLAYER else list(sheet.totals)[int(seat)]
    move, _, rack = move.partition("/")
    match move.split():
        case [action, row, column, down, word]:
            return Turn(player, Action(action), Play(int(row), int(column), down == "1", word), rack=rack)
        case fields:
            return Turn(player, Action(fields[0]), count=int(fields[1]), rack=rack)
