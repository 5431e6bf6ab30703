"""The messages that present a game: its opening, its lobby and its overview, with their buttons."""

from itertools import pairwise

import discord

from cogs.common.buttons import Button, button, view_of
from cogs.common.text import all_of, level_name, lines, member
from cogs.shiritori.text import goal, status
from cogs.shiritori.text.letters import hearts, letters
from cogs.shiritori.text.rules import heading, rules_in_force, title
from core.lexicon.library import Library
from core.phrases import tr
from core.rules.players import Level
from core.rules.shiritori import party
from core.rules.shiritori.state import Game, GameKind
from core.shiritori.daily_goal import GoalStatus
from core.store.shiritori.games import StoredGame

SEATS_SHOWN = 20


def _players(game: Game) -> str:
    """List up to twenty of a party's players. Once it has begun they have hearts, and those still in come first."""
    if game.is_lobby:
        shown = [member(seat.player) for seat in game.seats[:SEATS_SHOWN]]
    else:
        standing_first = sorted(game.seats, key=lambda seat: not seat.lives)[:SEATS_SHOWN]
        shown = [f"{member(seat.player)} {hearts(seat)}" for seat in standing_first]
    if len(game.seats) > SEATS_SHOWN:
        shown.append(tr("{count} more", count=len(game.seats) - SEATS_SHOWN))
    return tr(
        "Players ({count}): {players}", count=len(game.seats), players=all_of(shown or [tr("nobody yet")])
    )


def _call_to_play(stored: StoredGame) -> str:
    """The last lines of the message that begins a game, which say what to do now.

    A lobby lists who has joined and says when to press Start. A chain without turns says how its first word must begin.
    """
    game = stored.game
    if stored.kind is GameKind.DM:
        return tr("Press Start, and see how many words you can get.") if game.is_lobby else ""
    if game.is_lobby and party.may_play_alone(game):
        return lines(
            _players(game),
            tr(
                "Press Join to play, and Start when everyone is in. The last player left wins. You can also play "
                "alone."
            ),
        )
    if game.is_lobby and len(game.seats) >= party.MIN_PLAYERS:
        return lines(_players(game), tr("Press Join to play, and Start when everyone is in."))
    if game.is_lobby:
        return lines(
            _players(game),
            tr("Press Join to play. Press Start once {count} or more have joined.", count=party.MIN_PLAYERS),
        )
    if game.is_party:
        return lines(_players(game), tr("The game has begun."))
    if game.needed:
        return tr("To begin, type a word that starts with {letters}!", letters=letters(game.needed, game))
    return tr("Type any word to begin!")


def _rules(game: Game, library: Library) -> str:
    """A game's rules as a bulleted list."""
    language = library.rules_of(game.rules.language)
    return rules_in_force(game.rules, language, is_own_game=game.challenger is not None)


def opening(stored: StoredGame, library: Library) -> str:
    """Word the message that begins a game: its title, its rules and how to start. For a party, this is the lobby."""
    return lines(heading(stored.game.rules), _rules(stored.game, library), _call_to_play(stored))


def _computer_button(stored: StoredGame) -> Button:
    """Make the lobby's button that seats the computer. Each press raises its level, and after the last it leaves."""
    level = stored.game.rules.opponent
    label = tr("Bot: {level}", level=level_name(level)) if level else tr("Add the bot")
    following = dict(pairwise([None, *Level])).get(level)
    return (
        button(label, "seat-bot", stored.id, following)
        if following
        else button(label, "unseat-bot", stored.id)
    )


def party_buttons(stored: StoredGame) -> discord.ui.View | None:
    """The buttons under the first message of a game that is played in turns. None for any other, or once it is over.

    Its lobby has Join, Leave and Start, and after it has begun there is only Leave. A word bomb's lobby can also add
    the computer, and in a DM has only Start.
    """
    if not stored.game.is_party or stored.game.outcome:
        return None
    leave = button(tr("Leave"), "leave", stored.id)
    if not stored.game.is_lobby:
        return view_of(leave)
    start = button(tr("Start"), "begin", stored.id, style=discord.ButtonStyle.success)
    if stored.kind is GameKind.DM:
        return view_of(start)
    join = button(tr("Join"), "join", stored.id, style=discord.ButtonStyle.primary)
    if status.wording_of(stored.game.rules).offers_bot_a_seat:
        return view_of(join, leave, start, _computer_button(stored))
    return view_of(join, leave, start)


def restore_button(stored: StoredGame) -> discord.ui.Button[discord.ui.View]:
    """Make the moderators' button that undoes this ending of a game. It will not undo a later one."""
    return button(tr("Restore (moderators)"), "restore", stored.id, stored.ending)


def overview(stored: StoredGame, library: Library, today: GoalStatus | None = None) -> str:
    """Word the answer to /shiritori status: where a game stands, its figures and players, and its rules.

    `today` is the day's goal, which is shown if it is given.
    """
    game = stored.game
    figures = [tr("Points: {points}", points=stored.points)]
    if record := status.wording_of(game.rules).record(stored):
        figures.append(record)
    if game.rules.lives:
        figures.append(tr("Shared lives left: {lives}", lives=game.lives))
    if game.rules.rising:
        figures.append(tr("Minimum word length: {length}", length=game.rules.shape(game.length).min_length))
    return lines(
        title(game.rules),
        status.standing(stored),
        " · ".join(figures),
        _players(game) if game.is_party else "",
        status.turn(stored),
        today and goal.with_progress(today),
        _rules(game, library),
    )
