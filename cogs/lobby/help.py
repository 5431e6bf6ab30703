"""/help: what to do now, and a page for each feature."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import Button, menu_of, on_press, view_of
from cogs.common.declare import anywhere, command, set_choices
from cogs.common.interactions import Interaction, actor_anywhere
from cogs.common.links import CommandLinks
from cogs.common.next_steps import as_next_step
from cogs.common.replies import Message, Wording, reply, update
from cogs.common.text import lines
from cogs.delivery.permissions import Place
from cogs.lobby.buttons import leaderboard_button, play_buttons, setup_button
from cogs.lobby.game_module import Games, Summary
from cogs.lobby.help_pages import FIRST_TOPIC, pages_of
from core.phrases import Phrase, spoken, tr
from core.store.database import Database


class Help(commands.Cog):
    """The cog of /help, which shows one private page at a time, with a menu of the others."""

    def __init__(self, db: Database, games: Games, links: CommandLinks) -> None:
        self._db, self._games, self._links = db, games, links
        self._pages = pages_of(games)
        set_choices(self.help, "topic", {topic: str(page.title) for topic, page in self._pages.items()})

    def _menu(self, topic: str) -> discord.ui.Select[discord.ui.View]:
        """Make the drop-down menu of help pages, with `topic` selected."""
        menu = menu_of("help", placeholder=tr("More help"))
        for name, page in self._pages.items():
            menu.add_option(label=spoken(page.title), value=name, default=name == topic)
        return menu

    def _what_to_do_now(self, interaction: Interaction, summary: Summary | None) -> tuple[str, list[Button]]:
        """The opening line and buttons of the first help page, to suit the channel and whoever asked.

        There is no line in a DM, in a thread without a permanent game, or in a server that the bot is not in.
        """
        play = play_buttons(self._games.offers(in_a_server=bool(interaction.guild_id)))
        if not interaction.client.get_guild(interaction.guild_id or 0):
            return "", play if interaction.context.dm_channel else []
        if summary:
            return summary.standing(), [*play, leaderboard_button()]
        if isinstance(interaction.channel, discord.Thread):  # which is seldom the place to set up
            return "", play
        if actor_anywhere(interaction).is_moderator:
            advice = tr("Press **Set up**, or run `/setup`, to make this a channel for word games.")
            return advice, [setup_button(), *play]
        return tr("Press **Play** for a game. A moderator can set this channel up with `/setup`."), play

    async def _summary(self, interaction: Interaction) -> Summary | None:
        """The texts that describe this channel's permanent game, which anyone can join by typing, or else None."""
        actor = actor_anywhere(interaction)
        return await self._db.read(self._games.summary, Place.of(actor), actor.at)

    async def _page(self, interaction: Interaction, topic: str) -> Wording:
        """Word the help page for `topic`, or the first page if there is no such topic, with clickable commands."""
        await self._links.load()
        topic, summary = topic if topic in self._pages else FIRST_TOPIC, await self._summary(interaction)

        def message() -> Message:
            page = self._pages[topic]
            opening, buttons = (
                self._what_to_do_now(interaction, summary) if topic == FIRST_TOPIC else ("", [])
            )
            text = lines(f"## {spoken(page.title)}", opening, page.text)
            return Message(self._links.linked(text), view_of(*buttons, self._menu(topic)))

        return message

    @command()
    @anywhere
    @as_next_step(Phrase("Help"))
    @app_commands.describe(topic="What you want help with")
    async def help(self, interaction: Interaction, topic: str = FIRST_TOPIC) -> None:
        """Learn how to play, and how to score words."""
        await reply(interaction, await self._page(interaction, topic), private=True)

    @on_press("how-to-play")
    async def how_to_play(self, interaction: Interaction) -> None:
        """Handle How to play: privately show the rules of this channel's permanent game, such as its word chain.

        If it has none, show the first of the games' help pages.
        """
        if summary := await self._summary(interaction):
            await reply(
                interaction,
                lambda: Message(lines(summary.rules(), summary.standing()), view_of(self._menu(""))),
                private=True,
            )
            return
        topic = next((topic for game in self._games.on for topic in game.help_pages), FIRST_TOPIC)
        await reply(interaction, await self._page(interaction, topic), private=True)

    @on_press("help")
    async def turn_to(self, interaction: Interaction, topic: str) -> None:
        """Show the page that was picked from the menu, in place of the open one."""
        await update(interaction, await self._page(interaction, topic))
