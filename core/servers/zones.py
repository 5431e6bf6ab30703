"""Time zones, and the days that they make. A day is a date, counted as by `date.toordinal`."""

import re
import tomllib
from datetime import date, datetime, time
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from unicodedata import combining, normalize
from zoneinfo import ZoneInfo

from babel import Locale
from babel.core import get_global

from core.actor import Actor, require_moderator
from core.catalogues import FOLDER
from core.errors import WordplayError, quoted
from core.files import DATA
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
    """The sorted names of the time zones that can be chosen. Etc/GMT+N and -N are left out, as their signs mislead."""
    listed = (_TZDATA / "zones").read_text(encoding="utf-8").split()
    return sorted(
        name for name in listed if name != "Factory" and not name.startswith(("Etc/GMT+", "Etc/GMT-"))
    )


@cache
def _zone(name: str) -> ZoneInfo:
    """Load a time zone from the tzdata package. A stored name that the package lacks counts as UTC."""
    path = _TZDATA / "zoneinfo" / name
    with (path if path.is_file() else _TZDATA / "zoneinfo" / "UTC").open("rb") as file:
        return ZoneInfo.from_file(file, name)


def day_in(zone: str, at: float) -> int:
    """The date in a time zone at the Unix time `at`, as by `date.toordinal`."""
    return datetime.fromtimestamp(at, _zone(zone)).toordinal()


def moment(zone: str, day: int, hour: int = 0) -> float:
    """The Unix time at which it is `hour` o'clock on the date `day` in a time zone.

    An hour that the clocks skip falls an hour later, but never on the next day. One that repeats is its first.
    """
    at = datetime.combine(date.fromordinal(day), time(hour), _zone(zone)).timestamp()
    # Where the clocks skip the day's last hour, an hour later would be tomorrow.
    return at if day_in(zone, at) <= day else at - 3600


def _as_a_name(text: str) -> str:
    """Spell text as zones' names are, for matching: "São Paulo" becomes "sao_paulo"."""
    return "_".join("".join(each for each in normalize("NFD", text.lower()) if not combining(each)).split())


@cache
def _places() -> dict[str, str]:
    """The time zones of places that no zone is named after, by each place's name as `_as_a_name` spells it.

    They are the cities in `cities.toml`, and every country that has just one zone or is listed there, by its name in
    each language that the bot speaks.
    """
    listed = tomllib.loads((DATA / "cities.toml").read_text(encoding="utf-8"))
    places = {_as_a_name(city): zone for zone, cities in listed.items() for city in cities.split(",")}
    languages = [Locale.parse(code) for code in ("en", *(path.stem for path in FOLDER.glob("*.po")))]
    for country, its_zones in get_global("territory_zones").items():
        in_english = _as_a_name(languages[0].territories.get(country, ""))
        zone = its_zones[0] if len(its_zones) == 1 else places.get(in_english)
        if in_english and zone in names():
            for language in languages:
                places.setdefault(_as_a_name(language.territories.get(country, in_english)), zone)
    return places


def search(text: str) -> list[str]:
    """The time zones whose names contain `text`, whatever its case and accents, or with a place that starts so."""
    wanted = _as_a_name(text)
    of_places = (zone for place, zone in _places().items() if place.startswith(wanted))
    return list(dict.fromkeys([*(name for name in names() if wanted in name.lower()), *of_places]))


def read_zone(text: str) -> str:
    """The full name of the time zone that `text` names, or names a city or the country of: "paris" is Europe/Paris.

    Raises WordplayError if there is none, or if it could mean several.
    """
    wanted, found = _as_a_name(text), search(text)
    meant = [name for name in found if name.lower() == wanted]
    meant = meant or [name for name in found if name.lower().endswith(f"/{wanted}")]
    # America/Argentina/Cordoba and America/Cordoba are one zone, and US/Pacific and Canada/Pacific are two.
    if len({(_TZDATA / "zoneinfo" / name).read_bytes() for name in meant}) == 1:
        return meant[0]
    if not meant and wanted in _places():
        return _places()[wanted]
    known = {name.lower().rpartition("/")[2]: name for name in names()} | _places()
    candidates = (
        meant
        or [name for name in found if wanted in re.split("[/_]", name.lower())]
        or list(dict.fromkeys(known[each] for each in get_close_matches(wanted, known, cutoff=0.85)))
    )
    if choices := candidates[:CHOICES_SHOWN]:
        raise WordplayError(
            "Which time zone do you mean by {name}? Try {zones}.", name=quoted(text), zones=", ".join(choices)
        )
    raise WordplayError(
        "I don't know the time zone {name}. Type your country, or the biggest city in your time zone.",
        name=quoted(text),
    )


def choose(db: Connection, actor: Actor, zone: str) -> None:
    """Set the actor's server's time zone to a name from `read_zone`, and log any change. Only a moderator may."""
    require_moderator(actor)
    if zone != guilds.time_zone(db, actor.guild_id):
        guilds.set_time_zone(db, actor.guild_id, zone)
        audit.log_action(db, actor, Deed.SET_TIME_ZONE, zone)
