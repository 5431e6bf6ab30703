"""What Wordplay needs of its application in Discord's developer portal, and setting that through the API."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, NamedTuple

import aiohttp
import discord
from discord.appinfo import AppInfo, IntegrationTypeConfig

from cli.console import UnreachableError
from cogs.delivery.permissions import INVITE_PERMISSIONS, REQUEST_ERRORS, REQUIRED, WANTED
from core.certificates import tls_context
from core.errors import SetupError
from core.settings import PORTAL

COMMANDS_SCOPE = "applications.commands"
SERVERS_A_PAGE = 200  # the most that Discord lists at once


class Need(NamedTuple):
    """Something that the application must have."""

    name: str
    is_met: Callable[[AppInfo], bool]
    # The body of a PATCH to /applications/@me that meets it. None if only the owner can.
    changes: Callable[[AppInfo], dict[str, Any]] | None
    by_hand: str


def _scopes(config: IntegrationTypeConfig | None) -> set[str]:
    return set(config.oauth2_install_params.scopes) if config and config.oauth2_install_params else set()


def _granted(app: AppInfo) -> discord.Permissions:
    config = app.guild_integration_config
    return (
        config.oauth2_install_params.permissions
        if config and config.oauth2_install_params
        else discord.Permissions()
    )


def _with_message_content(app: AppInfo) -> dict[str, Any]:
    # Only the three limited intents can be sent, and those that are left out are turned off.
    flags = discord.ApplicationFlags(
        gateway_message_content_limited=True,
        gateway_guild_members_limited=app.flags.gateway_guild_members_limited,
        gateway_presence_limited=app.flags.gateway_presence_limited,
    )
    return {"flags": flags.value}


def _with_installs(app: AppInfo) -> dict[str, Any]:
    """Discord takes both contexts at once. What the owner has already granted stays."""
    in_servers = {
        "scopes": sorted(_scopes(app.guild_integration_config) | {"bot", COMMANDS_SCOPE}),
        "permissions": (_granted(app) | INVITE_PERMISSIONS).value,
    }
    for_users = {"scopes": sorted(_scopes(app.user_integration_config) | {COMMANDS_SCOPE}), "permissions": 0}
    # A private application has no Add App button, and Discord refuses the fields that describe one.
    contexts = [{"oauth2_install_params": each} if app.bot_public else {} for each in (in_servers, for_users)]
    return {"integration_types_config": dict(zip("01", contexts, strict=True))}


NEEDS = (
    Need(
        "Message Content intent",
        lambda app: app.flags.gateway_message_content or app.flags.gateway_message_content_limited,
        _with_message_content,
        "Under Bot, Privileged Gateway Intents, turn on Message Content Intent.",
    ),
    Need(
        "Guild Install and User Install",
        lambda app: bool(app.guild_integration_config and app.user_integration_config),
        _with_installs,
        "Under Installation, tick Guild Install and User Install.",
    ),
    Need(
        "The bot scope on Add App",
        lambda app: not app.bot_public or "bot" in _scopes(app.guild_integration_config),
        _with_installs,
        "Under Installation, Default Install Settings, add the bot scope to Guild Install.",
    ),
    Need(
        "Wordplay's permissions on Add App",
        lambda app: not app.bot_public or _granted(app).administrator or _granted(app) >= INVITE_PERMISSIONS,
        _with_installs,
        f"Under Installation, Default Install Settings, add {', '.join((REQUIRED | WANTED).values())}.",
    ),
    Need(
        "Commands through the gateway",
        lambda app: not app.interactions_endpoint_url,
        None,  # another program may depend on that address
        "Under General Information, clear Interactions Endpoint URL: Discord sends every command there instead.",
    ),
    Need(
        "An invite link that works by itself",
        lambda app: not app.bot_require_code_grant,
        None,
        "Under Bot, turn off Requires OAuth2 Code Grant.",
    ),
)


def lacking(app: AppInfo) -> list[Need]:
    """The needs that are not met."""
    return [need for need in NEEDS if not need.is_met(app)]


async def _servers(client: discord.Client) -> AsyncIterator[Any]:
    """Every server that the bot is in, as Discord lists it. `fetch_guilds` would leave out our permissions there."""
    after = None
    while True:
        page = await client.http.get_guilds(SERVERS_A_PAGE, after=after, with_counts=False)
        for guild in page:
            yield guild
        if len(page) < SERVERS_A_PAGE:
            return
        after = max(int(guild["id"]) for guild in page)


async def lacking_in_servers(client: discord.Client) -> dict[str, list[str]]:
    """By permission, the servers that have not granted it: an invitation asks only for what was wanted on its day."""
    found: dict[str, list[str]] = {}
    with suppress(discord.HTTPException):
        async for guild in _servers(client):
            granted = discord.Permissions(int(guild.get("permissions", 0)))
            for flag, name in (REQUIRED | WANTED).items():
                if not granted.administrator and not getattr(granted, flag):
                    found.setdefault(name, []).append(guild["name"])
    return found


async def supply(client: discord.Client, app: AppInfo) -> AppInfo:
    """Set what is lacking, as far as Discord allows. Each change goes alone, so that one refusal spoils no other."""
    for changes in dict.fromkeys(need.changes for need in lacking(app) if need.changes):
        with suppress(discord.HTTPException):
            await client.http.edit_application_info(reason=None, payload=changes(app))
    return await client.application_info()


@asynccontextmanager
async def logged_in(token: str) -> AsyncIterator[tuple[discord.Client, AppInfo]]:
    """A client, and the token's application. This does not connect to the gateway, so a running bot is undisturbed."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    connector = aiohttp.TCPConnector(ssl=tls_context())
    try:
        async with discord.Client(intents=discord.Intents(guilds=True), connector=connector) as client:
            await client.login(token)
            assert client.application is not None
            yield client, client.application
    except discord.LoginFailure:
        raise SetupError(
            f"Discord rejected that token. Make a new one at {PORTAL} under Bot, Reset Token."
        ) from None
    except REQUEST_ERRORS as error:
        raise UnreachableError(error) from None
