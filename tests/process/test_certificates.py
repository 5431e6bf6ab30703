"""Whom each kind of connection trusts. The servers are on loopback, with a certificate made for the test."""

import asyncio
import hashlib
import ssl

import certifi
import pytest
import trustme
from aiohttp import web
from discord.http import Route

from cli import application, downloads
from cli.console import DownloadError, UnreachableError
from cogs.client import WordplayBot
from core.certificates import tls_context
from harness.loopback.rest import TOKEN
from harness.loopback.stage import until

WORDS = b"chat\n"


@pytest.fixture
def authority(tmp_path, monkeypatch):
    """A root that nobody trusts yet, on a system that has no roots, as python.org's Python finds a Mac."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "root.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path / "none"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    tls_context.cache_clear()
    yield authority
    tls_context.cache_clear()


@pytest.fixture
async def secure(stage, authority, monkeypatch):
    """The loopback Discord behind TLS, with a file to download."""

    async def words(_):
        return web.Response(body=WORDS)

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    app = web.Application()
    app.add_routes(
        [web.get("/words", words), web.get("/gateway", stage.gateway.connect), *stage.rest.routes()]
    )
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=context).start()
    address = f"127.0.0.1:{runner.addresses[0][1]}"
    stage.rest.url, stage.gateway.url = f"https://{address}", f"wss://{address}/gateway"
    monkeypatch.setattr(Route, "BASE", f"https://{address}/api/v10")
    yield stage
    await runner.cleanup()


def download(stage):
    file = downloads.File(f"{stage.rest.url}/words", len(WORDS), hashlib.sha256(WORDS).hexdigest())
    with downloads.fetched("French", downloads.Download("here", "MIT", [file]), "name it") as path:
        return path.read_bytes()


@pytest.mark.parametrize("trusted_by", ["certifi", "the system"])
async def test_setup_downloads_the_api_and_the_gateway_trust_both_sets_of_roots(
    secure, monkeypatch, trusted_by
):
    if trusted_by == "certifi":
        monkeypatch.setattr(certifi, "where", lambda: "root.pem")
    else:
        monkeypatch.setenv("SSL_CERT_FILE", "root.pem")
    async with application.logged_in(TOKEN) as (_, app):
        assert app.id == 900
    assert await asyncio.to_thread(download, secure) == WORDS
    async with WordplayBot(secure.settings) as bot:
        running = asyncio.create_task(bot.start(TOKEN))
        await until(lambda: secure.gateway.sessions or running.done())
        assert not running.done(), running.exception()
        running.cancel()


async def test_a_certificate_that_is_refused_is_named_as_the_cause(secure):
    named = (
        r"its certificate was refused \(unable to get local issuer certificate\)\. Check this machine's date"
    )
    with pytest.raises(UnreachableError, match=named):
        async with application.logged_in(TOKEN):
            pass
    with pytest.raises(DownloadError, match=named):
        await asyncio.to_thread(download, secure)
