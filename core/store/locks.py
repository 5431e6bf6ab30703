"""One process for each shard of a data folder. The system frees a lock when its process dies."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from filelock import FileLock, Timeout

from core.errors import SetupError
from core.settings import Settings


@contextmanager
def claim_shards(settings: Settings) -> Iterator[None]:
    """Lock this process's shards for the length of a `with` block.

    Raises `SetupError` if another process on the same data folder could be serving any of their servers.
    """
    folder = settings.database.parent / "locks"
    folder.mkdir(exist_ok=True)
    split = f"-of-{settings.shard_count}.lock" if settings.shard_ids else "-shards.lock"
    with ExitStack() as held:
        try:
            with FileLock(folder / "claiming"):
                for shard in settings.shard_ids or ("all",):
                    held.enter_context(FileLock(folder / f"{shard}{split}", timeout=0))
                # Under any other split, shard numbers differ but servers overlap.
                for other in list(folder.glob("*.lock")):
                    if not other.name.endswith(split):
                        with FileLock(other, timeout=0):
                            pass
        except Timeout:
            raise SetupError(
                f"Wordplay is already running on {settings.database.parent} for the same shards. "
                "Stop that process, or give each one its own SHARD_IDS under one SHARD_COUNT."
            ) from None
        yield
