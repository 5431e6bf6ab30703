"""Telling a channel that the day's goal is met."""

from cogs.delivery.clock import now
from cogs.delivery.permissions import Place
from cogs.delivery.posts import Post
from cogs.runtime.courier import Debt
from cogs.runtime.services import Services
from cogs.shiritori.text import goal
from core.shiritori.reports import Report

LATE_SECONDS = 3600  # after which it is no longer news


def celebrate(services: Services, report: Report) -> None:
    """Post it where the word that met it was played, and raise `on_goal_met` for whatever else shows the goal."""
    if not (status := report.goal_met):
        return
    since, place = now(), Place.of(report.stored)

    async def compose() -> Post | None:
        return Post(goal.celebration(status)) if now() < since + LATE_SECONDS else None

    services.courier.owe(Debt("goal", place, since, compose, language=report.stored.language))
    services.client.dispatch("goal_met", place.guild_id)
