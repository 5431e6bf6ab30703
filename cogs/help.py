"""/help: a short tour, and a page for each feature."""

from typing import NamedTuple

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import custom_id, on_press, view_of
from cogs.common.declare import anywhere, command
from cogs.common.interactions import Interaction
from cogs.common.replies import Message, reply, update
from cogs.common.text import lines
from core.phrases import Phrase, spoken


class HelpPage(NamedTuple):
    """One page. Every example in backticks can be run as it stands."""

    title: Phrase
    text: Phrase


PAGES = {
    "start": HelpPage(
        Phrase("Wordplay"),
        Phrase(
            "**Shiritori**: type a word that starts with the last letter of the word before: apple, egg, goat. "
            "It must be in the word list, and not used yet. A moderator begins with `/shiritori start`.\n"
            "**Scrabble**: `/score pizza blanks:z` scores a word.\n"
            "The menu has a page for each feature."
        ),
    ),
    "shiritori": HelpPage(
        Phrase("Shiritori"),
        Phrase(
            "Type an unused word that starts with the last letter of the word before. Sentences, and talk like hi "
            "or lol, are chat. You can only break a chain that has a word of yours.\n"
            "✅ in the chain · ❌ does not count · ⏱️ someone was quicker, at no cost\n"
            "- `/shiritori status` and `/shiritori chain` show the game\n"
            "- `/shiritori hint` gives a clue, for points\n"
            "- `/shiritori leaderboard` and `/shiritori stats` rank the players"
        ),
    ),
    "score": HelpPage(
        Phrase("Scoring words"),
        Phrase(
            "- `/score pizza blanks:z` scores a word with a blank\n"
            "- `/score python letter_bonus:h:TL word_bonus:2` adds premiums\n"
            "- `/tiles` shows what each tile is worth"
        ),
    ),
    "match": HelpPage(
        Phrase("A whole game of tiles"),
        Phrase(
            "- `/match start opponent:easy` plays me; name a member to invite them, or neither for a lobby\n"
            "- Press **Play** and type a word: I show where it fits, and you confirm. **Rack** shows your tiles\n"
            "- `/match show` brings the board back, and `/match resign` leaves\n"
            "- `/match stats` counts wins and losses"
        ),
    ),
    "daily": HelpPage(
        Phrase("The daily puzzle"),
        Phrase(
            "- `/daily puzzle` shows today's board and tiles. Find the best play in three tries\n"
            "- `/daily results` has today's table, streaks and yesterday's answer\n"
            "- `/daily channel hour:9 time_zone:Paris` posts it each day, for moderators"
        ),
    ),
    "board": HelpPage(
        Phrase("Keeping score at a table"),
        Phrase(
            "- `/board new` lays out a board\n"
            "- `/board play 8D WINDY` goes across from row 8, column D; D8 goes down\n"
            "- `/board best retain?` finds the top plays, privately\n"
            "- `/board undo` takes a turn back, and `/board export` saves the game"
        ),
    ),
    "words": HelpPage(
        Phrase("Looking up words"),
        Phrase(
            "- `/check quiz` says whether a word counts here\n"
            "- `/define quiz` gives its meanings\n"
            "- `/rack retain?` lists the words in some tiles, with ? for a blank\n"
            "- `/search q* without:u` finds words by pattern\n"
            "- `/judge qi za` rules on a whole play"
        ),
    ),
    "moderators": HelpPage(
        Phrase("For moderators"),
        Phrase(
            "- `/shiritori start mode:endless` begins a classic, endless, party or versus game\n"
            "- `/shiritori reset` begins a new chain, and `/shiritori restore` brings an ended one back\n"
            "- `/shiritori settings names:true now:true` changes the rules, and `/shiritori stop` stops\n"
            "- `/words allow rizz skibidi` adds words, and `/shiritori log` shows who did what"
        ),
    ),
    "privacy": HelpPage(
        Phrase("Privacy"),
        Phrase("I store ids and what is played, never chat or names. `/forget-me` removes your identity."),
    ),
}


def _page(topic: str) -> Message:
    page = PAGES.get(topic, PAGES["start"])
    menu: discord.ui.Select[discord.ui.View] = discord.ui.Select(custom_id=custom_id("help"))
    for name, each in PAGES.items():
        menu.add_option(label=spoken(each.title), value=name, default=each is page)
    return Message(lines(f"## {spoken(page.title)}", spoken(page.text)), view_of(menu))


class Help(commands.Cog):
    """The tour."""

    @command()
    @anywhere
    @app_commands.describe(topic="The page to open")
    @app_commands.choices(
        topic=[app_commands.Choice(name=str(page.title), value=name) for name, page in PAGES.items()]
    )
    async def help(self, interaction: Interaction, topic: str = "start") -> None:
        """Learn how to play Shiritori and score words."""
        await reply(interaction, lambda: _page(topic), private=True)

    @on_press("help")
    async def turn_to(self, interaction: Interaction, topic: str) -> None:
        """Open the page that was picked."""
        await update(interaction, lambda: _page(topic))
