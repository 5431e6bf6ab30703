"""Telling a channel that the day's goal is met."""

from cogs.delivery.clock import now
from cogs.delivery.permissions import Place
from cogs.delivery.posts import Post
from cogs.runtime.courier import Debt
from cogs.runtime.services import Services
from cogs.shiritori.text import goal
from core.shiritori import daily_goal
from core.shiritori.daily_goal import GoalStatus
from core.store.owed import OwedPost
from core.store.shiritori import games
from core.store.shiritori.games import StoredGame

LATE_SECONDS = 3600  # after which it is no longer news


def _debt(place: Place, since: float, status: GoalStatus, language: str) -> Debt:
    """Describe the news that the daily goal was met as a post to be retried until it arrives.

    It is dropped LATE_SECONDS after `since`, the time at which the goal was met.
    """

    async def compose() -> Post | None:
        return Post(goal.celebration(status)) if now() < since + LATE_SECONDS else None

    return Debt("goal", place, since, compose, language=language, about=0, is_stored=True)


def celebrate(services: Services, stored: StoredGame, met: GoalStatus) -> None:
    """Announce that a server's daily goal is met, in the channel of the game that met it.

    The messages that /setup left in the server's channels are refreshed to show it too.
    """
    services.courier.owe(_debt(Place.of(stored), now(), met, stored.language))
    services.client.dispatch("summary_changed", stored.guild_id)


async def take_up(services: Services) -> None:
    """At start-up, resume the announcements of met goals that had not arrived when the bot last stopped."""

    async def owe_again(record: OwedPost) -> Debt | None:
        status = await services.db.read(
            daily_goal.today, services.words.library, record.guild_id, record.since
        )
        chain = await services.db.read(games.live, record.channel_id)
        return (
            _debt(Place.of(record), record.since, status, chain.language)
            if chain and status.progress.is_met
            else None
        )

    await services.courier.take_up_stored("goal", owe_again)
