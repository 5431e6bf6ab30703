"""A game's rules in words: its opening message, its lobby and its status."""

from collections.abc import Iterator

import discord

from cogs.common.buttons import button, view_of
from cogs.common.text import bold, counted, lines, listed, member
from cogs.shiritori.text import status
from core.rules.languages import ENGLISH, language_for
from core.rules.shiritori import party
from core.rules.shiritori.options import RANDOM_LETTER, RISE_EVERY, RISE_LIMIT, Level, Mode, Rules
from core.store.games import StoredGame

CHAT = "Chat is fine: I ignore sentences, and talk like hi, nice or lol. **Any other lone word is a move.**"
_SEATS_SHOWN = 20


def title(rules: Rules) -> str:
    """**Shiritori: endless, in French**."""
    language = language_for(rules.language)
    return bold(f"Shiritori: {rules.mode}" + ("" if language is ENGLISH else f", in {language.name}"))


def _basics(rules: Rules) -> Iterator[str]:
    language = language_for(rules.language)
    if language.uses_kana:
        yield "Play an unused noun that starts with the last sound of the word before, and does not end in ん."
    else:
        link = "letter" if rules.link == 1 else "two letters"
        yield f"Play an unused word from the list that starts with the last {link} of the word before."
    if language.skipped_finals:
        yield f"A final {listed(language.skipped_finals, 'or')} is skipped."
    if language.hands_on:
        yield f"A final {listed(f'{last} links to {first}' for last, first in language.hands_on.items())}."
    if rules.mode is Mode.VERSUS:
        yield f"I answer every word, at the {rules.opponent or Level.NORMAL} level. Stump me to win."
    if rules.mode is Mode.PARTY:
        yield (
            f"Take turns, with {counted(rules.party_lives, 'life', 'lives')} each and {rules.turn_seconds} s "
            "a turn at first. A mistake or a timeout costs a life, and the last one standing wins."
        )
        if rules.lives:
            yield f"Shared lives, which are lost first: {rules.lives}."
    elif rules.starting_lives > 1:
        yield f"You share {rules.lives} lives, and each mistake costs one."
    else:
        yield (
            "Once you have a word in the chain, a mistake of yours ends it."
            if rules.starting_lives
            else "Mistakes are free: the chain goes on."
        )


def _twists(rules: Rules) -> Iterator[str]:
    upper = language_for(rules.language).upper
    shortest = rules.shape(0).min_length
    if rules.take_turns:
        yield "Nobody may play two words in a row."
    if shortest:
        rising = f", and one more every {RISE_EVERY} words, up to {max(shortest, RISE_LIMIT)}"
        yield f"A word needs at least {counted(shortest, 'letter')}{rising * rules.rising}."
    if rules.banned_letter:
        yield f"No word may contain {bold(upper(rules.banned_letter))}."
    if rules.required_letter:
        yield f"Every word must contain {bold(upper(rules.required_letter))}."
    if rules.first_letter:
        letter = "a random letter" if rules.first_letter == RANDOM_LETTER else bold(upper(rules.first_letter))
        yield f"A game opens on {letter}."
    if rules.reuse_after:
        yield f"A word may come back after {counted(rules.reuse_after, 'move')}."
    if rules.names:
        yield "Names and abbreviations count."
    if rules.lenient_dakuten:
        yield "Dakuten do not matter: は, ば and ぱ all link."
    if rules.opponent and rules.mode is Mode.PARTY:
        yield f"I take a seat, at the {rules.opponent} level."


def rules_in_force(rules: Rules) -> str:
    """One bullet a rule."""
    return lines(*(f"- {rule}" for rule in (*_basics(rules), *_twists(rules))))


def _players(stored: StoredGame) -> str:
    seats = stored.game.seats
    if stored.game.turn is None:
        shown = [member(seat.player) for seat in seats[:_SEATS_SHOWN]]
    else:
        standing_first = sorted(seats, key=lambda seat: not seat.lives)[:_SEATS_SHOWN]
        shown = [f"{member(seat.player)} {status.hearts(seat)}" for seat in standing_first]
    more = [f"{len(seats) - _SEATS_SHOWN} more"] * (len(seats) > _SEATS_SHOWN)
    return f"Players ({len(seats)}): {listed(shown + more) if seats else 'nobody yet'}"


def opening(stored: StoredGame) -> str:
    """The message that begins a game. For a party it is the lobby."""
    game = stored.game
    if game.rules.mode is not Mode.PARTY:
        last = (
            f"Start with {status.letters(game.needed, game)}!" if game.needed else "Type any word to begin!"
        )
    elif game.turn is None:
        last = lines(_players(stored), f"Press Start once {party.MIN_PLAYERS} or more have joined.")
    else:
        last = lines(_players(stored), "The party has begun.")
    return lines(title(game.rules), rules_in_force(game.rules), CHAT, last)


def party_buttons(stored: StoredGame) -> discord.ui.View | None:
    """Join, Leave and Start in a lobby; Leave alone once the party has begun."""
    if stored.game.rules.mode is not Mode.PARTY or stored.game.outcome:
        return None
    leave = button("Leave", "leave", stored.id)
    if stored.game.turn is not None:
        return view_of(leave)
    return view_of(
        button("Join", "join", stored.id, style=discord.ButtonStyle.primary),
        leave,
        button("Start", "begin", stored.id, style=discord.ButtonStyle.success),
    )


def overview(stored: StoredGame) -> str:
    """Where a game stands, and by which rules."""
    game = stored.game
    figures = [f"Points: {stored.points:,}", f"Channel record: {max(stored.record, game.length):,}"]
    figures += [f"Shared lives left: {game.lives}"] * bool(game.rules.lives)
    figures += [f"Shortest word now: {game.rules.shape(game.length).min_length}"] * game.rules.rising
    return lines(
        title(game.rules),
        status.standing(stored),
        " · ".join(figures),
        _players(stored) if game.rules.mode is Mode.PARTY else "",
        status.turn(stored),
        rules_in_force(game.rules),
    )
