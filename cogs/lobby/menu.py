"""The menu of /play, in words and buttons."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import discord

from cogs.common.buttons import Button, button, view_of
from cogs.common.replies import Message, explanation
from cogs.common.text import all_of, lines, sentences, small
from cogs.lobby.buttons import setup_button
from cogs.lobby.protocol import Offer, OwnGame, PrivateOffer, Summary
from core.errors import WordplayError
from core.phrases import Phrase, spoken, tr, trn

GAMES_SHOWN = 8


class Menu(NamedTuple):
    """What one member can do in one place."""

    guild_id: int
    summary: Summary | None
    offers: Sequence[Offer | PrivateOffer]
    refused: Sequence[tuple[Phrase, WordplayError]]  # the games that are left out, and why
    own_games: Sequence[OwnGame]
    may_set_up: bool
    word_requests: int  # waiting, if the member is a moderator


def _own_game(game: OwnGame, guild_id: int) -> str:
    link = (
        f"<#{game.place.channel_id}>" if guild_id and game.place.guild_id == guild_id else game.place.link()
    )
    row = f"{spoken(game.label)}: {link}"
    if game.waits_for_them:
        return f"- 🔔 {row} · **{tr('waiting for you')}**"
    return f"- {row} · {tr('waiting for players')}" if game.is_lobby else f"- {row}"


def _own_games(menu: Menu) -> Iterator[str]:
    if not menu.own_games:
        return
    yield f"**{tr('Your games')}**"
    in_order = sorted(menu.own_games, key=lambda game: not game.waits_for_them)
    yield from (_own_game(game, menu.guild_id) for game in in_order[:GAMES_SHOWN])
    if len(in_order) > GAMES_SHOWN:
        yield small(tr("{count} more", count=len(in_order) - GAMES_SHOWN))


def _left_out(menu: Menu) -> str:
    if not menu.refused:
        return ""
    labels, reasons = zip(*menu.refused, strict=True)
    missing = tr("Not on offer here: {games}.", games=all_of(labels))
    return small(sentences(missing, *dict.fromkeys(map(explanation, reasons))))


def _buttons(menu: Menu) -> Iterator[Button]:
    for offer in menu.offers:
        yield button(spoken(offer.label), "play-game", offer.name, style=discord.ButtonStyle.primary)
    if menu.may_set_up:
        yield setup_button()
    if menu.word_requests:
        yield button(trn("{count} word request", "{count} word requests", menu.word_requests), "words", 0)


def menu_message(menu: Menu) -> Message:
    """The channel's chain, a member's own games, and then the offers, next to their buttons."""
    text = lines(
        *_own_games(menu),
        f"**{tr('Start a game')}**" if menu.offers else "",
        *(f"- **{spoken(offer.label)}**: {spoken(offer.blurb)}" for offer in menu.offers),
        _left_out(menu),
    )
    chain = menu.summary.standing() if menu.summary else ""
    return Message("\n\n".join(filter(None, [chain, text])), view_of(*_buttons(menu)))
