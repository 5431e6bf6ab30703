"""The text, buttons and picture of each screen of a player's private panel in a match."""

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
from cogs.scrabble.panel import Screen, warning, your_tiles
from cogs.scrabble.previews import Preview, Routes
from cogs.scrabble.text import direction, place_name
from core.errors import WordplayError
from core.phrases import Phrase, spoken, tr, trn
from core.pictures import table_picture
from core.pictures.canvas import Picture
from core.pictures.table_picture import Total
from core.rules.players import COMPUTER
from core.rules.scrabble.board import Placing, Square
from core.scrabble.matches.hints import PlayHint, Stage
from core.store.scrabble.match_notes import Notes


class SeatedPlayer(NamedTuple):
    """One player's view of a match: the public `scene`, and their own seat, rack and any hint taken this turn."""

    scene: Scene
    seat: int
    rack: str  # in the order that they have given it
    hint: PlayHint | None
    notes: Notes  # with the word that they last typed this turn

    @property
    def is_playing(self) -> bool:
        """True while the match is running and this player has not left it."""
        return not self.scene.match.finish and self.seat in self.scene.match.active

    @property
    def may_play(self) -> bool:
        """True if it is this player's turn to lay tiles, and not only to accept or challenge the final play."""
        match = self.scene.match
        return self.is_playing and match.turn == self.seat and not match.awaits_challenge


def _totals(player: SeatedPlayer) -> Iterator[Total]:
    """Yield the figures to draw beside a player's board: each player's score, and then the tiles left in the bag.

    The score of the player on turn is highlighted, or at the end those of the winners.
    """
    header, match, known, _ = player.scene
    lit = match.winners if match.finish else [match.turn]
    for seat, (user_id, total) in enumerate(zip(header.players, match.totals, strict=True)):
        if seat == player.seat:
            label = tr("You")
        elif user_id and user_id in known:
            label = known[user_id].shown
        else:
            label = member(COMPUTER) if user_id == COMPUTER else f"#{seat + 1}"
        yield Total(label, str(total), "•" if seat == player.seat else f"#{seat + 1}", seat in lit)
    yield Total(tr("Bag"), str(len(match.bag)), "…")


def _picture(
    player: SeatedPlayer, latest: Placing | None, rack: str, outlined: Sequence[Square] = ()
) -> Picture:
    """Draw a player's private picture of a match: the board, the scores and a `rack`.

    The `latest` play, if any, is marked on the board, and the `outlined` squares show a hint.
    """
    board = latest.board if latest else player.scene.match.sheet.board
    return table_picture.draw(board, latest, rack, list(_totals(player)), outlined)


def back(player: SeatedPlayer) -> Button:
    """The Back button, which returns a player's private view of a match to its main screen."""
    return button(tr("Back"), "match-panel", player.scene.header.id)


def hint_button(player: SeatedPlayer) -> Button:
    """The button that asks for the next part of a hint: where the play goes, then its length, then its word."""
    header = player.scene.header
    stage = Stage(min(player.hint.stage + 1, Stage.WORD)) if player.hint else Stage.WHERE
    label = {
        Stage.WHERE: tr("Hint: where?"),
        Stage.LENGTH: tr("Hint: how long?"),
        Stage.WORD: tr("Hint: the word"),
    }
    return button(label[stage], "match-hint", header.id, header.step, stage.value)


def _hint_line(player: SeatedPlayer) -> str:
    """The text of all that this turn's hint has told the player so far, or "" if they have taken none."""
    if player.hint is None:
        return ""
    play, stage = player.hint
    count = len(play.word)
    return sentences(
        tr("💡 A good word starts on the square with the green frame: {place}.", place=place_name(play)),
        trn("It has {count} letter.", "It has {count} letters.", count) if stage >= Stage.LENGTH else "",
        tr("It is {word}.", word=bold(player.scene.match.sheet.tileset.show(play.word)))
        if stage is Stage.WORD
        else "",
    )


def reminder(player: SeatedPlayer, refused: WordplayError | None) -> str:
    """The text above the field for a word, since the form hides the board: the rack, the last play and any hint.

    `refused` is why the word that they typed last cannot be played, if it cannot.
    """
    sheet = player.scene.match.sheet
    last = tr("The board is empty, so any word from your tiles will do.")
    if placing := sheet.last_play:
        word = bold(player.scene.vocabulary.masked(sheet.tileset.language.upper(placing.words[0].word)))
        last = tr(
            "Last word on the board: {word}, {direction}.", word=word, direction=direction(placing.play)
        )
    return lines(your_tiles(player.rack, sheet.tileset), last, _hint_line(player), warning(refused))


