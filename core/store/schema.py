"""The database as a file: checking it, copying it and migrating it.

The migration runner is our own because it is one `executescript`: all the pending scripts and the new format number go
in a single transaction, so a failed upgrade changes nothing. A library would add its own table of versions, while every
released file already has its format in `user_version`, and we would still need the checks, the lock and the backup
around it.
"""

import logging
import os
import sqlite3
import stat
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from core.errors import SetupError, StorageError
from core.files import MIGRATIONS, draft_of
from core.store.database import Connection, connect

log = logging.getLogger(__name__)

APPLICATION_ID = 0x57504C59  # "WPLY", in the file's header
OWNER_ONLY = 0o600


def migrations(folder: Path = MIGRATIONS) -> list[Path]:
    """Return the paths of the migration scripts, in order. A database's format number is how many it has had run."""
    return sorted(folder.glob("[0-9][0-9][0-9][0-9]_*.sql"))


def _read_only(path: Path) -> Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)


@contextmanager
def _explained(path: Path, doing: str) -> Iterator[None]:
    """Turn SQLite's errors in a block into advice for the owner, of the form "Cannot `doing` `path`".

    A lock or a failing or full disk may pass, and raises `StorageError`. Anything else raises `SetupError`.
    """
    try:
        yield
    except sqlite3.Error as error:
        problem, kind = f"Cannot {doing} {path}: {error}.", error.sqlite_errorname
        if kind.startswith(("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IOERR")):
            raise StorageError(f"{problem} Free some disk space, or close what has it open.") from None
        if kind.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise SetupError(f"{problem} It is damaged, and was left untouched. Restore a backup.") from None
        if kind.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY")):
            raise SetupError(f"{problem} Give this user write access to it and its folder.") from None
        raise SetupError(f"{problem} It was left as it was.") from None


def check(path: Path, folder: Path = MIGRATIONS, *, thorough: bool = False) -> int:
    """Return the format number of the database at `path`, or 0 if there is none yet, without writing to it.

    Raises `SetupError` if it is damaged, is not ours or is from a newer release, or if SQLite is too old. `thorough`
    also compares each index with its table.
    """
    if sqlite3.sqlite_version_info < (3, 35, 5):  # for RETURNING, and a DROP COLUMN that is safe
        raise SetupError(
            f"Wordplay needs SQLite 3.35.5 or later, and this Python has {sqlite3.sqlite_version}. "
            "Use a newer system, a Python from python.org or uv, or the Docker image."
        )
    if not path.exists():
        return 0
    with _explained(path, "open the database"), closing(_read_only(path)) as db:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if version > len(migrations(folder)):
            raise SetupError(
                f"The database {path} is from a newer Wordplay (format {version}), and was left untouched. "
                "Upgrade Wordplay, or restore a backup made by this release."
            )
        is_ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
        if not is_ours and db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise SetupError(f"{path} is not a Wordplay database. Move it away, or change DATA_DIR.")
        # The thorough check also compares each index with its table, which is too slow for every start.
        if db.execute(f"PRAGMA {'integrity' if thorough else 'quick'}_check(1)").fetchone()[0] != "ok":
            raise SetupError(f"The database {path} is damaged, and was left untouched. Restore a backup.")
    return version


def backup(path: Path, target: Path) -> None:
    """Copy the database to `target` as of one instant, even while the bot writes. The copy appears only when whole.

    Raises `SetupError` if there is no database, or if `target` is the live one or cannot be written.
    """
    if not path.exists():
        raise SetupError(f"There is no database at {path}. Check DATA_DIR.")
    if target.is_dir():
        raise SetupError(f"{target} is a folder. Name a file for the backup.")
    if target.resolve().parent == path.resolve().parent and target.name.partition("-")[0] == path.name:
        raise SetupError(f"{target} is the live database. Name another file for the backup.")
    try:
        with (
            draft_of(target, OWNER_ONLY) as draft,
            _explained(path, "copy"),
            closing(_read_only(path)) as source,
            closing(sqlite3.connect(draft)) as copy,
        ):
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # one file, with no -wal beside it
    except OSError as error:
        raise SetupError(f"Cannot write the backup {target}: {error.strerror}.") from None


