"""A server's choices that belong to no one game: the bot's language, clean words, the recap, and where its hub is."""

from core.actor import Actor, require_moderator
from core.servers import zones
from core.servers.stars import WEEK, week_of
from core.store import audit, guilds, hubs, server_words
from core.store.audit import Deed
from core.store.database import Connection
from core.store.hubs import RecapPost

RECAP_HOUR = 9


def choose_locale(db: Connection, actor: Actor, code: str | None) -> None:
    """Set the language of a server's public messages, or with None leave it to the bot. Only a moderator may."""
    require_moderator(actor)
    guilds.set_locale(db, actor.guild_id, code)
    audit.log_action(db, actor, Deed.SET_LOCALE, code or "auto")


def choose_clean_words(db: Connection, actor: Actor, is_on: bool) -> None:
    """Have the server's games refuse obscene words, or take them again. Only a change is logged."""
    if is_on != server_words.are_clean(db, actor.guild_id):
        server_words.set_clean(db, actor.guild_id, is_on)
        audit.log_action(db, actor, Deed.CLEAN_WORDS_ON if is_on else Deed.CLEAN_WORDS_OFF)


def is_recap_wanted(db: Connection, actor: Actor) -> bool:
    """True if /setup should open with its box for the weekly recap ticked.

    It does if the recap already goes to the actor's channel, or if the server has never been set up.
    """
    recap = hubs.recap(db, actor.guild_id)
    return not hubs.is_set_up(db, actor.guild_id) or (
        recap is not None and recap.channel_id == actor.channel_id
    )


def choose_recap(db: Connection, actor: Actor, is_wanted: bool) -> None:
    """Have the weekly recap posted in the actor's channel, or else turn it off unless it goes to another channel."""
    before = hubs.recap(db, actor.guild_id)
    if is_wanted:
        hubs.set_recap(db, actor.guild_id, actor.channel_id)
        post = RecapPost(actor.guild_id, actor.channel_id, guilds.time_zone(db, actor.guild_id), 0)
        monday, due = next_recap(post, actor.at)
        if before is None and due <= actor.at:  # today's would push the new hub off the screen
            hubs.note_recapped(db, actor.guild_id, monday)
    elif before is None or before.channel_id == actor.channel_id:
        hubs.set_recap(db, actor.guild_id, None)


def next_recap(post: RecapPost, now: float) -> tuple[int, float]:
    """When a server's next weekly recap is due, as (its Monday as a date ordinal, Unix time).

    The time is in the past if today is Monday and the recap is overdue. One that was missed on an earlier Monday is
    never sent.
    """
    today = zones.day_in(post.zone, now)
    monday = week_of(today).start
    if monday < today or monday == post.last_monday:
        monday += WEEK
    return monday, zones.moment(post.zone, monday, RECAP_HOUR)


def earlier_hub(db: Connection, actor: Actor) -> int | None:
    """The id of the channel that has the server's oldest /setup message, so that its game can be moved to the actor's.

    None if the server has no such message, or the oldest is in the actor's own channel.
    """
    oldest = min(hubs.hubs_in(db, actor.guild_id), key=lambda hub: hub.message_id, default=None)
    return oldest.channel_id if oldest and oldest.channel_id != actor.channel_id else None


def move_here(db: Connection, actor: Actor, from_channel_id: int) -> None:
    """Record that a server's games have moved from `from_channel_id` to the actor's channel, and log that.

    The old channel's /setup message is forgotten, and the weekly recap moves too if it was posted there.
    """
    if (recap := hubs.recap(db, actor.guild_id)) and recap.channel_id == from_channel_id:
        hubs.set_recap(db, actor.guild_id, actor.channel_id)
    hubs.drop_hub(db, from_channel_id)
    audit.log_action(db, actor, Deed.MOVED_HERE)
