"""Looking at matches without moving: another member's, a finished one, a server's ranking, and the GCG file."""

from collections.abc import Mapping

from core.errors import WordplayError
from core.rules.scrabble.match import Finish
from core.scrabble import gcg
from core.scrabble.matches.umpire import Request, Umpire, open_near
from core.store import bars
from core.store.database import Connection
from core.store.scrabble import match_results, matches
from core.store.scrabble.match_results import WinRecord
from core.store.scrabble.matches import Event, StoredMatch

_WAYS_TO_LEAVE: dict[Event | None, str] = {
    Event.RESIGNED: ", by resigning",
    Event.FORFEITED: ", by running out of time",
}


def of_another(db: Connection, umpire: Umpire, request: Request, name: str) -> StoredMatch:
    """Load the match that a member is playing in this channel, or else their last one here, for someone to look at.

    `request` has that member's id and the channel. Raises WordplayError, calling them `name`, if they have none or are
    still in a lobby.
    """
    whose = (request.user_id, request.channel_id)
    near = sorted(open_near(db, *whose), key=lambda each: each.channel_id == request.channel_id)
    if (header := near[-1] if near else matches.latest_for(db, *whose)) is None:
        raise WordplayError(
            "{member} has no match here. Try the channel or thread where they play.", member=name
        )
    if header.is_lobby:
        raise WordplayError("{member} is still waiting for players, so there is no board yet.", member=name)
    return umpire.load(db, header)


def finished(db: Connection, umpire: Umpire, request: Request) -> tuple[StoredMatch, int]:
    """The finished match that a request means, and the player's seat.

    With no match id, it is their last one here. Raises WordplayError if there is none, or it is not over.
    """
    if request.match_id is None:
        last = matches.latest_for(db, request.user_id, request.channel_id, only_finished=True)
        if (last := last or matches.latest_for(db, request.user_id, request.channel_id)) is None:
            raise WordplayError("You haven't finished a match here yet. Start one with /play.")
        request = request._replace(match_id=last.id)
    stored, seat = umpire.find(db, request)
    if not stored.match.finish:
        raise WordplayError("The players' tiles are secret until the match is over. Ask again then.")
    return stored, seat


def table(db: Connection, guild_id: int) -> list[WinRecord]:
    """A server's members ranked by their wins in matches, without those who are barred."""
    barred = bars.barred(db, guild_id)
    return [each for each in match_results.table(db, guild_id) if each.user_id not in barred]


def as_gcg(stored: StoredMatch, called: Mapping[int, str]) -> str:
    """A match as the text of a GCG file.

    `called` has the players' names by user id. GCG has no line for leaving, so a note says why the totals may not
    show the winner.
    """
    header, match = stored
    names = [
        called[each] if each is not None and each in called else f"Player {seat + 1}"
        for seat, each in enumerate(header.players)
    ]
    # Only the last event is stored, so of anyone who left before it we cannot say how.
    how = _WAYS_TO_LEAVE.get(header.news.event, "")
    notes = [
        f"{names[seat]} left the match{how if seat == header.news.seat else ''}."
        for seat in sorted(match.resigned)
    ]
    if match.finish is Finish.STOPPED:
        notes.append("The match was ended early, with no result.")
    elif notes:
        notes.append(f"Winner: {', '.join(names[seat] for seat in match.winners)}.")
    return gcg.write(match.sheet, {str(seat): name for seat, name in enumerate(names)}, " ".join(notes))
