"""/help."""

from discord.ext import commands

from cogs.common.declare import anywhere, command
from cogs.common.interactions import Interaction
from cogs.common.replies import reply

HELP = """\
## Shiritori
Type a word that starts with the last letter of the word before: apple, egg, goat. It must be in the word \
list, and not used yet. Sentences, and talk like hi or lol, are chat. \
You can only break a chain that has a word of yours.
✅ in the chain · ❌ broke a rule · ⏱️ someone was quicker, at no cost
- `/shiritori start` begins a classic, endless, party or versus game (moderators)
- `/shiritori status`, `chain`, `hint`, `leaderboard` and `stats` are for everyone
- `/shiritori stop`, `reset`, `restore` and `settings`, and `/words`, are for moderators
## Scrabble
- `/score word:pizza blanks:z` scores a word, with premiums such as `letter_bonus:p:TL`
- `/rack letters:retain?` lists the words in some tiles, and `/tiles` charts the set
- `/board new`, then `/board play move:8D WINDY`, keeps score; `/board best` finds top plays
## Words
- `/check` says whether a word counts here, and `/define` what it means

-# I store ids and played words, never chat. `/forget-me` removes your identity."""


class Help(commands.Cog):
    """The short tour."""

    @command()
    @anywhere
    async def help(self, interaction: Interaction) -> None:
        """Learn how to play Shiritori and score words."""
        await reply(interaction, HELP, private=True)