def _upgrade_copy(path: Path, version: int | str = "*") -> str:
    """Return the file name of the backup that is made before upgrading from `version`, or with none a glob for all."""
    return f"{path.stem}.format-{version}.backup"


def _keep_private(path: Path) -> None:
    """Let only its owner read the database, which holds racks and the puzzle's secret. Make it if there is none.

    SQLite gives a new -wal or -shm file the database's own permissions. Those that are there already, and the
    copies that upgrades made, are closed to others here.
    """
    real = path.resolve()
    if not real.exists():
        # If it cannot be made, SQLite fails next, and that error is explained.
        with suppress(OSError):
            real.touch(OWNER_ONLY)
    companions = [real.with_name(real.name + ending) for ending in ("-wal", "-shm", "-journal")]
    for file in (real, *companions, *path.parent.glob(_upgrade_copy(path))):
        try:
            if (mode := file.stat().st_mode) & (stat.S_IRWXG | stat.S_IRWXO):
                file.chmod(mode & OWNER_ONLY)
        except FileNotFoundError:
            continue
        except OSError as error:
            log.warning("Others can read %s, and I cannot change that: %s.", file, error.strerror)


def remove_upgrade_copies(path: Path, now: float, kept_seconds: float) -> None:
    """Delete the backups that `migrate` made `kept_seconds` or more ago, since /forget-me does not reach into them."""
    whole = _upgrade_copy(path)
    for copy in (*path.parent.glob(whole), *path.parent.glob(f"{whole}.*.partial")):
        with suppress(FileNotFoundError):  # another shard's process may be doing the same
            made_at = copy.stat().st_mtime
            if made_at > now:  # under a clock that was ahead
                os.utime(copy, (now, now))
            elif made_at <= now - kept_seconds:
                copy.unlink()


def migrate(path: Path, folder: Path = MIGRATIONS) -> None:
    """Create the database or bring it up to the latest format, all at once or not at all.

    An older one is first copied to a backup beside it. `folder` holds the scripts.
    """
    with FileLock(path.with_name("migration.lock")):  # shard processes may start together
        version, scripts = check(path, folder), migrations(folder)
        _keep_private(path)
        if 0 < version < len(scripts):
            backup(path, path.with_name(_upgrade_copy(path, version)))
        with _explained(path, "migrate the database"), closing(connect(path)) as db:
            if pending := [script.read_text(encoding="utf-8") for script in scripts[version:]]:
                stamp = f"PRAGMA user_version = {len(scripts)}; PRAGMA application_id = {APPLICATION_ID};"
                # executescript commits before it runs, so the transaction has to be inside the script.
                db.executescript("\n".join(["BEGIN IMMEDIATE;", *pending, stamp, "COMMIT;"]))
            db.execute("PRAGMA journal_mode = WAL")


def _skip_ids(db: Connection, count: int) -> None:
    """Make each AUTOINCREMENT table skip its next `count` ids, which buttons already posted may refer to."""
    for (table,) in db.execute("SELECT name FROM sqlite_master WHERE instr(sql, 'AUTOINCREMENT')").fetchall():
        if not db.execute("UPDATE sqlite_sequence SET seq = seq + ? WHERE name = ?", (count, table)).rowcount:
            db.execute("INSERT INTO sqlite_sequence (seq, name) VALUES (?, ?)", (count, table))


def prepare(path: Path) -> None:
    """Make a database ready for the bot: migrate it, and if it is a restored backup, move its next ids far ahead.

    Buttons that were posted after the backup was made hold the ids that it would otherwise give out again.
    """
    is_restored = False
    if path.exists():
        with _explained(path, "open the database"), closing(_read_only(path)) as db:
            has_data = db.execute("PRAGMA user_version").fetchone()[0]
            is_restored = has_data and db.execute("PRAGMA journal_mode").fetchone()[0] != "wal"
    migrate(path)
    if is_restored:
        with _explained(path, "open the database"), closing(connect(path)) as db:
            # The step grows with the time, so the same backup can be restored twice.
            _skip_ids(db, int(time.time()))
