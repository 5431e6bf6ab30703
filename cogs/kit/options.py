"""Options and limits that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

from discord import app_commands

from cogs.kit.feature import Interaction
from core.rules.languages import Language
from core.rules.scoring import MAX_INPUT

T = TypeVar("T")

MAX_CHOICES = 25
Text = app_commands.Range[str, 1, MAX_INPUT]


def anywhere(command: T) -> T:
    """Offer a command in servers and DMs, and to people who install the app for themselves."""
    app_commands.allowed_installs(guilds=True, users=True)(command)
    return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(command)


def cooldown(uses: int, seconds: float) -> Callable[[T], T]:
    """Limit how often one user can run a costly command."""
    return app_commands.checks.cooldown(uses, seconds)


def _matching(names: dict[str, str], typed: str) -> list[app_commands.Choice[str]]:
    found = [(value, name) for value, name in names.items() if typed.lower() in f"{value} {name}".lower()]
    return [app_commands.Choice(name=name, value=value) for value, name in found[:MAX_CHOICES]]


class _Named(app_commands.Transformer[Any]):
    """Text with suggestions, since an owner can add to the choices without a new sync."""

    @property
    def max_value(self) -> int:
        return MAX_INPUT


class _TileSetName(_Named):
    async def autocomplete(self, interaction: Interaction, value: Any, /) -> list[Any]:
        return _matching(
            {name: each.title for name, each in interaction.client.library.tilesets.items()}, value
        )

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return value


class _LanguageName(_Named):
    async def autocomplete(self, interaction: Interaction, value: Any, /) -> list[Any]:
        return _matching({each.code: each.name for each in interaction.client.library.languages()}, value)

    async def transform(self, interaction: Interaction, value: str, /) -> Language:
        return interaction.client.library.language(value)


TileSetName = app_commands.Transform[str, _TileSetName]
LanguageChoice = app_commands.Transform[Language, _LanguageName]
