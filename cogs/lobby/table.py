"""The Table button, which shows the week's ranking by stars."""

from collections.abc import Mapping, Sequence

from discord.ext import commands

from cogs.common.buttons import on_press
from cogs.common.interactions import Interaction, actor_of
from cogs.common.leaderboard import LEADERBOARD_PAGE, ranking_text
from cogs.common.pages import Content, Page, show_page
from cogs.common.text import lines, stars
from core.phrases import spoken, tr
from core.rules.stars import StarSource
from core.servers.stars import member_day, table
from core.store.database import Database
from core.store.leaderboards import Leaderboard, Period
from core.store.stars import earned


def _content(ranking: Leaderboard, sources: Sequence[StarSource], today: Mapping[str, int]) -> Content:
    """Word a page of the week's ranking, and the stars that the reader has earned `today` from each source."""
    own = (f"- `{today.get(each.name, 0)}/{each.most_in_a_day}` {spoken(each.label)}" for each in sources)
    return Content(
        tr("⭐ This week's stars"), lines(ranking_text(ranking, stars), tr("Your stars today:"), *own)
    )


class StarTable(commands.Cog):
    """The cog of the Table button, which shows the week's ranking by stars and the reader's stars today."""

    def __init__(self, db: Database, sources: Sequence[StarSource]) -> None:
        self._db, self._sources = db, sources

    @on_press("table")
    async def show(self, interaction: Interaction, number: int) -> None:
        """Privately show the page `number`, counting from 0, of this week's ranking by stars."""
        actor, page = actor_of(interaction), Page.of(number, LEADERBOARD_PAGE)
        ranking = await self._db.read(table, actor.guild_id, Period.WEEK, actor.at, actor.user_id, page.rows)
        today = await self._db.read(
            lambda db: earned(db, member_day(db, actor.guild_id, actor.user_id, actor.at))
        )
        await show_page(
            interaction,
            lambda: _content(ranking, self._sources, today),
            page,
            ranking.size,
            ("table",),
            private=True,
        )
