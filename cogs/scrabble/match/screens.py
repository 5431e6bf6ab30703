"""What a player's panel shows in a match."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import discord

from cogs.common.buttons import Button, button, view_of
from cogs.common.replies import Message
from cogs.common.text import bold, lines, member, sentences, small
from cogs.scrabble.match import buttons, text
from cogs.scrabble.match.buttons import GO
from cogs.scrabble.match.text import Scene
from cogs.scrabble.panel import Screen, your_tiles
from cogs.scrabble.previews import Preview, Routes
from cogs.scrabble.text import place_name
from core.phrases import Phrase, spoken, tr, trn
from core.pictures import table_picture
from core.pictures.canvas import Picture
from core.pictures.table_picture import Total
from core.rules.players import COMPUTER
from core.rules.scrabble.board import Placing, Square
from core.scrabble.matches.hints import PlayHint, Stage


class Seat(NamedTuple):
    """A match, as one of its players sees it."""

    scene: Scene
    number: int
    rack: str  # in the order that they have given it
    hint: PlayHint | None

    @property
    def is_playing(self) -> bool:
        """True until the match is over, or they have left it."""
        return not self.scene.match.finish and self.number in self.scene.match.active

    @property
    def may_play(self) -> bool:
        """True if it is their turn to lay tiles."""
        match = self.scene.match
        return self.is_playing and match.turn == self.number and not match.awaits_challenge


def _totals(seat: Seat) -> Iterator[Total]:
    header, match, known, _ = seat.scene
    lit = match.winners if match.finish else [match.turn]
    for number, (user_id, total) in enumerate(zip(header.players, match.totals, strict=True)):
        if number == seat.number:
            label = tr("You")
        elif user_id and user_id in known:
            label = known[user_id].shown
        else:
            label = member(COMPUTER) if user_id == COMPUTER else f"#{number + 1}"
        yield Total(label, str(total), "•" if number == seat.number else f"#{number + 1}", number in lit)
    yield Total(tr("Bag"), str(len(match.bag)), "…")


def _picture(seat: Seat, latest: Placing | None, rack: str, outlined: Sequence[Square] = ()) -> Picture:
    board = latest.board if latest else seat.scene.match.sheet.board
    return table_picture.draw(board, latest, rack, list(_totals(seat)), outlined)


def back(seat: Seat) -> Button:
    """To the panel's first screen."""
    return button(tr("Back"), "match-panel", seat.scene.header.id)


def hint_button(seat: Seat) -> Button:
    """The hint's next stage."""
    header, stage = (
        seat.scene.header,
        Stage(min(seat.hint.stage + 1, Stage.WORD)) if seat.hint else Stage.WHERE,
    )
    label = {
        Stage.WHERE: tr("Hint: where?"),
        Stage.LENGTH: tr("Hint: how long?"),
        Stage.WORD: tr("Hint: the word"),
    }
    return button(label[stage], "match-hint", header.id, header.step, stage.value)


def _hint_line(seat: Seat) -> str:
    if seat.hint is None:
        return ""
    play, stage = seat.hint
    count = len(play.word)
    return sentences(
        tr("💡 A word can start on the square with the green frame: {place}.", place=place_name(play)),
        trn("It has {count} letter.", "It has {count} letters.", count) if stage >= Stage.LENGTH else "",
        tr("It is {word}.", word=bold(seat.scene.match.sheet.tileset.show(play.word)))
        if stage is Stage.WORD
        else "",
    )


def _hinted_squares(hint: PlayHint | None) -> list[Square]:
    if hint is None:
        return []
    return hint.play.squares[:1] if hint.stage is Stage.WHERE else hint.play.squares


def _status(seat: Seat) -> str:
    header, match, *_ = scene = seat.scene
    if match.finish:
        return text.result(scene)
    if not seat.is_playing:
        return tr("You have left that match.")
    if header.on_turn == COMPUTER:
        return tr("I am thinking…")
    if match.turn != seat.number:
        return tr("Waiting for {player}.", player=scene.name(match.turn))
    when = text.time_is_up(header)
    if match.awaits_challenge:
        return tr("That was the last tile. Challenge the play, or accept it {when}.", when=when)
    how = tr("Press **Play** and type a word: I will show you where it fits. The first covers the centre.")
    return lines(
        tr("**Your turn.** Time is up {when}.", when=when), how if match.sheet.board.is_empty else ""
    )


def _buttons(seat: Seat, is_a_retry: bool) -> Iterator[Button]:
    header, match, *_ = seat.scene
    if not seat.is_playing:
        yield from buttons.after_the_end(header) if match.finish else ()
        return
    if seat.may_play:
        yield button(tr("Try another") if is_a_retry else tr("Play"), "match-play", header.id, style=GO)
    elif match.turn == seat.number:
        yield buttons.accept(header)
    else:
        yield button(tr("Refresh"), "match-panel", header.id)
    if seat.rack:
        yield button(tr("Shuffle"), "match-shuffle", header.id)
    if seat.may_play:
        yield button(tr("Exchange"), "match-exchange", header.id, disabled=not match.can_exchange)
        yield button(tr("Pass"), "match-ask-pass", header.id, header.step)
    yield button(tr("More"), "match-more", header.id, 0)
    if match.open_play and match.open_play.turn.player != str(seat.number):
        yield buttons.challenge(header)
    if seat.hint:
        yield hint_button(seat)


def turn(seat: Seat, notice: Callable[[], str] = str, *, is_a_retry: bool = False) -> Screen:
    """The first screen: the news, the board and the rack, and what can be done."""
    sheet = seat.scene.match.sheet

    def message() -> Message:
        body = lines(
            *text.news(seat.scene),
            small(text.totals_and_bag(seat.scene)),
            _status(seat),
            your_tiles(seat.rack, sheet.tileset) if seat.is_playing else "",
            _hint_line(seat),
            notice(),
        )
        return Message(body, view_of(*_buttons(seat, is_a_retry)))

    return Screen(message, partial(_picture, seat, sheet.last_play, seat.rack, _hinted_squares(seat.hint)))


def preview(seat: Seat, shown: Preview, draft: int) -> Screen:
    """A word in one of its places, with the tiles that it leaves."""
    match_id, step = seat.scene.header.id, seat.scene.header.step
    routes = Routes(
        pick=("match-pick", match_id, step, draft),
        confirm=("match-confirm", match_id, step, draft),
        try_another=("match-play", match_id),
        back=("match-panel", match_id),
    )
    return Screen(
        lambda: Message(shown.text(), view_of(*shown.controls(routes))),
        partial(_picture, seat, shown.placing, shown.rest_of(seat.rack)),
    )


def question(seat: Seat, asked: Phrase, label: Phrase, name: str, *args: object) -> Screen:
    """A question before a move that cannot be taken back."""

    def message() -> Message:
        go_ahead = button(spoken(label), name, *args, style=discord.ButtonStyle.danger)
        return Message(spoken(asked), view_of(go_ahead, back(seat)))

    return Screen(message)
