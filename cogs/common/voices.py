"""Which language each message is in: a member's own in private, and the server's in public.

Only what sends a message asks: `replies` for an answer, and the runtime's courier for a post.
"""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where

from core.catalogues import voice_for
from core.phrases import ENGLISH_VOICE, Voice


class Voices:
    """Picks the language in which each message is written.

    `chosen` has the language that each server set with /locale, by server id. It is kept in memory because every judged
    word needs it.
    """

    def __init__(self, client: discord.Client, chosen: dict[int, str]) -> None:
        self._client, self.chosen = client, chosen

    def public(self, guild_id: int, game_language: str = "") -> Voice:
        """The language for a public message: the server's /locale, or else `game_language`, or else its Discord locale.

        One that the bot has no translation for is passed over, and English is the last resort.
        """
        if voice := voice_for(self.chosen.get(guild_id, "")) or voice_for(game_language):
            return voice
        guild = self._client.get_guild(guild_id)
        return voice_for(guild and guild.preferred_locale) or ENGLISH_VOICE

    def answering(self, interaction: discord.Interaction, is_private: bool, game_language: str = "") -> Voice:
        """The language for an answer: the member's own if it is private or in a DM, and otherwise the `public` one."""
        if is_private or not interaction.guild_id:
            return voice_for(interaction.locale) or ENGLISH_VOICE
        return self.public(interaction.guild_id, game_language)


class Descriptions(app_commands.Translator):
    """Translates the descriptions and choice labels that Discord shows as a command is typed. Names stay English."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        """Translate one of a command's strings for a Discord locale, or return None to leave it in English."""
        text, voice = string.message, voice_for(locale)
        if context.location is Where.choice_name and text == ENGLISH_VOICE.name:
            return None  # in /locale, each language goes by its own name
        is_prose = context.location in (
            Where.command_description,
            Where.group_description,
            Where.parameter_description,
        )
        is_typed_like_a_name = text.islower() and " " not in text
        is_label = context.location is Where.choice_name and not is_typed_like_a_name
        translated = voice.sentence(text) if voice and (is_prose or is_label) else text
        return translated if translated != text else None
