"""A server's choice of the bot's language."""

from core.actor import Actor, require_moderator
from core.store import audit, guilds
from core.store.audit import Deed
from core.store.database import Connection


def choose(db: Connection, actor: Actor, code: str | None) -> None:
    """Set the language of public messages, or with None leave it to the bot."""
    require_moderator(actor)
    guilds.set_locale(db, actor.guild_id, code)
    audit.log_action(db, actor, Deed.SET_LOCALE, code or "auto")
