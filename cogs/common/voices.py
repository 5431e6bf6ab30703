"""Which language each message is in: a member's own in private, and the server's in public.

Only what sends a message asks: `replies` for an answer, and the runtime's courier for a post.
"""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where

from core.catalogues import voice_for
from core.phrases import ENGLISH_VOICE, Voice


class Voices:
    """The servers' choices, kept in memory because every verdict needs one."""

    def __init__(self, client: discord.Client, chosen: dict[int, str]) -> None:
        self._client, self.chosen = client, chosen

    def public(self, guild_id: int, game_language: str = "") -> Voice:
        """The moderators' choice, or else the game's own language, or else the server's."""
        if voice := voice_for(self.chosen.get(guild_id, "")) or voice_for(game_language):
            return voice
        guild = self._client.get_guild(guild_id)
        return voice_for(guild and guild.preferred_locale) or ENGLISH_VOICE

    def answering(self, interaction: discord.Interaction, is_private: bool, game_language: str = "") -> Voice:
        """The voice for an answer. In a DM, it is always the member's."""
        if is_private or not interaction.guild_id:
            return voice_for(interaction.locale) or ENGLISH_VOICE
        return self.public(interaction.guild_id, game_language)


class Descriptions(app_commands.Translator):
    """What Discord shows as a command is typed. Names stay English, as do choices that are typed like names."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        """A description in a language, or None to leave it English."""
        text, voice = string.message, voice_for(locale)
        if context.location is Where.choice_name and text == ENGLISH_VOICE.name:
            return None  # in /locale, each language goes by its own name
        is_prose = context.location in (
            Where.command_description,
            Where.group_description,
            Where.parameter_description,
        )
        is_label = context.location is Where.choice_name and not (text.islower() and " " not in text)
        translated = voice.sentence(text) if voice and (is_prose or is_label) else text
        return translated if translated != text else None
