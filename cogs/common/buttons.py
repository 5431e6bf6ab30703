"""Buttons and menus that outlive a restart: all their state is in their custom id."""

import inspect
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from enum import StrEnum
from types import UnionType
from typing import Any, NamedTuple, TypeVar, get_args

import discord

from cogs.common.interactions import Interaction
from cogs.common.replies import Message, Wording, conclude, refuse
from core.errors import WordplayError
from core.phrases import Phrase, spoken, tr
from core.store.database import Connection, Database

log = logging.getLogger(__name__)

Handler = Callable[..., Awaitable[Any]]
Button = discord.ui.Button[discord.ui.View]
FormPart = discord.ui.Item[discord.ui.Modal]
# A job that finds the server and the channel of a stored thing by its id. A DM's server is 0.
Locator = Callable[[Connection, int], tuple[int, int] | None]
H = TypeVar("H", bound=Handler)

SEPARATOR = "|"
SERIAL_MARK = "#"  # in an id, between a handler's name and a random serial number
FIELD_LIMIT = 40
LABEL_LIMIT = 80  # characters: the most that Discord allows on a button
OUT_OF_DATE = Phrase("That button no longer works. /help shows what you can do.")


def on_press(name: str) -> Callable[[H], H]:
    """Mark a cog's method as the handler of `button(name, ...)`. Its annotations say how its arguments are read."""

    def mark(handler: H) -> H:
        vars(handler)["button_name"] = name
        return handler

    return mark


def custom_id(name: str, *args: object) -> str:
    """Join a handler's name and its arguments into a component's id, which Discord hands back on a press."""
    return SEPARATOR.join(map(str, (name, *args)))


def button(label: str, name: str, *args: object, **look: Any) -> Button:
    """Make a button that calls the handler marked `on_press(name)` with `args`. `look` goes to `ui.Button`."""
    return discord.ui.Button(label=label, custom_id=custom_id(name, *args), **look)


def link_button(label: str, url: str) -> Button:
    """Make a button that opens an address, such as a thread's. The bot hears nothing of its presses."""
    return discord.ui.Button(label=label, url=url)


def _unused_id(name: str, *args: object) -> str:
    """Make an id for the handler `name` and its arguments that no form or menu has had before.

    Discord's apps remember by its id what a form or menu last held, and would show that in place of our contents.
    """
    return custom_id(f"{name}{SERIAL_MARK}{secrets.token_hex(3)}", *args)


def menu_of(name: str, *args: object, **look: Any) -> discord.ui.Select[discord.ui.View]:
    """Make an empty drop-down menu. The handler marked `on_press(name)` gets `args` and then the chosen value."""
    return discord.ui.Select(custom_id=_unused_id(name, *args), **look)


def view_of(*items: discord.ui.Item[discord.ui.View]) -> discord.ui.View | None:
    """Put buttons and menus in a view to send with a message, or return None if there are none."""
    if not items:
        return None
    view = discord.ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    view.stop()  # or discord.py would keep it in memory, waiting for presses
    return view


def confirmation(question: Phrase, label: Phrase, name: str, *args: object) -> Wording:
    """Word a question about something that cannot be undone, with Cancel and a red button.

    The red button shows `label`, and calls the handler marked `on_press(name)` with `args`.
    """

    def message() -> Message:
        go_ahead = button(spoken(label), name, *args, style=discord.ButtonStyle.danger)
        return Message(spoken(question), view_of(go_ahead, button(tr("Cancel"), "cancel")))

    return message


def form(title: str, parts: Sequence[FormPart], name: str, *args: object) -> discord.ui.Modal:
    """Make a form of up to five fields and texts. The handler marked `on_press(name)` gets `args`, then its answers."""
    modal = discord.ui.Modal(title=title, custom_id=_unused_id(name, *args))
    for part in parts:
        modal.add_item(part)
    modal.stop()  # as for a view
    return modal


