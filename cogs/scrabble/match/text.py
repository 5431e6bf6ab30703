"""A match in words and buttons. Nothing here shows a rack, or the bag's order, before the end."""

from collections.abc import Mapping, Sequence
from typing import assert_never

import discord
from babel.units import format_unit

from cogs.common.buttons import button, view_of
from cogs.common.names import Name
from cogs.common.replies import Message
from cogs.common.text import all_of, lines, member, plain, sentences, small
from cogs.scrabble.text import turn_line
from core.phrases import tr, voice
from core.rules.scrabble.match import Challenge, Finish, Match
from core.rules.scrabble.scoresheet import Action, Entry
from core.scrabble.matches import clock
from core.store.matches import Event, Header, StoredMatch, Terms


def _duration(seconds: int) -> str:
    """In the largest unit that it is a whole number of."""
    units = {"day": clock.DAY, "hour": clock.HOUR}
    unit = next((name for name, size in units.items() if seconds % size == 0), "minute")
    return format_unit(
        round(seconds / units.get(unit, clock.MINUTE)), f"duration-{unit}", locale=voice().locale
    )


def _challenge_rule(rule: Challenge) -> str:
    match rule:
        case Challenge.VOID:
            return tr("An invalid play is refused, at no cost.")
        case Challenge.FIVE_POINT:
            return tr("Any play stands until it is challenged. A wrong challenge gives its player 5 points.")
        case Challenge.DOUBLE:
            return tr("Any play stands until it is challenged. A wrong challenge costs you a turn.")
        case _:
            assert_never(rule)


def _terms(terms: Terms) -> str:
    tiles = tr(
        "Tiles: {tileset}. Time for a turn: {time}.",
        tileset=plain(terms.tileset),
        time=_duration(terms.turn_seconds),
    )
    return small(sentences(tiles, _challenge_rule(terms.challenge)))


def lobby(header: Header) -> Message:
    """A lobby or an invitation."""
    if header.invited:
        call = tr(
            "{guest}, {host} invites you to a match.",
            guest=member(header.invited),
            host=member(header.players[0]),
        )
    else:
        call = tr(
            "A match for two to four. Joined so far: {players}.", players=all_of(map(member, header.players))
        )
    return Message(lines(call, _terms(header.terms)), _lobby_buttons(header))


def _lobby_buttons(header: Header) -> discord.ui.View | None:
    """Accept and Decline, or Join, Leave and Start."""
    go = discord.ButtonStyle.success
    if header.invited:
        return view_of(
            button(tr("Accept"), "match-join", header.id, style=go),
            button(tr("Decline"), "match-leave", header.id),
        )
    return view_of(
        button(tr("Join"), "match-join", header.id, style=discord.ButtonStyle.primary),
        button(tr("Leave"), "match-leave", header.id),
        button(tr("Start"), "match-begin", header.id, style=go),
    )


def _event(stored: StoredMatch, names: Sequence[str]) -> str:
    news, entries = stored.header.news, stored.match.sheet.entries
    who = names[news.seat]
    match news.event:
        case Event.BEGAN:
            how = tr(
                "Press **Play** and type a word: I will show you where it fits. The first covers the centre."
            )
            return lines(how, _terms(stored.header.terms))
        case Event.CHALLENGED if any(
            each.turn.action is Action.WITHDRAW for each in entries[news.first_line :]
        ):
            return tr("{player} challenges, and is right.", player=who)
        case Event.CHALLENGED if stored.match.challenge is Challenge.DOUBLE and not stored.match.finish:
            return tr("{player} challenges, but the play is valid. That costs a turn.", player=who)
        case Event.CHALLENGED:
            return tr("{player} challenges, but the play is valid.", player=who)
        case Event.RESIGNED:
            return tr("{player} resigns.", player=who)
        case Event.FORFEITED:
            return tr("⌛ {player} ran out of time, and forfeits.", player=who)
        case None:
            return ""
        case _:
            assert_never(news.event)


def _line(entry: Entry, names: Sequence[str]) -> str:
    who = names[int(entry.turn.player)]
    if entry.turn.action is Action.WITHDRAW:
        return tr("The play of {player} is challenged off: {change}.", player=who, change=f"{entry.score:+}")
    return turn_line(entry, who)


def _result(match: Match, names: Sequence[str]) -> str:
    if not match.winners:
        return tr("This match was ended, with no result.")
    why = tr("Six turns in a row scored nothing.") if match.finish is Finish.SCORELESS else ""
    winners = all_of(names[seat] for seat in match.winners)
    if len(match.winners) > 1:
        return sentences(why, tr("🤝 A draw between {players}!", players=winners))
    return sentences(why, tr("🏆 {player} wins!", player=winners))


def prompt(stored: StoredMatch) -> str:
    """Whose turn it is, and until when."""
    who, when = member(stored.header.on_turn), f"<t:{int(clock.deadline(stored.header))}:R>"
    if stored.match.awaits_challenge:
        return tr(
            "{player}, that was the last tile. Challenge the play, or accept it {when}.",
            player=who,
            when=when,
        )
    return tr("{player}, your turn. Time is up {when}.", player=who, when=when)


def turn_message(stored: StoredMatch, known: Mapping[int, Name]) -> str:
    """What has just happened, the totals and the bag, and then whose turn it is or the result."""
    header, match = stored
    names = [plain(known[each].shown) if each and each in known else member(each) for each in header.players]
    totals = [
        f"~~{name}~~ {total}" if seat in match.resigned else f"{name} **{total}**"
        for seat, (name, total) in enumerate(zip(names, match.totals, strict=True))
    ]
    return lines(
        _event(stored, names),
        *(_line(entry, names) for entry in match.sheet.entries[header.news.first_line :]),
        " · ".join([*totals, tr("Bag: {count}", count=len(match.bag))]),
        _result(match, names) if match.finish else prompt(stored),
    )


def play_button(match_id: int) -> discord.ui.Button[discord.ui.View]:
    """The button that opens the form."""
    return button(tr("Play"), "match-play", match_id, style=discord.ButtonStyle.success)


def turn_buttons(stored: StoredMatch) -> discord.ui.View | None:
    """What can be done next. A button that moves holds the step that it was made for."""
    header, match = stored
    if match.finish:
        return view_of(
            button(tr("Rematch"), "match-rematch", header.id, style=discord.ButtonStyle.primary),
            button(tr("Review my turns"), "match-review", header.id),
            button(tr("Download"), "match-export", header.id),
        )
    challenge = (
        [button(tr("Challenge"), "match-challenge", header.id, header.step)] if match.open_play else []
    )
    if match.awaits_challenge:
        return view_of(
            button(tr("Accept"), "match-pass", header.id, header.step, style=discord.ButtonStyle.success),
            *challenge,
        )
    return view_of(
        play_button(header.id),
        button(tr("Rack"), "match-rack", header.id, style=discord.ButtonStyle.primary),
        button(tr("Exchange"), "match-exchange", header.id, disabled=not match.can_exchange),
        button(tr("Pass"), "match-pass", header.id, header.step),
        *challenge,
    )
