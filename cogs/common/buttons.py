"""Buttons and menus that outlive a restart: all their state is in their custom id."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord

from cogs.common.interactions import Interaction
from cogs.common.replies import conclude, refuse
from cogs.common.voices import speak_privately
from core.errors import WordplayError
from core.phrases import tr

Handler = Callable[..., Awaitable[Any]]
H = TypeVar("H", bound=Handler)

SEPARATOR = "|"
FIELD_LIMIT = 40


def on_press(name: str) -> Callable[[H], H]:
    """Mark a cog's method as the handler of `button(name, ...)`. It gets the arguments as text."""

    def mark(handler: H) -> H:
        vars(handler)["button_name"] = name
        return handler

    return mark


def custom_id(name: str, *args: object) -> str:
    """A handler's name and arguments, which Discord hands back on a press."""
    return SEPARATOR.join(map(str, (name, *args)))


def button(label: str, name: str, *args: object, **look: Any) -> discord.ui.Button[discord.ui.View]:
    """A button that calls the handler of this name."""
    return discord.ui.Button(label=label, custom_id=custom_id(name, *args), **look)


def view_of(*items: discord.ui.Item[discord.ui.View]) -> discord.ui.View | None:
    """Components to send."""
    if not items:
        return None
    view = discord.ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    view.stop()  # or discord.py would keep it in memory, waiting for presses
    return view


def confirmation(label: str, name: str, *args: object) -> discord.ui.View | None:
    """A red button for something that cannot be undone, and Cancel."""
    return view_of(
        button(label, name, *args, style=discord.ButtonStyle.danger), button(tr("Cancel"), "cancel")
    )


def form(title: str, label: str, hint: str, name: str, *args: object) -> discord.ui.Modal:
    """A form with one field, whose text goes to the handler of this name."""
    modal = discord.ui.Modal(title=title, custom_id=custom_id(name, *args))
    field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="text", max_length=FIELD_LIMIT
    )
    modal.add_item(discord.ui.Label(text=label[:45], description=hint, component=field))
    modal.stop()  # as for a view
    return modal


async def _cancel(interaction: Interaction) -> None:
    await conclude(interaction, tr("Cancelled. Nothing was changed."))


class Buttons:
    """Routes each press to its handler."""

    def __init__(self) -> None:
        self._handlers: dict[str, Handler] = {"cancel": _cancel}

    def adopt(self, cog: object) -> None:
        """Take on a cog's marked methods."""
        for attribute, method in vars(type(cog)).items():
            if name := getattr(method, "button_name", None):
                self._handlers[name] = getattr(cog, attribute)

    async def press(self, interaction: Interaction) -> None:
        """Handle a press, a choice from a menu or a filled-in form. What was chosen or typed comes last."""
        speak_privately(interaction)
        data: dict[str, Any] = dict(interaction.data or {})
        name, *args = data["custom_id"].split(SEPARATOR)
        typed = [
            (row.get("component") or row["components"][0])["value"] for row in data.get("components", ())
        ]
        try:
            if name not in self._handlers:
                raise WordplayError("That button no longer works. Run the command again.")
            await self._handlers[name](interaction, *args, *data.get("values", ()), *typed)
        except Exception as error:
            await refuse(interaction, error)
