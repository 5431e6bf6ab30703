"""Options that several commands share."""

from typing import Any, Protocol, cast

from discord import app_commands

from cogs.common.interactions import Interaction
from core.lexicon.library import Library
from core.phrases import spoken
from core.rules.languages import as_variant, language_for
from core.rules.scoring import MAX_INPUT

MAX_CHOICES = 25
Text = app_commands.Range[str, 1, MAX_INPUT]
Earlier = app_commands.Range[int, 1, 1_000_000]


class _HasLibrary(Protocol):
    library: Library


def _library(interaction: Interaction) -> Library:
    """discord.py makes one transformer for every bot, so it cannot be handed a library."""
    return cast(_HasLibrary, interaction.client).library


def _matching(names: dict[str, str], typed: str) -> list[app_commands.Choice[str]]:
    found = [(value, name) for value, name in names.items() if typed.lower() in f"{value} {name}".lower()]
    return [app_commands.Choice(name=name, value=value) for value, name in found[:MAX_CHOICES]]


class _Named(app_commands.Transformer[Any]):
    """Text with suggestions, since an owner can add to the choices without a new sync."""

    @property
    def max_value(self) -> int:
        return MAX_INPUT

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return value


class _TileSetName(_Named):
    async def autocomplete(self, interaction: Interaction, value: Any, /) -> list[Any]:
        return _matching({name: each.title for name, each in _library(interaction).tilesets.items()}, value)


class _LanguageName(_Named):
    async def autocomplete(self, interaction: Interaction, value: Any, /) -> list[Any]:
        return _matching({each.code: spoken(each.name) for each in _library(interaction).languages()}, value)


class _DictionaryName(_Named):
    async def autocomplete(self, interaction: Interaction, value: Any, /) -> list[Any]:
        library = _library(interaction)
        codes = [
            each.code for each in library.languages() if library.tileset_of(as_variant(each.code) or each)
        ]
        return _matching({code: spoken(language_for(code).name) for code in codes}, value)


DictionaryName = app_commands.Transform[str, _DictionaryName]
TileSetName = app_commands.Transform[str, _TileSetName]
LanguageName = app_commands.Transform[str, _LanguageName]
