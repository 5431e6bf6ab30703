"""What /setup asks, and its choices that belong to no one game: the weekly recap, and clean words."""

from enum import StrEnum, auto
from typing import NamedTuple

from core.actor import Actor
from core.rules.languages import ENGLISH
from core.servers import zones
from core.servers.stars import WEEK, week_of
from core.store import audit, guilds, hubs, server_words
from core.store.audit import Deed
from core.store.database import Connection
from core.store.hubs import RecapPost

RECAP_HOUR = 9


class Preset(StrEnum):
    """How forgiving a channel's chain is."""

    RELAXED = auto()
    CLASSIC = auto()
    STRICT = auto()


class Choices(NamedTuple):
    """The form's answers."""

    preset: Preset
    language: str
    zone: str
    daily: bool  # posted in this channel
    recap: bool
    clean_words: bool = False  # in the whole server


def present_choices(db: Connection, actor: Actor) -> Choices:
    """The choices as far as no game has a say. A server's first /setup offers both posts."""
    is_first, recap = not hubs.is_set_up(db, actor.guild_id), hubs.recap(db, actor.guild_id)
    is_here = recap is not None and recap.channel_id == actor.channel_id
    return Choices(
        Preset.CLASSIC,
        ENGLISH.code,
        guilds.time_zone(db, actor.guild_id),
        is_first,
        is_first or is_here,
        server_words.are_clean(db, actor.guild_id),
    )


def choose_clean_words(db: Connection, actor: Actor, is_on: bool) -> None:
    """Have the server's games refuse obscene words, or take them again. Only a change is logged."""
    if is_on != server_words.are_clean(db, actor.guild_id):
        server_words.set_clean(db, actor.guild_id, is_on)
        audit.log_action(db, actor, Deed.CLEAN_WORDS_ON if is_on else Deed.CLEAN_WORDS_OFF)


def choose_recap(db: Connection, actor: Actor, choices: Choices) -> None:
    """Post the recap here, or stop doing so. One that goes to another channel is left alone."""
    before = hubs.recap(db, actor.guild_id)
    if choices.recap:
        hubs.set_recap(db, actor.guild_id, actor.channel_id)
        monday, due = next_recap(RecapPost(actor.guild_id, actor.channel_id, choices.zone, 0), actor.at)
        if before is None and due <= actor.at:  # today's would push the new hub off the screen
            hubs.note_recapped(db, actor.guild_id, monday)
    elif before is None or before.channel_id == actor.channel_id:
        hubs.set_recap(db, actor.guild_id, None)
    audit.log_action(db, actor, Deed.SET_UP, choices.preset)


def next_recap(post: RecapPost, now: float) -> tuple[int, float]:
    """The next recap's Monday and moment. That is past if it is still Monday; an earlier Monday's is let go."""
    today = zones.day_in(post.zone, now)
    monday = week_of(today).start
    if monday < today or monday == post.last_monday:
        monday += WEEK
    return monday, zones.moment(post.zone, monday, RECAP_HOUR)
