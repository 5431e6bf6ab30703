"""The server's one leaderboard. It ranks by this week's stars, and a button away by each game's own measures."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple, cast

from discord.ext import commands

from cogs.common.buttons import OUT_OF_DATE, Button, button, on_press
from cogs.common.interactions import Interaction, actor_of
from cogs.common.pages import Content, Page, show_page
from cogs.common.text import lines, member, rank, stars
from cogs.lobby.game_module import Games, Ranking
from core.errors import WordplayError
from core.phrases import Phrase, spoken, tr
from core.rules.stars import StarSource
from core.servers.stars import member_day, table
from core.store.database import Database
from core.store.leaderboards import Leaderboard, Period
from core.store.stars import earned

PAGE_SIZE = 10
STARS = Ranking("stars", Phrase("Stars"), stars, table)
_PERIODS = {
    Period.WEEK: Phrase("This week"),
    Period.MONTH: Phrase("This month"),
    Period.ALL: Phrase("All time"),
}


class _Shown(NamedTuple):
    """Which leaderboard is shown: its ranking and period, and the language of its game, if it should speak that."""

    ranking: Ranking
    period: Period
    language: str

    @property
    def route(self) -> tuple[str, ...]:
        """The handler's name and arguments, less the page's number, for a button that shows this leaderboard."""
        return "leaderboard", self.ranking.name, self.period, self.language


def _standings(board: Leaderboard, ranking: Ranking) -> str:
    """Word one page of a leaderboard, and then the reader's own place."""
    if not board.size:
        return tr("Nobody is on it yet. Play a game to be the first!")
    rows = (
        f"{rank(each.place)} {member(each.user_id)} · {ranking.amount(each.amount)}" for each in board.page
    )
    own = tr("You are not on it yet.")
    if board.own:
        own = tr(
            "You are number {place} of {size}, with {amount}.",
            place=board.own.place,
            size=board.size,
            amount=ranking.amount(board.own.amount),
        )
    return f"{lines(*rows)}\n\n{own}"


def _stars_today(sources: Sequence[StarSource], today: Mapping[str, int]) -> str:
    """Word the ways to earn stars, with how many the reader has had `today` from each, by its name."""
    ways = (
        f"- {spoken(each.label)}: `{today.get(each.name, 0)}/{each.most_in_a_day}` ⭐" for each in sources
    )
    return lines(tr("Stars you can earn today:"), *ways)


class Leaderboards(commands.Cog):
    """The cog that shows the leaderboard, for the Leaderboard button and for any game's own command."""

    def __init__(self, db: Database, games: Games) -> None:
        self._db, self._sources = db, games.star_sources()
        self._rankings = {
            each.name: each for each in (STARS, *(r for game in games.on for r in game.rankings))
        }

    @staticmethod
    def of(interaction: Interaction) -> "Leaderboards":
        """The leaderboards of the bot that got an interaction. A game's own command shows them through this."""
        return cast(Leaderboards, cast(commands.Bot, interaction.client).get_cog(Leaderboards.__name__))

    def _switches(self, shown: _Shown) -> Iterator[Button]:
        """Yield the buttons that lead from the leaderboard that is `shown` to the other main rankings and period."""
        for other in self._rankings.values():
            if other.has_a_button and other is not shown.ranking:
                yield button(spoken(other.label), *shown._replace(ranking=other).route, 0)
        period = Period.ALL if shown.period is Period.WEEK else Period.WEEK
        yield button(spoken(_PERIODS[period]), *shown._replace(period=period).route, 0)

    def _content(self, shown: _Shown, board: Leaderboard, today: Mapping[str, int]) -> Content:
        """Word a page of a leaderboard. One of stars also says how to earn them, and has the reader's of `today`."""
        title = " · ".join(
            [tr("🏆 Leaderboard"), spoken(shown.ranking.label), spoken(_PERIODS[shown.period])]
        )
        how = _stars_today(self._sources, today) if shown.ranking is STARS else ""
        text = "\n\n".join(filter(None, [_standings(board, shown.ranking), how]))
        return Content(title, text, list(self._switches(shown)))

    @on_press("leaderboard")
    async def show(
        self,
        interaction: Interaction,
        by: str = STARS.name,
        period: Period = Period.WEEK,
        language: str = "",
        number: int = 0,
    ) -> None:
        """Show the page `number`, counting from 0, of the server's ranking of the name `by`, over `period`.

        A command is answered in public, in the game's `language` if one is given, and a press on a post in private.
        """
        if by not in self._rankings:
            raise WordplayError(OUT_OF_DATE)
        actor, page = actor_of(interaction), Page.of(number, PAGE_SIZE)
        shown = _Shown(self._rankings[by], period, language)

        board = await self._db.read(
            shown.ranking.read, actor.guild_id, period, actor.at, actor.user_id, page.rows
        )
        today = await self._db.read(
            lambda db: earned(db, member_day(db, actor.guild_id, actor.user_id, actor.at))
        )
        content = partial(self._content, shown, board, today)
        await show_page(interaction, content, page, board.size, shown.route, language=language)
