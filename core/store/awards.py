"""The Discord roles that a server gives for awards, such as the week's leader, and who holds each."""

from typing import NamedTuple

from core.actor import Actor
from core.store.audit import Deed, log_action
from core.store.database import Connection
from core.store.guilds import add_guild


class AwardRole(NamedTuple):
    """A Discord role that the bot moves to whoever has earned an award, with the member who holds it now."""

    guild_id: int
    award: str
    role_id: int
    channel_id: int
    holder_id: int | None = None


def award_roles(db: Connection) -> list[AwardRole]:
    """Return the award roles of every server."""
    rows = db.execute("SELECT guild_id, award, role_id, channel_id, holder_id FROM award_roles")
    return [AwardRole(*row) for row in rows]


def award_role(db: Connection, guild_id: int, award: str) -> AwardRole | None:
    """Return the role that a server gives for an award, or None if it gives none."""
    sql = "SELECT role_id, channel_id, holder_id FROM award_roles WHERE guild_id = ? AND award = ?"
    row = db.execute(sql, (guild_id, award)).fetchone()
    return AwardRole(guild_id, award, *row) if row else None


def set_award_role(db: Connection, actor: Actor, award: str, role_id: int | None) -> None:
    """Store a moderator's choice of role for an award, or with None stop giving one, and log that they did so."""
    log_action(db, actor, Deed.SET_ROLE if role_id else Deed.DROPPED_ROLE, award)
    drop_award_role(db, actor.guild_id, award)
    if role_id:
        save_award_role(db, AwardRole(actor.guild_id, award, role_id, actor.channel_id))


def save_award_role(db: Connection, role: AwardRole) -> None:
    """Store an award's role and its present holder, in place of the server's earlier record for that award."""
    add_guild(db, role.guild_id)
    db.execute("INSERT OR REPLACE INTO award_roles VALUES (?, ?, ?, ?, ?)", role)


def drop_award_role(db: Connection, guild_id: int, award: str) -> None:
    """Delete a server's record of the role for an award, so that it is no longer given."""
    db.execute("DELETE FROM award_roles WHERE guild_id = ? AND award = ?", (guild_id, award))


def forget_holder(db: Connection, user_id: int) -> None:
    """Take a member's id off every role that they hold, in all servers."""
    db.execute("UPDATE award_roles SET holder_id = NULL WHERE holder_id = ?", (user_id,))
