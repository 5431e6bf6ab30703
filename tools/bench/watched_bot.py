"""The bot, launched against the loopback Discord, logging each callback that holds its event loop for long."""

import asyncio
import runpy
import sys
import time

WORTH_A_LINE = 0.003  # seconds

_run = asyncio.Handle._run


def _timed(handle: asyncio.Handle) -> None:
    started = time.perf_counter()
    _run(handle)
    if (held := time.perf_counter() - started) > WORTH_A_LINE:
        print(f"held {held * 1000:.1f}", file=sys.stderr)


if __name__ == "__main__":
    asyncio.Handle._run = _timed  # type: ignore[method-assign, assignment]
    runpy.run_module("harness.loopback.launch", run_name="__main__")
