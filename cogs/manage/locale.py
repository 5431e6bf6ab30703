"""/locale, which shows or sets the language of a server's public messages."""

from discord import app_commands
from discord.ext import commands

from cogs.common.declare import command, for_moderators
from cogs.common.interactions import Interaction, actor_of
from cogs.common.replies import reply
from cogs.common.text import bold, lines, small
from cogs.common.voices import Voices
from core.catalogues import voices
from core.phrases import Phrase
from core.servers import setup
from core.store.database import Database

AUTO = "auto"


class Locale(commands.Cog):
    """The cog of /locale, which shows or sets the language of a server's public messages."""

    def __init__(self, db: Database, servers: Voices) -> None:
        self._db, self._chosen = db, servers.chosen

    @command()
    @for_moderators
    @app_commands.describe(name="The language for my public messages; auto lets me choose")
    @app_commands.choices(
        name=[
            app_commands.Choice(name=AUTO, value=AUTO),
            *(app_commands.Choice(name=voice.name, value=code) for code, voice in voices().items()),
        ]
    )
    async def locale(self, interaction: Interaction, name: str | None = None) -> None:
        """Show or choose the language of my public messages."""
        actor = actor_of(interaction)
        if name:
            await self._db.write(setup.choose_locale, actor, None if name == AUTO else name)
            self._chosen[actor.guild_id] = name
        if voice := voices().get(self._chosen.get(actor.guild_id, AUTO)):
            text = Phrase("My public messages here are in {language}.", language=bold(voice.name))
        else:
            text = Phrase(
                "I write each word game's messages in that game's language, and other public messages in this "
                "server's."
            )
        footnote = Phrase("Private replies follow your Discord language.")
        await reply(interaction, lambda: lines(text, small(footnote)), private=True)
