"""`wordplay setup` and `doctor --online`, on loopback."""

import re
from unittest.mock import patch

import pytest
from discord import Permissions
from discord.http import Route

from cli import application
from cogs.delivery.permissions import INVITE_PERMISSIONS
from harness.loopback.gateway import IDENTIFY
from harness.loopback.rest import TOKEN
from harness.loopback.world import ORDINARY


async def wordplay(stage, *args, typed="", token=""):
    process = await stage.launch(*args, DISCORD_TOKEN=token)
    await process.communicate(typed.encode())
    return process.returncode, process.log.read_text()


async def test_setup_goes_from_a_token_to_an_invite_link_and_doctor_agrees(stage):
    env = stage.folder / ".env"
    env.write_text("# mine\r\nDISCORD_TOKEN=old\r\nLOG_LEVEL=debug", encoding="utf-16")
    stage.rest.application["flags"] = 1 << 15
    code, out = await wordplay(stage, "doctor", "--online", token=TOKEN)
    assert (code, out.count("FAIL"), stage.rest.count("PATCH *")) == (2, 4, 0)

    code, out = await wordplay(stage, "setup", typed=f"{TOKEN}\ny\n")
    assert (code, TOKEN in out, "oauth2/authorize?client_id=900" in out) == (0, False, True)
    assert out.index("I can add:") < out.index("Invite the bot")
    assert env.read_text() == f"# mine\nDISCORD_TOKEN={TOKEN}\nLOG_LEVEL=debug\n"
    assert (env.stat().st_mode & 0o777, stage.rest.application["flags"]) == (0o600, 1 << 15 | 1 << 19)
    assert (await wordplay(stage, "doctor", "--online"))[0] == 0
    assert stage.gateway.heard[IDENTIFY] == 0


@pytest.mark.parametrize(("answer", "tries"), [("n", 0), ("y", 2)])
async def test_what_is_declined_or_refused_comes_as_steps_by_hand(stage, answer, tries):
    stage.rest.fail("PATCH /applications/@me", 403)
    code, out = await wordplay(stage, "setup", typed=f"{TOKEN}\n{answer}\n")
    assert (code, out.count("  - Under "), stage.rest.count("PATCH *")) == (1, 4, tries)


async def test_a_wrong_token_is_not_saved(stage):
    code, out = await wordplay(stage, "setup", typed="wrong\n")
    assert (code, "rejected that token" in out, (stage.folder / ".env").exists()) == (2, True, False)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        (f"\x16\n\x16\x16\n{TOKEN}", ["Ctrl+V does not paste here. Right-click"] * 2),
        (f"\x16{TOKEN}", []),
        (f"àR\n{TOKEN}", ["That has a space or a stray character"]),
    ],
    ids=["Ctrl+V", "Ctrl+V and then a right-click", "Shift+Insert"],
)
async def test_a_paste_that_fails_in_windows_console_is_explained_and_asked_for_again(stage, typed, advice):
    code, out = await wordplay(stage, "setup", typed=f"{typed}\ny\n")
    assert (code, re.findall(r"Ctrl\+V.*Right-click|That has.*character", out)) == (0, advice)
    assert (stage.folder / ".env").read_text() == f"DISCORD_TOKEN={TOKEN}\n"


async def test_a_private_application_is_set_up_without_install_fields(stage):
    stage.rest.application["bot_public"] = False
    assert (await wordplay(stage, "setup", typed=f"{TOKEN}\ny\n"))[0] == 0
    assert stage.rest.application["integration_types_config"] == {"0": {}, "1": {}}


async def test_an_endpoint_url_and_a_code_grant_are_named_with_their_cures(stage):
    stage.rest.application |= {
        "interactions_endpoint_url": "https://example.invalid",
        "bot_require_code_grant": True,
    }
    assert (await wordplay(stage, "setup", typed=f"{TOKEN}\ny\n"))[0] == 1
    code, out = await wordplay(stage, "doctor", "--online")
    assert (code, out.count("FAIL"), "clear Interactions Endpoint URL" in out, "Code Grant" in out) == (
        2,
        2,
        True,
        True,
    )


async def test_doctor_names_what_a_server_that_invited_us_earlier_lacks(stage):
    stage.world.add_channels(1)
    stage.rest.granted = ORDINARY & ~Permissions(create_public_threads=True, pin_messages=True)
    _, out = await wordplay(stage, "doctor", "--online", token=TOKEN)
    assert re.findall("note  (.+) is not granted in 'Loopback'", out) == [
        "Create Public Threads",
        "Pin Messages",
    ]
    assert INVITE_PERMISSIONS.create_public_threads and INVITE_PERMISSIONS.pin_messages


async def test_doctor_looks_at_every_server_however_many(stage):
    for guild in range(2, 403):
        stage.world.add_channels(1, guild)
    stage.rest.granted = ORDINARY & ~Permissions(pin_messages=True)
    with patch.object(Route, "BASE", f"{stage.rest.url}/api/v10"):
        async with application.logged_in(TOKEN) as (client, _):
            assert len((await application.lacking_in_servers(client))["Pin Messages"]) == 401
