"""The menu of /play, in words and buttons."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import discord

from cogs.common.buttons import Button, button, view_of
from cogs.common.replies import Message, explanation
from cogs.common.text import all_of, lines, sentences, small
from cogs.lobby.buttons import join_button, setup_button
from cogs.lobby.game_module import Summary
from cogs.lobby.offers import Offer, OpenLobby, OwnGame, PrivateOffer
from core.errors import WordplayError
from core.phrases import Phrase, spoken, tr, trn

GAMES_SHOWN = 8
LOBBIES_SHOWN = 3


class Menu(NamedTuple):
    """All that /play shows one member in one channel: their games, the open lobbies, and what they can start."""

    guild_id: int
    summary: Summary | None
    offers: Sequence[Offer | PrivateOffer]
    refused: Sequence[tuple[Phrase, WordplayError]]  # the games that are left out, and why
    own_games: Sequence[OwnGame]
    lobbies: Sequence[OpenLobby]  # nearby, that the member is not in
    may_set_up: bool
    word_requests: int  # waiting, if the member is a moderator


def _own_game(game: OwnGame, guild_id: int) -> str:
    """One line of "Your games": the game, a link to its channel, and whom it is waiting for."""
    link = (
        f"<#{game.place.channel_id}>" if guild_id and game.place.guild_id == guild_id else game.place.link()
    )
    row = f"{spoken(game.label)}: {link}"
    if game.waits_for_them:
        return f"- 🔔 {row} · **{tr('waiting for you')}**"
    return f"- {row} · {tr('waiting for players')}" if game.is_lobby else f"- {row}"


def _own_games(menu: Menu) -> Iterator[str]:
    """Yield the "Your games" section of /play, with those that wait for the member first."""
    if not menu.own_games:
        return
    yield f"**{tr('Your games')}**"
    in_order = sorted(menu.own_games, key=lambda game: not game.waits_for_them)
    yield from (_own_game(game, menu.guild_id) for game in in_order[:GAMES_SHOWN])
    if len(in_order) > GAMES_SHOWN:
        yield small(tr("{count} more", count=len(in_order) - GAMES_SHOWN))


def _lobbies(menu: Menu) -> Iterator[str]:
    """Yield the "Waiting for players" section of /play, with a line for each lobby."""
    if menu.lobbies:
        yield f"**{tr('Waiting for players')}**"
    for lobby in menu.lobbies[:LOBBIES_SHOWN]:
        yield f"- {spoken(lobby.label)}: <#{lobby.place.channel_id}> · 👥 {len(lobby.players)}"


def _join_buttons(lobbies: Sequence[OpenLobby]) -> Iterator[Button]:
    """Yield a Join button for each lobby.

    If there are several, each label names its game, and lobbies for the same game are also numbered.
    """
    for number, lobby in enumerate(lobbies, 1):
        label = f"{tr('Join')}: {spoken(lobby.label)}" if len(lobbies) > 1 else tr("Join")
        has_a_twin = sum(each.label == lobby.label for each in lobbies) > 1
        yield join_button(f"{label} ({number})" if has_a_twin else label, lobby)


def _left_out(menu: Menu) -> str:
    """The small print that names the games a member cannot start here, and why; or "" if there are none."""
    if not menu.refused:
        return ""
    labels, reasons = zip(*menu.refused, strict=True)
    missing = tr("Not on offer here: {games}.", games=all_of(labels))
    return small(sentences(missing, *dict.fromkeys(map(explanation, reasons))))


def _buttons(menu: Menu) -> Iterator[Button]:
    """Yield the buttons of /play: one for each lobby to join and each game to start, and any for a moderator."""
    yield from _join_buttons(menu.lobbies[:LOBBIES_SHOWN])
    for offer in menu.offers:
        yield button(spoken(offer.label), "play-game", offer.name, style=discord.ButtonStyle.primary)
    if menu.may_set_up:
        yield setup_button()
    if menu.word_requests:
        yield button(trn("{count} word request", "{count} word requests", menu.word_requests), "words", 0)


def menu_message(menu: Menu) -> Message:
    """Build the answer to /play, with its buttons.

    It shows the channel's permanent game, the games that the member is in, open lobbies, and games to start.
    """
    text = lines(
        *_own_games(menu),
        *_lobbies(menu),
        f"**{tr('Start a game')}**" if menu.offers else "",
        *(f"- **{spoken(offer.label)}**: {spoken(offer.blurb)}" for offer in menu.offers),
        _left_out(menu),
    )
    standing = menu.summary.standing() if menu.summary else ""
    return Message("\n\n".join(filter(None, [standing, text])), view_of(*_buttons(menu)))
