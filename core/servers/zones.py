"""Time zones, and the days that they make. A day is a date, counted as by `date.toordinal`."""

import re
from datetime import date, datetime, time
from functools import cache
from importlib.resources import files
from unicodedata import combining, normalize
from zoneinfo import ZoneInfo

from core.actor import Actor, require_moderator
from core.errors import WordplayError, quoted
from core.store import audit, guilds
from core.store.audit import Deed
from core.store.database import Connection

# Zones come from the tzdata package and never from the host, so that every host agrees.
_TZDATA = files("tzdata")
CHOICES_SHOWN = 6
# Zones are at most 26 hours apart. A stored day that is further ahead of today came from a wrong clock.
MOST_DAYS_AHEAD = 2


@cache
def names() -> list[str]:
    """Every zone that can be chosen. Those under Etc/GMT have their signs the wrong way round."""
    listed = (_TZDATA / "zones").read_text(encoding="utf-8").split()
    return sorted(
        name for name in listed if name != "Factory" and not name.startswith(("Etc/GMT+", "Etc/GMT-"))
    )


@cache
def _zone(name: str) -> ZoneInfo:
    """A name that an older release took from its host, and that tzdata lacks, counts as UTC."""
    path = _TZDATA / "zoneinfo" / name
    with (path if path.is_file() else _TZDATA / "zoneinfo" / "UTC").open("rb") as file:
        return ZoneInfo.from_file(file, name)


def day_in(zone: str, at: float) -> int:
    """The day that it is there."""
    return datetime.fromtimestamp(at, _zone(zone)).toordinal()


def moment(zone: str, day: int, hour: int = 0) -> float:
    """When it is this hour there. One that the clocks skip falls an hour later; one that repeats counts once."""
    at = datetime.combine(date.fromordinal(day), time(hour), _zone(zone)).timestamp()
    # Where the clocks skip the day's last hour, an hour later would be tomorrow.
    return at if day_in(zone, at) <= day else at - 3600


def _as_a_name(text: str) -> str:
    return "_".join("".join(each for each in normalize("NFD", text.lower()) if not combining(each)).split())


def search(text: str) -> list[str]:
    """The zones with this in their name."""
    return [name for name in names() if _as_a_name(text) in name.lower()]


def read_zone(text: str) -> str:
    """A zone from its name or just its city, in any case. If that could mean several, the error asks which."""
    wanted, found = _as_a_name(text), search(text)
    meant = [name for name in found if name.lower() == wanted]
    meant = meant or [name for name in found if name.lower().endswith(f"/{wanted}")]
    # America/Argentina/Cordoba and America/Cordoba are one zone, and US/Pacific and Canada/Pacific are two.
    if len({(_TZDATA / "zoneinfo" / name).read_bytes() for name in meant}) == 1:
        return meant[0]
    if choices := (meant or [name for name in found if wanted in re.split("[/_]", name.lower())])[
        :CHOICES_SHOWN
    ]:
        raise WordplayError(
            "Which time zone do you mean by {name}? Try {zones}.", name=quoted(text), zones=", ".join(choices)
        )
    raise WordplayError(
        "I know no time zone {name}. Name a large city in it, such as Paris or New York.", name=quoted(text)
    )


def choose(db: Connection, actor: Actor, zone: str) -> None:
    """Make a zone, by the name that `read_zone` gave, the server's own. Only a moderator may."""
    require_moderator(actor)
    if zone != guilds.time_zone(db, actor.guild_id):
        guilds.set_time_zone(db, actor.guild_id, zone)
        audit.log_action(db, actor, Deed.SET_TIME_ZONE, zone)
