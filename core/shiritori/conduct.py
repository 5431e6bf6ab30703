"""What a stored game's players have done before, and the record of who ended each chain."""

from typing import NamedTuple

from core.actor import Actor
from core.rules.players import is_person
from core.rules.shiritori.state import Outcome
from core.servers import zones
from core.store import audit, guilds, players, stars, tries
from core.store.audit import Deed
from core.store.database import Connection
from core.store.games import StoredGame
from core.store.stars import MemberDay


class StoredConduct(NamedTuple):
    """The rules' `Conduct`."""

    db: Connection
    stored: StoredGame

    def has_had_second_try(self, player: int, length: int) -> bool:
        """True if they had one while the chain had this length."""
        return players.last_second_try(self.db, self.stored.id, player) == length

    def has_warned(self) -> bool:
        """True if the last word's player has been told, since that word, to let someone else play."""
        return tries.at_link(self.db, self.stored.id, self.stored.game.length).has_warned

    def has_words(self, player: int, count: int) -> bool:
        """True if they have this many words in the chain."""
        return players.has_words(self.db, self.stored.id, player, count)

    def has_ended_today(self, player: int, length: int, at: float) -> bool:
        """True if they have ended a chain this long in any of the server's channels, since its midnight.

        Someone who did so and was then forgotten looks like a newcomer, so on such a day no newcomer can end one.
        """
        db, guild_id = self.db, self.stored.guild_id
        zone = guilds.time_zone(db, guild_id)
        midnight = zones.moment(zone, today := zones.day_in(zone, at))
        if audit.has_broken_chain(db, guild_id, player, length, midnight):
            return True
        is_newcomer = not stars.has_played_before(db, MemberDay(guild_id, today, player))
        return is_newcomer and audit.has_broken_chain(db, guild_id, None, length, midnight)


def log_ending(db: Connection, stored: StoredGame, player: int | None, at: float) -> None:
    """Record whose word ended a channel's chain. A party or a member's own game is no one else's business."""
    is_broken = stored.game.outcome is Outcome.MISTAKE
    if stored.repeats and is_person(player := player if is_broken else stored.game.winner):
        actor = Actor(stored.guild_id, stored.channel_id, player, False, at)
        audit.log_action(db, actor, Deed.BROKE_CHAIN if is_broken else Deed.WON_CHAIN, stored.game.length)
