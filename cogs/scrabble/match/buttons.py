"""The buttons that appear both on a match's public messages and in its players' private panels.

A button that makes a move carries the match's `step`, so that it is refused once the match has moved on.
"""

import discord

from cogs.common.buttons import Button, button
from core.phrases import tr
from core.store.scrabble.matches import Header

GO, PRIMARY = discord.ButtonStyle.success, discord.ButtonStyle.primary  # green, and blue


def to_panel(header: Header) -> Button:
    """The Play button, which privately shows whoever presses it their rack and the board.

    Its id holds the match's `step`, a count of its changes, only to tell one of the bot's messages from another. It
    still works after the match has moved on.
    """
    return button(tr("Play"), "match-panel", header.id, header.step, style=GO)


def under_a_ping(header: Header) -> list[Button]:
    """The two ways to begin a turn, for a message that has no board: see the tiles first, or type a word at once."""
    return [
        button(tr("My tiles"), "match-panel", header.id, header.step, style=GO),
        button(tr("Type a word"), "match-play", header.id),
    ]


def challenge(header: Header) -> Button:
    """The Challenge button, which challenges a match's last play.

    `header` is the match as it is now. A press after the match has changed is refused.
    """
    return button(tr("Challenge"), "match-challenge", header.id, header.step)


def accept(header: Header) -> Button:
    """The Accept button, with which a player lets the play that used the last tile stand unchallenged."""
    return button(tr("Accept"), "match-pass", header.id, header.step, style=GO)


def after_the_end(header: Header) -> list[Button]:
    """The buttons for a finished match: Rematch if its channel allows matches, Review my turns, and Download."""
    rematch = [button(tr("Rematch"), "match-rematch", header.id, style=PRIMARY)] if header.is_allowed else []
    return [
        *rematch,
        button(tr("Review my turns"), "match-review", header.id),
        button(tr("Download"), "match-export", header.id),
    ]
