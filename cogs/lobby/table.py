"""The hub's Table: this week's stars."""

from discord.ext import commands

from cogs.common.buttons import on_press
from cogs.common.interactions import Interaction, actor_of
from cogs.common.leaderboard import LEADERBOARD_PAGE, ranking_text
from cogs.common.pages import Content, Page, show_page
from cogs.common.text import lines, stars
from core.phrases import tr
from core.rules.stars import GOAL_STARS, PUZZLE_STARS, WIN_STARS, WORD_STARS
from core.servers.stars import member_day, table
from core.store.database import Database
from core.store.leaderboards import Leaderboard, Period
from core.store.stars import Earned, earned


def _content(ranking: Leaderboard, today: Earned) -> Content:
    sources = (
        (tr("Words that answer another player's"), today.words, WORD_STARS),
        (tr("The daily puzzle"), today.puzzle, PUZZLE_STARS),
        (tr("A win against people"), today.win, WIN_STARS),
        (tr("Helping to meet the day's goal"), today.goal, GOAL_STARS),
    )
    own = (f"- `{have}/{most}` {source}" for source, have, most in sources)
    return Content(
        tr("⭐ This week's stars"), lines(ranking_text(ranking, stars), tr("Your stars today:"), *own)
    )


class StarTable(commands.Cog):
    """The ranking, and how the reader can climb it."""

    def __init__(self, db: Database) -> None:
        self._db = db

    @on_press("table")
    async def show(self, interaction: Interaction, number: int) -> None:
        """Show one page, privately."""
        actor, page = actor_of(interaction), Page.of(number, LEADERBOARD_PAGE)
        ranking = await self._db.read(table, actor.guild_id, Period.WEEK, actor.at, actor.user_id, page.rows)
        today = await self._db.read(
            lambda db: earned(db, member_day(db, actor.guild_id, actor.user_id, actor.at))
        )
        await show_page(
            interaction, lambda: _content(ranking, today), page, ranking.size, ("table",), private=True
        )