def _hinted_squares(hint: PlayHint | None) -> list[Square]:
    """The squares to outline for a hint: where its word starts, or all of them once its length has been told."""
    if hint is None:
        return []
    return hint.play.squares[:1] if hint.stage is Stage.WHERE else hint.play.squares


def _status(player: SeatedPlayer) -> str:
    """The text that tells a player where their match stands: whose turn it is and their time, or the result."""
    header, match, *_ = scene = player.scene
    if match.finish:
        return text.result(scene)
    if not player.is_playing:
        return tr("You have left that match.")
    if header.on_turn == COMPUTER:
        return tr("I am thinking…")
    if match.turn != player.seat:
        return tr("Waiting for {player}.", player=scene.name(match.turn))
    when = text.time_is_up(header)
    if match.awaits_challenge:
        return tr(
            "That word used the last tile. Press **Accept**, or **Challenge** if you think it isn't real. "
            "Time runs out {when}.",
            when=when,
        )
    how = tr("Press **Play** and type a word from your tiles. I'll show you where it fits.")
    return lines(
        tr("**Your turn.** Your time runs out {when}.", when=when), how if match.sheet.board.is_empty else ""
    )


def _buttons(player: SeatedPlayer, is_a_retry: bool) -> Iterator[Button]:
    """Yield the buttons of a player's main screen as the match stands. With `is_a_retry`, Play reads Try another."""
    header, match, *_ = player.scene
    if not player.is_playing:
        yield from buttons.after_the_end(header) if match.finish else ()
        return
    if player.may_play:
        yield button(tr("Try another") if is_a_retry else tr("Play"), "match-play", header.id, style=GO)
    elif match.turn == player.seat:
        yield buttons.accept(header)
    else:
        yield button(tr("Refresh"), "match-panel", header.id)
    if player.rack:
        yield button(tr("Shuffle"), "match-shuffle", header.id)
    if player.may_play:
        yield button(tr("Exchange"), "match-exchange", header.id, disabled=not match.can_exchange)
        yield button(tr("Pass"), "match-ask-pass", header.id, header.step)
    yield button(tr("More"), "match-more", header.id, 0)
    if match.open_play and match.open_play.turn.player != str(player.seat):
        yield buttons.challenge(header)
    if player.hint:
        yield hint_button(player)


def turn(player: SeatedPlayer, notice: Callable[[], str] = str, *, is_a_retry: bool = False) -> Screen:
    """The main screen of a player's private view of a match: the latest moves, the board, their rack and buttons.

    `notice` words an extra last line, such as a refusal. `is_a_retry` labels the Play button Try another.
    """
    sheet = player.scene.match.sheet

    def message() -> Message:
        body = lines(
            *text.news(player.scene),
            small(text.totals_and_bag(player.scene)),
            _status(player),
            your_tiles(player.rack, sheet.tileset) if player.is_playing else "",
            _hint_line(player),
            notice(),
        )
        return Message(body, view_of(*_buttons(player, is_a_retry)))

    return Screen(
        message, partial(_picture, player, sheet.last_play, player.rack, _hinted_squares(player.hint))
    )


def preview(player: SeatedPlayer, shown: Preview, draft: int) -> Screen:
    """The screen that shows a typed word on the board before it is confirmed, with the tiles that it would leave.

    `draft` is the number of the stored word, which the buttons carry in place of its letters.
    """
    match_id, step = player.scene.header.id, player.scene.header.step
    routes = Routes(
        pick=("match-pick", match_id, step, draft),
        confirm=("match-confirm", match_id, step, draft),
        try_another=("match-play", match_id),
        back=("match-panel", match_id),
    )
    return Screen(
        lambda: Message(shown.text(), view_of(*shown.controls(routes))),
        partial(_picture, player, shown.placing, shown.rest_of(player.rack)),
    )


def question(player: SeatedPlayer, asked: Phrase, label: Phrase, name: str, *args: object) -> Screen:
    """The screen that asks a player to confirm a move that cannot be taken back, such as resigning.

    Its red button has this `label`, and calls the handler `name` with `args`.
    """

    def message() -> Message:
        go_ahead = button(spoken(label), name, *args, style=discord.ButtonStyle.danger)
        return Message(spoken(asked), view_of(go_ahead, back(player)))

    return Screen(message)
