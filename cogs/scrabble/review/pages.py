"""A review's pages: a player's summary, and each of their turns with a picture."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

import discord

from cogs.common.buttons import Button, button, view_of
from cogs.common.replies import Message
from cogs.common.text import lines
from cogs.scrabble.review import text
from cogs.scrabble.text import player
from core.phrases import tr
from core.pictures import table_picture
from core.pictures.canvas import Picture
from core.pictures.table_picture import Total
from core.rules.scrabble.board import Board
from core.rules.vocabulary import Vocabulary
from core.scrabble.review.findings import Finding
from core.scrabble.review.shelf import Review
from core.scrabble.search.moves import Move

PRIMARY = discord.ButtonStyle.primary
BEFORE_THE_FIRST, AFTER_THE_LAST = -1, -2  # for buttons that lead nowhere, whose ids must still differ


class View(StrEnum):
    """What a review's page shows: a player's summary, or a turn with its played, better or strongest move."""

    SUMMARY = auto()
    PLAYED = auto()
    BETTER = auto()
    STRONGEST = auto()


class ReviewPage(NamedTuple):
    """One page of a game's review, about the reviewed turn at index `at`.

    `view` says whether it shows the move played, a better one, the strongest, or a summary of that player's turns.
    """

    review_id: int
    review: Review
    at: int
    view: View
    vocabulary: Vocabulary  # says which words may be named, since a review can be public

    @property
    def _own(self) -> list[int]:
        """The indexes, among all the reviewed turns, of those made by the player whom this page is about."""
        findings = self.review.findings
        return [at for at, each in enumerate(findings) if each.turn.player == findings[self.at].turn.player]

    @property
    def _finding(self) -> Finding:
        """The reviewed turn that this page shows, with the moves suggested for it.

        On a summary page, it is the player's highest-scoring turn.
        """
        findings = self.review.findings
        if self.view is View.SUMMARY:
            return max((findings[at] for at in self._own), key=lambda each: each.turn.played.score)
        return findings[self.at]

    def _button(
        self, label: str, at: int, view: View, style: discord.ButtonStyle = discord.ButtonStyle.secondary
    ) -> Button:
        """A button that opens the review's page for the turn at index `at`. It is disabled if `at` is negative.

        `view` says which page: the move played, a better one, the strongest, or the player's summary.
        """
        return button(label, "review", self.review_id, at, view, style=style, disabled=at < 0)

    def _summary(self) -> Message:
        """The text and buttons of a player's summary: their best move, and how their turns compare with the best."""
        findings, tileset, turn = self.review.findings, self.review.tileset, self._finding.turn
        body = lines(
            text.title(turn, self.vocabulary),
            tr("🌟 Best move: turn {number}.", number=turn.own_number)
            + " "
            + text.played(turn, tileset, self.vocabulary)
            if turn.played.play
            else "",
            *text.summary([findings[at] for at in self._own]),
            text.left_out(self.review.left_out),
        )
        buttons = [self._button(tr("Step through the turns"), self._own[0], View.BETTER, PRIMARY)]
        players = [each.turn.player for each in findings]
        if len(names := list(dict.fromkeys(players))) > 1:
            following = names[(names.index(turn.player) + 1) % len(names)]
            buttons.append(self._button(tr("Next player"), players.index(following), View.SUMMARY))
        return Message(body, view_of(*buttons, button(tr("Download"), "review-file", self.review_id)))

    def _turn_buttons(self) -> Iterator[Button]:
        """Yield the buttons of a turn's page: the player's previous and next turns, its other moves, and Summary."""
        finding = self._finding
        earlier = max((at for at in self._own if at < self.at), default=BEFORE_THE_FIRST)
        later = min((at for at in self._own if at > self.at), default=AFTER_THE_LAST)
        yield self._button(tr("Previous"), earlier, View.BETTER)
        yield self._button(tr("Next"), later, View.BETTER, PRIMARY)
        if self.view is not View.BETTER:
            yield self._button(
                tr("Show the better play") if finding.familiar else tr("Back"), self.at, View.BETTER
            )
        elif finding.familiar and finding.turn.played.play:
            yield self._button(tr("Show what was played"), self.at, View.PLAYED)
        if self.view is not View.STRONGEST and text.has_stronger(finding):
            yield self._button(tr("Strongest play"), self.at, View.STRONGEST)
        yield self._button(tr("Summary"), self.at, View.SUMMARY)

    def message(self) -> Message:
        """The page's text and buttons: a player's summary, or the move made on a turn and the advice about it."""
        if self.view is View.SUMMARY:
            return self._summary()
        finding, tileset = self._finding, self.review.tileset
        advice = text.strongest if self.view is View.STRONGEST else text.better
        heading = f"**{text.which_turn(finding.turn)}** · {player(finding.turn.player, self.vocabulary)}"
        body = lines(
            heading,
            text.played(finding.turn, tileset, self.vocabulary),
            advice(finding, tileset, self.vocabulary),
        )
        return Message(body, view_of(*self._turn_buttons()))

    def picture(self) -> Picture:
        """Draw the turn's board and rack with the move of this view on it, and the scores of the moves compared."""
        finding = self._finding
        moves: dict[View, tuple[str, Move]] = {View.PLAYED: (tr("Played"), finding.turn.played)}
        if self.view is View.STRONGEST:
            moves[View.STRONGEST] = (tr("Strongest"), finding.best.move)
        elif self.view is not View.SUMMARY and finding.familiar:
            moves[View.BETTER] = (tr("Better"), finding.familiar.move)
        shown = self.view if self.view in moves else View.PLAYED
        totals = [
            Total(label, str(move.score), "" if view is View.PLAYED else "+", view is shown)
            for view, (label, move) in moves.items()
        ]
        board, play = Board(self.review.tileset, finding.turn.rows), moves[shown][1].play
        placing = board.place(play) if play else None
        return table_picture.draw(
            placing.board if placing else board,
            placing,
            finding.turn.rack,
            totals,
            masked=self.vocabulary.masked,
        )
