"""/help: what to do now, and a page for each feature."""

from collections.abc import Sequence
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import Button, custom_id, on_press, view_of
from cogs.common.declare import anywhere, command
from cogs.common.interactions import Interaction, actor_anywhere
from cogs.common.links import CommandLinks
from cogs.common.replies import Message, Wording, reply, update
from cogs.common.text import lines
from cogs.delivery.permissions import Place
from cogs.help_pages import PAGES
from cogs.lobby.buttons import daily_button, play_button, setup_button, table_button
from cogs.lobby.protocol import Host, Summary, summary_of
from core.phrases import spoken, tr
from core.store.database import Database


def _menu(topic: str) -> discord.ui.Select[discord.ui.View]:
    menu: discord.ui.Select[discord.ui.View] = discord.ui.Select(
        custom_id=custom_id("help"), placeholder=tr("More help")
    )
    for name, page in PAGES.items():
        menu.add_option(label=spoken(page.title), value=name, default=name == topic)
    return menu


def _what_to_do_now(interaction: Interaction, summary: Summary | None) -> tuple[str, list[Button]]:
    """The first page's opening and buttons. Where the app is only a member's own, the bot can start no game."""
    if not interaction.client.get_guild(interaction.guild_id or 0):
        return "", [play_button(), daily_button()] if interaction.context.dm_channel else []
    if summary:
        return summary.standing(), [play_button(), daily_button(), table_button()]
    if actor_anywhere(interaction).is_moderator:
        advice = tr("Press **Set up**, or run `/setup`, to start a word chain in this channel.")
        return advice, [setup_button(), play_button(), daily_button()]
    return tr("Press **Play** for a game. A moderator can start a word chain here with `/setup`."), [
        play_button(),
        daily_button(),
    ]


def _rules_here(summary: Summary) -> Message:
    marks = tr("✅ in the chain · ✏️ a typo: try again · ❌ does not count · ⏱️ someone was quicker")
    chat = tr(
        "Chat is fine: I ignore sentences, and talk like hi, nice or lol. **Any other lone word is a move.**"
    )
    return Message(lines(summary.rules(), chat, marks, summary.standing()), view_of(_menu("")))


class Help(commands.Cog):
    """The tour."""

    def __init__(self, db: Database, hosts: Sequence[Host], links: CommandLinks) -> None:
        self._db, self._hosts, self._links = db, hosts, links

    async def _page(self, interaction: Interaction, topic: str) -> Wording:
        await self._links.load()
        actor, topic = actor_anywhere(interaction), topic if topic in PAGES else "start"
        summary = await self._db.read(summary_of, self._hosts, Place.of(actor), actor.at)

        def message() -> Message:
            page = PAGES[topic]
            opening, buttons = _what_to_do_now(interaction, summary) if topic == "start" else ("", [])
            text = lines(f"## {spoken(page.title)}", opening, page.text)
            return Message(self._links.linked(text), view_of(*buttons, _menu(topic)))

        return message

    @command()
    @anywhere
    @app_commands.describe(topic="The page to open")
    @app_commands.choices(
        topic=[app_commands.Choice(name=str(page.title), value=name) for name, page in PAGES.items()]
    )
    async def help(self, interaction: Interaction, topic: str = "start") -> None:
        """Learn how to play Shiritori and score words."""
        await reply(interaction, await self._page(interaction, topic), private=True)

    @on_press("how-to-play")
    async def how_to_play(self, interaction: Interaction) -> None:
        """Show this channel's own rules, or Shiritori's page if it has no chain."""
        actor = actor_anywhere(interaction)
        summary = await self._db.read(summary_of, self._hosts, Place.of(actor), actor.at)
        wording = partial(_rules_here, summary) if summary else await self._page(interaction, "shiritori")
        await reply(interaction, wording, private=True)

    @on_press("help")
    async def turn_to(self, interaction: Interaction, topic: str) -> None:
        """Open the page that was picked."""
        await update(interaction, await self._page(interaction, topic))
