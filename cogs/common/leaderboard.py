"""A page of any ranking, in words."""

from collections.abc import Callable

from cogs.common.text import lines, member, rank
from core.phrases import tr
from core.store.leaderboards import Leaderboard

LEADERBOARD_PAGE = 10


def ranking_text(ranking: Leaderboard, amount: Callable[[int], str]) -> str:
    """Word one page of a leaderboard, and then the reader's own place. `amount` words a score: "3 stars"."""
    rows = (f"{rank(each.place)} {member(each.user_id)} · {amount(each.amount)}" for each in ranking.page)
    own = tr("You are not on it yet.")
    if ranking.own:
        own = tr(
            "You are number {place} of {size}, with {amount}.",
            place=ranking.own.place,
            size=ranking.size,
            amount=amount(ranking.own.amount),
        )
    return "\n\n".join([lines(*rows) or tr("Nobody is on this board yet."), own])
