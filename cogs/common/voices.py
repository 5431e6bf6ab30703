"""Which language each message is in: a member's own in private, and the server's in public.

An interaction begins in the member's voice. A handler whose answer everyone sees says so, with `aloud`.
"""

from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, Protocol, cast

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where

from cogs.common.interactions import Interaction
from core.catalogues import voice_for
from core.phrases import ENGLISH_VOICE, Voice, speak_in

Callback = Callable[..., Coroutine[Any, Any, None]]


class Voices:
    """The servers' choices, kept in memory because every verdict needs one."""

    def __init__(self, client: discord.Client, chosen: dict[int, str]) -> None:
        self._client, self.chosen = client, chosen

    def public(self, guild_id: int, game_language: str = "") -> Voice:
        """The moderators' choice, or else a Shiritori game's own language, or else the server's."""
        if voice := voice_for(self.chosen.get(guild_id, "")) or voice_for(game_language):
            return voice
        guild = self._client.get_guild(guild_id)
        return voice_for(guild and guild.preferred_locale) or ENGLISH_VOICE


class _HasVoices(Protocol):
    voices: Voices


def speak_privately(interaction: Interaction) -> None:
    """From here on, use the member's language."""
    speak_in(voice_for(interaction.locale) or ENGLISH_VOICE)


def speak_publicly(interaction: Interaction, game_language: str = "") -> None:
    """From here on, use the channel's language. In a DM, that is still the member's."""
    if interaction.guild_id:
        speak_in(cast(_HasVoices, interaction.client).voices.public(interaction.guild_id, game_language))


def aloud(callback: Callback) -> Callback:
    """Mark a handler whose answer is public. Its refusals are still private."""

    @wraps(callback)
    async def answer(self: object, interaction: Interaction, /, *args: Any, **options: Any) -> None:
        if not options.get("private"):
            speak_publicly(interaction)
        await callback(self, interaction, *args, **options)

    return answer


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
