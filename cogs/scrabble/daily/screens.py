"""The text, buttons and picture of the private message in which a member plays the daily puzzle.

No score is shown for a play that has not been confirmed.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import discord

from cogs.common.buttons import SEPARATOR, Button, button, view_of
from cogs.common.replies import Message
from cogs.common.text import bold, lines, sentences, small, stars
from cogs.scrabble.daily import text
from cogs.scrabble.panel import Screen, warning, your_tiles
from cogs.scrabble.previews import Preview, Routes
from core.errors import WordplayError
from core.lexicon.library import Library
from core.phrases import tr, trn
from core.pictures import table_picture
from core.pictures.canvas import Picture
from core.pictures.table_picture import Total
from core.rules.scrabble.board import Board, Placing, Square
from core.rules.scrabble.puzzle import TRIES, number_of
from core.scrabble.daily.tries import Go
from core.tilesets import DEFAULT

GO = discord.ButtonStyle.success


class PuzzleScreens(NamedTuple):
    """Makes the screens of one member's daily puzzle. `go` is their progress, and `rack` their tiles as shuffled."""

    go: Go
    rack: str
    library: Library
    in_a_server: bool

    @property
    def _board(self) -> Board:
        """The puzzle's board as it was set, with no try on it."""
        return Board(self.library.tileset(DEFAULT), self.go.puzzle.rows)

    def _clued_squares(self) -> list[Square]:
        """The squares of the row or column that a clue has given away. Empty before any clue, and once it is over."""
        line, down, *_ = self.go.clues
        if line is None or self.go.is_over:
            return []
        return [(at, line) if down else (line, at) for at in range(len(self.go.puzzle.rows))]

    def _picture(self, latest: Placing | None, rack: str) -> Picture:
        """Draw the puzzle's board with the `latest` play on it, a rack, and each try's score beside the best.

        The best score is hidden until the first try.
        """
        made = [str(each.score) for each in self.go.tries]
        totals = [
            Total(
                tr("Try {number}", number=at + 1),
                made[at] if at < len(made) else "–",
                f"#{at + 1}",
                at == len(made) and not self.go.is_over,
            )
            for at in range(TRIES)
        ]
        totals.append(Total(tr("Best"), str(self.go.puzzle.score) if made else "?", "100%"))
        return table_picture.draw(
            latest.board if latest else self._board, latest, rack, totals, self._clued_squares()
        )

    def _clues(self) -> str:
        """The text of the clues earned so far: the best play's row or column, then its length and first letter."""
        line, down, length, first_letter = self.go.clues
        if line is None:
            return ""
        if down:
            where = tr(
                "💡 The best word goes down column {column} (the green frame).", column=chr(ord("A") + line)
            )
        else:
            where = tr("💡 The best word goes across row {row} (the green frame).", row=line + 1)
        if not length:
            return where
        word = tr(
            "It has {length} letters, and starts with {letter}.",
            length=length,
            letter=bold(first_letter),
        )
        return sentences(where, word)

    def reminder(self, refused: WordplayError | None) -> str:
        """The text above the field for a word, since the form hides the board: the rack, the tries and the clues.

        `refused` is why the word that they typed last cannot be played, if it cannot.
        """
        return lines(
            your_tiles(self.rack, self._board.tileset), *self._tries(), self._clues(), warning(refused)
        )

    def _tries(self) -> Iterator[str]:
        """Yield a line for each try so far: its share of the best score, its square and word, and its points."""
        puzzle = self.go.puzzle
        for word, score, place, is_late in self.go.tries:
            against_the_best = tr("{score} of {best} points", score=score, best=puzzle.score)
            parts = [text.mark(puzzle, score), bold(f"{place} {word.upper()}"), against_the_best]
            yield " · ".join([*parts, tr("just for fun")] if is_late else parts)

    def _standing(self) -> str:
        """The small print that says when the puzzle's day ends, or that it has ended and a try is unranked."""
        if self.go.is_late and self.go.stars:
            return small(
                tr("This puzzle's day is over. Your earlier tries count, but any more are just for fun.")
            )
        if self.go.is_late:
            return small(tr("This is an old puzzle. You can play it for fun, but it gives no stars."))
        return small(text.ending(self.go.ends_at))

    def _outcome(self) -> Iterator[str]:
        """Yield the last lines of a finished puzzle's message, beginning with the answer.

        They give any stars earned; and unless the puzzle's day is over, the streak and when the next puzzle comes.
        """
        go, best = self.go, text.answer(self.go.puzzle, self.library)
        is_found = go.puzzle.share(go.tries[-1].score) == 1
        yield (
            tr("You found it! {answer}", answer=best)
            if is_found
            else tr("The best was {answer}", answer=best)
        )
        earned = f"⭐ {stars(go.stars)}" if self.in_a_server and go.stars else ""
        yield " · ".join(filter(None, [earned, "" if go.is_late else text.streak(go.streak)]))
        if not go.is_late:
            yield small(tr("The next puzzle comes {when}.", when=f"<t:{int(go.ends_at)}:R>"))

    def _buttons(self, refused: str) -> Iterator[Button]:
        """Yield the buttons under a member's puzzle: Play and Shuffle, or Share once it is finished.

        Results and the buttons for other days follow. `refused` is a word that was just turned down, or "". With one,
        Play is labelled Try another, and opens the form with that word filled in.
        """
        day = self.go.day
        if self.go.is_over:
            yield button(tr("Share"), "daily-share", day, style=GO)
        else:
            typed = refused.replace(SEPARATOR, " ")
            yield button(tr("Try another") if typed else tr("Play"), "daily-play", day, typed, style=GO)
            yield button(tr("Shuffle"), "daily-shuffle", day)
        yield button(tr("Results"), "daily-table")
        if number_of(day) > 1:
            yield button(tr("Earlier puzzle"), "daily-day", day - 1)
        if day < self.go.today - 1:
            yield button(tr("Later puzzle"), "daily-day", day + 1)
        if day < self.go.today:
            yield button(tr("Today"), "daily")

    def first(self, notice: Callable[[], str] = str, refused: str = "") -> Screen:
        """The puzzle's main screen: the task, the tries and the clues; or once it is over, the answer.

        `notice` words an extra last line, such as a refusal, and `refused` is the word to offer for typing again.
        """
        go = self.go

        def message() -> Message:
            if go.is_over:
                body = lines(text.title(go.day), *self._tries(), *self._outcome(), notice())
            else:
                left = trn("{count} try left.", "{count} tries left.", TRIES - len(go.tries))
                task = sentences(text.task(go.puzzle._replace(rack=self.rack), self.library), left)
                body = lines(
                    text.title(go.day), task, *self._tries(), self._clues(), self._standing(), notice()
                )
            return Message(body, view_of(*self._buttons(refused)))

        answer = self._board.place(go.puzzle.answer) if go.is_over else None
        return Screen(message, partial(self._picture, answer, self.rack))

    def preview(self, shown: Preview, begun_at: int, typed: str) -> Screen:
        """The screen that shows the `typed` word on the puzzle's board, with buttons to move it or confirm the try.

        The buttons carry `begun_at`, the time at which the member began this try.
        """
        day = self.go.day
        routes = Routes(
            pick=("daily-place", day, begun_at, typed),
            confirm=("daily-try", day, begun_at, typed),
            try_another=("daily-play", day, typed),
            back=("daily-day", day),
        )

        def message() -> Message:
            cost = small(tr("Press Confirm to use a try and see the score."))
            body = lines(shown.text(), self._clues(), cost, self._standing() if self.go.is_late else "")
            return Message(body, view_of(*shown.controls(routes)))

        return Screen(message, partial(self._picture, shown.placing, shown.rest_of(self.rack)))