def _entries(component: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Yield the id of each menu or form field within a component's JSON, with what was chosen or typed in it."""
    if "value" in component or "values" in component:
        yield component.get("custom_id", ""), component.get("value", component.get("values"))
    for inner in filter(None, [component.get("component"), *component.get("components", ())]):
        yield from _entries(inner)


def form_entries(interaction: Interaction) -> dict[str, Any]:
    """What was chosen or typed in each field of a filled-in form, by the field's id."""
    return dict(_entries(interaction.data or {}))


def _kind(parameter: inspect.Parameter) -> Any:
    """The type to convert a button handler's argument to: the parameter's annotation, less any `| None`.

    Raises TypeError unless that is int, str, bool, list[str] or a StrEnum.
    """
    kind = parameter.annotation
    kind = get_args(kind)[0] if isinstance(kind, UnionType) else kind
    if kind not in (int, str, bool, list[str]) and not (inspect.isclass(kind) and issubclass(kind, StrEnum)):
        raise TypeError(f"A button cannot carry {parameter}.")
    return kind


def _read(kind: Any, value: Any) -> Any:
    """Convert a value from a custom id, a menu or a form to the type `kind`."""
    if isinstance(value, list) and kind != list[str]:  # a menu of one choice
        value = next(iter(value), None)
    if kind is bool:
        return value in (True, "True")
    return None if value is None else kind(value)


class _Route(NamedTuple):
    """A method that handles a button, with its signature."""

    handler: Handler
    signature: inspect.Signature
    locators: Mapping[str, Locator]

    def arguments(self, interaction: Interaction, values: list[Any]) -> list[Any]:
        """Convert a press's values to the handler's parameter types. Raises TypeError or ValueError on a misfit."""
        self.signature.bind(interaction, *values)
        _, *kinds = self.signature.parameters.values()
        return [_read(_kind(kinds[min(at, len(kinds) - 1)]), value) for at, value in enumerate(values)]


class Buttons:
    """Routes each press to the method that `on_press` has marked with its name.

    This is our own code because discord.py's way, `DynamicItem`, takes a class and a pattern for each button, and
    does not cover forms.
    """

    def __init__(self, db: Database) -> None:
        self._db = db
        self._routes: dict[str, _Route] = {}
        self.adopt(self, {})

    def adopt(self, cog: object, locators: Mapping[str, Locator]) -> None:
        """Register each method of a cog that is marked `on_press` as a button's handler.

        `locators` maps a parameter's name, such as `game_id`, to a look-up of that id's server and channel, so that a
        press from another server or DM is refused. Raises TypeError if a button's name is taken, or a parameter has a
        type that a button cannot carry.
        """
        for attribute, method in vars(type(cog)).items():
            if name := getattr(method, "button_name", None):
                if name in self._routes:
                    raise TypeError(f"Two buttons are called {name}.")
                signature = inspect.signature(handler := getattr(cog, attribute))
                for parameter in list(signature.parameters.values())[1:]:
                    _kind(parameter)
                self._routes[name] = _Route(handler, signature, locators)

    @on_press("cancel")
    async def cancel(self, interaction: Interaction) -> None:
        """Handle the Cancel button of any `confirmation`, by replacing the question with a line that says so."""
        await conclude(interaction, Phrase("Cancelled. Nothing was changed."))

    async def press(self, interaction: Interaction) -> None:
        """Call the handler of a button, menu or form, with its id's arguments and then what was chosen or typed.

        Any error is explained privately to whoever pressed.
        """
        data: dict[str, Any] = dict(interaction.data or {})
        name, *args = data["custom_id"].split(SEPARATOR)
        try:
            try:
                route = self._routes[name.partition(SERIAL_MARK)[0]]
                arguments = route.arguments(interaction, [*args, *(value for _, value in _entries(data))])
            except (KeyError, TypeError, ValueError):
                raise WordplayError(OUT_OF_DATE) from None
            await self._require_here(interaction, route, arguments)
            await route.handler(interaction, *arguments)
        except Exception as error:
            await refuse(interaction, error)
        log.debug("Dealt with interaction %d", interaction.id)

    async def _require_here(self, interaction: Interaction, route: _Route, values: list[Any]) -> None:
        """Raise WordplayError if an argument, such as a game's id, names something in another server or DM."""
        arguments = route.signature.bind(interaction, *values).arguments
        for name in route.locators.keys() & arguments.keys():
            if (found := await self._db.read(route.locators[name], arguments[name])) is None:
                continue  # the handler has its own words for something that is gone
            guild_id, channel_id = found
            is_in_another_server = guild_id != (interaction.guild_id or 0)
            is_in_another_dm = not guild_id and channel_id != interaction.channel_id
            if is_in_another_server or is_in_another_dm:
                raise WordplayError(OUT_OF_DATE)
