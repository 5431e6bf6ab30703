"""/healthz and /metrics, for a supervisor and for Prometheus."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from aiohttp import web
from discord.ext import commands
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from cogs.delivery.clock import now
from cogs.lobby.game_module import Games
from cogs.runtime.services import Services
from core.errors import SetupError, StorageError
from core.settings import Settings
from core.store import meta


class Monitor(commands.Cog):
    """Serves /healthz and /metrics over HTTP. It reads the bot's counts only when asked, so moves are not slowed."""

    def __init__(self, services: Services, games: Games) -> None:
        self._client, self._db, self._outbox = services.client, services.db, services.outbox
        self._inbox, self._games = services.inbox, games
        # An open socket is not enough: its session may not be back yet.
        self._dropped_shards: set[int] = set()
        self._registry = CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)

    def collect(self) -> Iterator[Metric]:
        """Yield the current value of each of the bot's metrics. Prometheus's registry calls this for each scrape."""
        verdicts = CounterMetricFamily("wordplay_verdicts", "Words judged", labels=["verdict"])
        counts = Counter[str]()
        for game in self._games.on:
            counts.update(game.verdict_counts())
        for verdict, count in counts.items():
            verdicts.add_metric([verdict], count)
        yield verdicts
        yield CounterMetricFamily(
            "wordplay_shed", "Reactions and notices dropped in floods", self._outbox.shed
        )
        yield GaugeMetricFamily("wordplay_pending", "Reactions and notices waiting", self._outbox.pending)
        yield GaugeMetricFamily("wordplay_games", "Games in play", len(self._inbox.places()))
        yield GaugeMetricFamily("wordplay_servers", "Servers on these shards", len(self._client.guilds))
        yield GaugeMetricFamily("wordplay_database_up", "Whether the last commit worked", self._db.healthy)
        if math.isfinite(latency := self._client.latency):
            yield GaugeMetricFamily("wordplay_gateway_latency_seconds", "Heartbeat round trip", latency)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        """Note that a shard has lost its connection, so that /healthz reports trouble."""
        self._dropped_shards.add(shard_id)

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard_id: int) -> None:
        """Note that a shard is connected again, so that /healthz no longer counts it as down."""
        self._dropped_shards.discard(shard_id)

    async def _trouble(self) -> str | None:
        """Say why the bot is unhealthy: it is not connected, or cannot write to its database. None if it is well."""
        if not self._client.is_ready() or self._dropped_shards:
            return "not connected to Discord"
        if not self._db.healthy:
            with suppress(StorageError):  # on a quiet bot, nothing else would notice the recovery
                await self._db.write(meta.put, "probed", str(now()))
        return None if self._db.healthy else "cannot write to the database"

    async def _health(self, _: web.Request) -> web.Response:
        """Answer /healthz: 200 and "ok", or 503 and what is wrong."""
        trouble = await self._trouble()
        return web.Response(text=f"{trouble or 'ok'}\n", status=503 if trouble else 200)

    async def _figures(self, _: web.Request) -> web.Response:
        """Answer /metrics, in Prometheus's text format."""
        return web.Response(
            body=generate_latest(self._registry), headers={"Content-Type": CONTENT_TYPE_LATEST}
        )

    async def serve(self, settings: Settings) -> web.AppRunner:
        """Start the HTTP server on METRICS_HOST and METRICS_PORT, and return the runner whose `cleanup` stops it.

        Raises SetupError if it cannot listen there.
        """
        app = web.Application()
        app.add_routes([web.get("/healthz", self._health), web.get("/metrics", self._figures)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
        await runner.setup()
        host, port = settings.metrics_host, settings.metrics_port
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            await runner.cleanup()
            raise SetupError(
                f"Cannot serve metrics on {host}:{port}: {error.strerror}. Change METRICS_PORT or METRICS_HOST."
            ) from None
        return runner
