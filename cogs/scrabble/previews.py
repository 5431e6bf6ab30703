"""Letting a player choose where a typed word goes without notation, by showing it in one place at a time."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import discord

from cogs.common.buttons import Button, button, menu_of
from cogs.common.text import bold, lines, points, small
from cogs.scrabble.text import direction, place_name, play_name, working
from core.errors import WordplayError
from core.phrases import tr
from core.rules.scrabble.board import Placing
from core.scrabble.search.rack import without

MENU_SIZE = 25  # all that Discord allows
MENU_ROW, STEPS_ROW, VERDICT_ROW = range(3)
Item = discord.ui.Item[discord.ui.View]
Route = tuple[Any, ...]  # a handler's name, and its arguments


class Routes(NamedTuple):
    """The handlers that a preview's buttons call, each as its name and arguments.

    `pick` and `confirm` also get the index of a place, as a last argument.
    """

    pick: Route
    confirm: Route
    try_another: Route
    back: Route


def picked_from(placings: Sequence[Placing], picked: int) -> Placing:
    """Return the one of `placings`, the ways to lay a word on the board, whose index a player has `picked`.

    Raises WordplayError if there is no such index.
    """
    if not 0 <= picked < len(placings):
        raise WordplayError("The word no longer fits there. Type it again.")
    return placings[picked]


def _button(label: str, route: Route, picked: int, **look: Any) -> Button:
    """A button that calls the handler of `route`, with the index `picked` as its last argument."""
    name, *args = route
    return button(label, name, *args, picked, **look)


class Preview(NamedTuple):
    """A typed word before it is confirmed: every place where it fits, and the index of the one that is shown."""

    placings: Sequence[Placing]
    picked: int
    shows_scores: bool

    @property
    def placing(self) -> Placing:
        """The play that is being previewed: the typed word, laid in the place at the index `picked`.

        Raises WordplayError if there is no such place.
        """
        return picked_from(self.placings, self.picked)

    def rest_of(self, rack: str) -> str:
        """The tiles that would be left on a rack after the play that is shown."""
        return without(rack, "".join(self.placing.new_tiles.values()))

    def text(self) -> str:
        """The text for the play that is being previewed: its square, word and direction.

        It adds the score and how that adds up if scores are shown, and "Place 2 of 5" if the word fits in several.
        """
        placing, count = self.placing, len(self.placings)
        play = f"{bold(play_name(placing))}, {direction(placing.play)}"
        which = (
            tr("It fits in {total} places. This is number {number}.", number=self.picked + 1, total=count)
            if count > 1
            else ""
        )
        if not self.shows_scores:
            return lines(play, which)
        sums = (working(each, placing.board.tileset) for each in placing.words)
        return lines(
            tr("{play}: {points}.", play=play, points=bold(points(placing.score))), *sums, small(which)
        )

    def _menu(self, route: Route) -> Item:
        """The menu of the places where the word fits: the page of up to MENU_SIZE that holds the one shown."""
        menu = menu_of(*route, row=MENU_ROW)
        first = self.picked - self.picked % MENU_SIZE
        for index, each in enumerate(self.placings[first : first + MENU_SIZE], first):
            place, upper = place_name(each.play), each.board.tileset.language.upper
            menu.add_option(
                label=f"{place} · {points(each.score)}" if self.shows_scores else place,
                value=str(index),
                description=", ".join(upper(made.word) for made in each.words)[:100],
                default=index == self.picked,
            )
        return menu

    def _step(self, label: str, route: Route, to: int) -> Button:
        """A button that shows the place at index `to`. It is disabled if there is no such place."""
        return _button(label, route, to, row=STEPS_ROW, disabled=not 0 <= to < len(self.placings))

    def controls(self, routes: Routes) -> Iterator[Item]:
        """Yield a preview's menu and buttons to change place, if there are several; then Confirm, Try another, Back."""
        if len(self.placings) > 1:
            yield self._menu(routes.pick)
            yield self._step(tr("Previous place"), routes.pick, self.picked - 1)
            yield self._step(tr("Next place"), routes.pick, self.picked + 1)
        green = discord.ButtonStyle.success
        yield _button(tr("Confirm"), routes.confirm, self.picked, style=green, row=VERDICT_ROW)
        yield button(tr("Try another"), *routes.try_another, row=VERDICT_ROW)
        yield button(tr("Back"), *routes.back, row=VERDICT_ROW)
