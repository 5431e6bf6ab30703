"""What a stored game's players have done before, and the record of who ended each chain."""

from typing import NamedTuple

from core.actor import Actor
from core.rules.players import is_person
from core.rules.shiritori.state import Outcome
from core.servers import zones
from core.servers.stars import member_day
from core.store import audit, guilds, players, stars, tries
from core.store.audit import Deed
from core.store.database import Connection
from core.store.games import StoredGame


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

    def has_ended_today(self, player: int | None, length: int, at: float) -> bool:
        """True if they have ended a chain this long in any of the server's channels, since its midnight."""
        zone = guilds.time_zone(self.db, self.stored.guild_id)
        midnight = zones.moment(zone, zones.day_in(zone, at))
        return audit.has_broken_chain(self.db, self.stored.guild_id, player, length, midnight)

    def may_have_ended_today(self, player: int, length: int, at: float) -> bool:
        """True for a newcomer, on a day when someone has ended a chain this long and then been forgotten."""
        is_newcomer = not stars.has_played_before(
            self.db, member_day(self.db, self.stored.guild_id, player, at)
        )
        return is_newcomer and self.has_ended_today(None, length, at)


def log_ending(db: Connection, stored: StoredGame, player: int | None, at: float) -> None:
    """Record whose word ended a channel's chain. A party or a member's own game is no one else's business."""
    is_broken = stored.game.outcome is Outcome.MISTAKE
    if stored.repeats and is_person(player := player if is_broken else stored.game.winner):
        actor = Actor(stored.guild_id, stored.channel_id, player, False, at)
        audit.log_action(db, actor, Deed.BROKE_CHAIN if is_broken else Deed.WON_CHAIN, stored.game.length)
