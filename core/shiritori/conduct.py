"""What a stored game's players have done before, and the record of who ended each chain."""

from typing import NamedTuple

from core.actor import Actor
from core.rules.players import is_person
from core.rules.shiritori.state import GameKind, Outcome
from core.servers import zones
from core.servers.stars import day_of
from core.shiritori.deeds import ChainDeed
from core.store import audit, guilds, holdovers
from core.store.database import Connection
from core.store.shiritori import players, tries
from core.store.shiritori.games import StoredGame

_LONGEST_DAY = 26 * 3600  # seconds, when the clocks go back
_ONE_ENDING = "ending"  # the limit of one ended chain a day, as `holdovers` names it


class StoredConduct(NamedTuple):
    """Answers the rules' `Conduct` questions, about what players have done before, from one game's stored rows."""

    db: Connection
    stored: StoredGame

    def has_had_second_try(self, player: int, length: int) -> bool:
        """True if the player has already had a typo excused while the chain had `length` words."""
        return players.last_second_try(self.db, self.stored.id, player) == length

    def has_warned(self) -> bool:
        """True if the last word's player has been told, since that word, to let someone else play."""
        return tries.at_link(self.db, self.stored.id, self.stored.game.length).has_warned

    def has_words(self, player: int, count: int) -> bool:
        """True if the player has at least `count` words in the chain."""
        return players.has_words(self.db, self.stored.id, player, count)

    def has_ended_today(self, player: int, length: int, at: float) -> bool:
        """True if the player has ended a chain of at least `length` words in this server, on the day of `at`."""
        here = self.stored.guild_id
        lengths = [each for guild_id, each in _ended_today(self.db, player, at) if guild_id == here]
        lengths += holdovers.uses(self.db, player, _ONE_ENDING, here, at)
        return max(lengths, default=0) >= length


def _ended_today(db: Connection, user_id: int, now: float) -> list[tuple[int, int]]:
    """Return the server id and the length of each chain that a member has ended today, by that server's calendar."""
    return [
        (guild_id, int(length))
        for guild_id, length, at in audit.done_by(db, user_id, ChainDeed.BROKE_CHAIN, now - _LONGEST_DAY)
        if day_of(db, guild_id, at) == day_of(db, guild_id, now)
    ]


def hold_over_endings(db: Connection, user_id: int, now: float) -> None:
    """Note the chains that a member has ended today under a hash of their id, as /forget-me erases their data.

    A member's mistakes may end only one long chain a day, and this keeps that limit in force until the server's
    midnight.
    """
    for guild_id, length in _ended_today(db, user_id, now):
        midnight = zones.moment(guilds.time_zone(db, guild_id), day_of(db, guild_id, now) + 1)
        holdovers.add(db, user_id, _ONE_ENDING, guild_id, midnight, length)


def log_ending(db: Connection, stored: StoredGame, player: int | None, at: float) -> None:
    """Add to the moderators' log who broke or won a channel's standing chain, the one that anyone may join.

    `player` made the last move, and is the one logged if that was a mistake. Nothing is logged for other kinds of game,
    or for the computer.
    """
    is_broken = stored.game.outcome is Outcome.MISTAKE
    if stored.kind is GameKind.CHANNEL and is_person(player := player if is_broken else stored.game.winner):
        actor = Actor(stored.guild_id, stored.channel_id, player, False, at)
        audit.log_action(
            db, actor, ChainDeed.BROKE_CHAIN if is_broken else ChainDeed.WON_CHAIN, stored.game.length
        )
