"""The buttons that a match's public messages and its panels share. One that moves holds the step it was made for."""

import discord

from cogs.common.buttons import Button, button
from core.phrases import tr
from core.store.scrabble.matches import Header

GO, PRIMARY = discord.ButtonStyle.success, discord.ButtonStyle.primary


def to_panel(header: Header) -> Button:
    """Play, which opens the panel of whoever presses. Its step only tells our messages apart."""
    return button(tr("Play"), "match-panel", header.id, header.step, style=GO)


def challenge(header: Header) -> Button:
    """Challenge."""
    return button(tr("Challenge"), "match-challenge", header.id, header.step)


def accept(header: Header) -> Button:
    """Accept the play that went out."""
    return button(tr("Accept"), "match-pass", header.id, header.step, style=GO)


def after_the_end(header: Header) -> list[Button]:
    """Rematch, where that is allowed, the review and the file."""
    rematch = [button(tr("Rematch"), "match-rematch", header.id, style=PRIMARY)] if header.is_allowed else []
    return [
        *rematch,
        button(tr("Review my turns"), "match-review", header.id),
        button(tr("Download"), "match-export", header.id),
    ]
