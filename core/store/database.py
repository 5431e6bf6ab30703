"""The running bot's two connections: one that writes in shared commits, and one that reads."""

import asyncio
import sqlite3
import threading
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, Concatenate, ParamSpec, Self, TypeAlias, TypeVar

import aiosqlite

from core.errors import StorageError
from core.rules.pieces import MoreToCount, must_be_brief

Connection: TypeAlias = sqlite3.Connection
Job = Callable[[Connection], Any]
P = ParamSpec("P")
T = TypeVar("T")

LOCK_WAIT = 1.5  # seconds; short enough to answer a command within Discord's three
BATCH_LIMIT = 256  # jobs in one commit
_STORAGE_FAILURES = tuple(
    "BUSY LOCKED FULL IOERR CORRUPT NOTADB CANTOPEN READONLY NOMEM INTERRUPT PROTOCOL".split()
)


class Work(Enum):
    """Whether a long database job is `DONE`, or some of it `REMAINS` and it must be called again.

    Such a job does one batch in each transaction, so that players' moves are not held up.
    """

    DONE = auto()
    REMAINS = auto()


def connect(path: Path) -> Connection:
    """Open a connection on which a commit has reached the disk when it returns, and deleted rows are overwritten.

    It begins no transaction by itself.
    """
    db = sqlite3.connect(path, timeout=LOCK_WAIT, isolation_level=None, cached_statements=256)
    for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON", "temp_store = MEMORY"):
        db.execute(f"PRAGMA {pragma}")
    return db


class _Worker(aiosqlite.Connection):
    """An aiosqlite connection that runs a whole job on its thread, in one hop instead of one a statement."""

    def __init__(self, path: Path) -> None:
        super().__init__(partial(connect, path), iter_chunk_size=64)
        self._thread.daemon = True  # a bot that is never closed must not keep its process alive

    async def run(self, job: Callable[[Connection], T]) -> T:
        """Run a job on this connection's thread. A locked, full or damaged database raises `StorageError`."""
        try:
            result: T = await self._execute(job, self._conn)  # type: ignore[no-untyped-call]
        except sqlite3.Error as error:
            if not is_storage_failure(error):
                raise
            raise StorageError(
                "I can't use my database ({error}). Nothing was changed. Try again in a minute, or tell the "
                "bot's owner.",
                error=error,
            ) from error
        return result


def is_storage_failure(error: BaseException) -> bool:
    """True if an error means that the database is locked, full or damaged, and not that one job has a bug."""
    return getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").startswith(_STORAGE_FAILURES)


@contextmanager
def all_or_nothing(db: Connection) -> Iterator[None]:
    """Run a block under a savepoint: if it raises, its changes are undone and the rest of the transaction stands."""
    db.execute("SAVEPOINT block")
    try:
        yield
    except (Exception, MoreToCount) as error:
        if not is_storage_failure(error):  # after which SQLite may have ended the whole transaction
            db.execute("ROLLBACK TO block")
            db.execute("RELEASE block")
        raise
    db.execute("RELEASE block")


def _commit_together(jobs: list[Job], db: Connection) -> list[tuple[Any, BaseException | None]]:
    """Run jobs in one transaction, and return each one's result and error.

    A job that raises is undone alone. A storage failure undoes them all, and is raised.
    """
    outcomes: list[tuple[Any, BaseException | None]] = []
    must_be_brief.set(True)
    db.execute("BEGIN IMMEDIATE")
    try:
        for job in jobs:
            try:
                with all_or_nothing(db):
                    result = job(db)
                outcomes.append((result, None))
            except (Exception, MoreToCount) as error:
                if is_storage_failure(error):
                    raise
                outcomes.append((None, error))
        db.execute("COMMIT")
    finally:
        db.rollback()
    return outcomes


def _read_snapshot(job: Callable[[Connection], T], db: Connection) -> T:
    """Run a job in a transaction of its own, so that all its reads see the database as of one moment."""
    must_be_brief.set(True)
    db.execute("BEGIN")
    try:
        return job(db)
    finally:
        db.rollback()


class Database:
    """The bot's SQLite database. `read` and `write` run a function that takes a connection, off the event loop.

    Writes run one at a time, in the order asked. Those that arrive while a commit is on its way to the disk share the
    next one, which is what makes synchronous=FULL affordable. A job that raises `MoreToCount`, to pause slow work, is
    queued again behind the others.
    """

    def __init__(self, writer: _Worker, reader: _Worker, file: BinaryIO) -> None:
        self.healthy = True  # whether the latest commit went through
        self._writer, self._reader = writer, reader
        # Closing any handle on the file would drop SQLite's locks on it, so this one lasts as long as they do.
        self._file, self._file_in_use = file, threading.Lock()
        self._waiting: list[tuple[Job, asyncio.Future[Any]]] = []
        self._flusher: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Open a database that `schema.migrate` has brought up to date."""
        writer, reader = _Worker(path), _Worker(path)
        await writer
        await reader
        return cls(writer, reader, path.open("rb", buffering=0))

    async def read(
        self, job: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `job(connection, *args, **kwargs)` on one consistent view of what is committed, and return its result."""
        while True:
            with suppress(MoreToCount):
                return await self._reader.run(partial(_read_snapshot, lambda db: job(db, *args, **kwargs)))

    async def read_file(self, job: Callable[[BinaryIO], T]) -> T:
        """Run a job on the database's open file, as raw bytes, in a thread of its own. Such jobs take turns."""

        def in_turn() -> T:
            with self._file_in_use:
                return job(self._file)

        return await asyncio.to_thread(in_turn)

    async def maintain(self, job: Callable[[Connection], T]) -> T:
        """Run a job on the writer's connection outside any transaction, as a checkpoint and VACUUM must be."""
        return await self._writer.run(job)

    def write(
        self, job: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> Awaitable[T]:
        """Queue `job(connection, *args, **kwargs)` at once, and return a future of its result.

        The result comes once the job's changes are on disk. If awaiting it raises, the job changed nothing.
        """
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((lambda db: job(db, *args, **kwargs), done))
        if self._flusher is None or self._flusher.done():
            self._flusher = asyncio.create_task(self._flush())
        return done

    async def _flush(self) -> None:
        """Commit the waiting jobs in batches until none is left, giving each one's result or error to its future."""
        while self._waiting:
            batch, self._waiting = self._waiting[:BATCH_LIMIT], self._waiting[BATCH_LIMIT:]
            try:
                outcomes = await self._writer.run(partial(_commit_together, [job for job, _ in batch]))
                self.healthy = True
            except Exception as failure:
                # Those still waiting fail too: a second wait for the lock would outlast their commands.
                batch, self._waiting = batch + self._waiting, []
                outcomes = [(None, failure)] * len(batch)
                self.healthy = False
            for (job, done), (result, error) in zip(batch, outcomes, strict=True):
                if done.cancelled():
                    continue
                if isinstance(error, MoreToCount):
                    self._waiting.append((job, done))
                elif error:
                    done.set_exception(error)
                else:
                    done.set_result(result)

    async def close(self) -> None:
        """Wait for the queued writes, interrupt any read, and close both connections."""
        if self._flusher:
            await asyncio.wait([self._flusher])
        await self._reader.interrupt()
        await self._reader.close()
        await self._writer.close()
        self._file.close()
