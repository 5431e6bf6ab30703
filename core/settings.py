"""The owner's settings, from the environment or else from .env in the working folder."""

import io
import logging
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import parse_stream

from core.errors import SetupError, quoted
from core.files import WORD_LIST, read_text, write_whole

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
MAX_SHARDS = 4096
MAX_ENV_BYTES = 100_000
PORTAL = "https://discord.com/developers/applications"
ENV_FILE = Path(".env")
_MISNAMED = (".env.txt", "env.txt", "env")  # Notepad adds .txt, and Windows hides it
_STRAIGHT_QUOTES = str.maketrans("“”„‘’\u00a0", '"""\'\' ', "\u200b")


def _as_typed(path: Path) -> str:
    """A file's path for a command line: from the working folder if that is shorter, and quoted if it has a space."""
    spellings = [str(path.absolute())]
    if path.absolute().drive == Path.cwd().drive:
        spellings.append(os.path.relpath(path))
    text = min(spellings, key=len)
    return f'"{text}"' if " " in text else text


def _as_command(executable: Path) -> str:
    """What to type to run an executable: its bare name if PATH finds this very one, or else its path."""
    found = shutil.which(executable.name)
    if found and Path(found).parent == executable.parent:
        return executable.name
    typed = _as_typed(executable)
    return f".{os.sep}{typed}" if typed == executable.name else typed


def python_command() -> str:
    """What the owner types for the Python that is running, which has our packages."""
    return _as_command(Path(sys.executable))


def program() -> str:
    """What the owner types before a command such as `doctor`, going by how this process was started.

    That is `./run`, which names itself in WORDPLAY_RUN_AS; or `python bot.py`, as on a hosting panel; or the
    installed `wordplay`, with its folder if that is not on PATH.
    """
    script = Path(sys.argv[0])
    if named := os.environ.get("WORDPLAY_RUN_AS"):
        return named
    if script.name == "bot.py":
        return f"{python_command()} {_as_typed(script)}"
    return _as_command(script) if script.stem == "wordplay" else "wordplay"


def program_for_members() -> str:
    """The command that runs the bot, such as `./run`, for a message in Discord: it names none of the host's folders."""
    typed = program()
    if typed in ("./run", "py run"):
        return typed
    return "python bot.py" if "bot.py" in typed else "wordplay"


def no_token() -> str:
    """The message for an owner who has not set DISCORD_TOKEN, with the steps to get one."""
    return (
        "DISCORD_TOKEN is not set. To get one:\n"
        f"  1. Make an application at {PORTAL}\n"
        "  2. Under Bot, press Reset Token and copy it.\n"
        f"  3. Run {program()} setup, which asks for it and does the rest."
    )


def check_env_file_name() -> None:
    """Raise SetupError if the working folder has a file such as .env.txt, which was probably meant to be .env."""
    for path in map(Path, _MISNAMED):
        if path.is_file():
            raise SetupError(f"I read settings from .env, and found {path.absolute()}. Rename it to .env.")


def shard_of(guild_id: int, shard_count: int | None) -> int:
    """The shard on which Discord sends a server's events."""
    return (guild_id >> 22) % (shard_count or 1)


@dataclass(frozen=True)
class Settings:
    """The owner's settings, as `load_settings` reads them. .env.example says what each one does."""

    token: str = field(default="", repr=False)
    data_dir: Path = Path("data")
    word_list: Path = WORD_LIST
    wordnet_dir: Path | None = None
    log_level: int = logging.INFO
    dev_guild_id: int | None = None
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = None
    games: tuple[str, ...] | None = None  # None for all of them
    playground: bool = False

    @property
    def languages_dir(self) -> Path:
        """Where imported dictionaries are kept."""
        return self.data_dir / "languages"

    @property
    def own_wordnet_dir(self) -> Path:
        """Where `wordplay meanings` puts its download."""
        return self.data_dir / "wordnet"

    @property
    def graphs_dir(self) -> Path:
        """The folder for caches that can always be built again: Scrabble's word graphs and the English dictionary."""
        return self.data_dir / "graphs"

    @property
    def database(self) -> Path:
        """The path of the SQLite database. With `playground` set, it is a separate one in a subfolder of that name."""
        return (self.data_dir / "playground" if self.playground else self.data_dir) / "wordplay.sqlite3"

    def serves(self, guild_id: int) -> bool:
        """True if a server is on one of this process's shards."""
        return not self.shard_ids or shard_of(guild_id, self.shard_count) in self.shard_ids

    def offers(self, game: str) -> bool:
        """True unless GAMES is set and leaves out the game of this name."""
        return self.games is None or game in self.games

    def check_games(self, known: Sequence[str]) -> None:
        """Raise SetupError if the GAMES setting has a name that is not among the `known` names of games."""
        if strays := [name for name in self.games or () if name not in known]:
            raise SetupError(
                f"GAMES names {quoted(strays[0])}, which is no game of mine. Choose from {', '.join(known)}, "
                "with commas between them, or leave it empty for all."
            )

    def require_token(self) -> None:
        """Raise SetupError if DISCORD_TOKEN is not set, or has characters that no token has."""
        if not self.token:
            check_env_file_name()
            raise SetupError(no_token())
        if not could_be_token(self.token):
            raise SetupError("DISCORD_TOKEN has a space or a stray character in it. Paste it again.")

    def prepare_data_dir(self) -> None:
        """Create the database's folder if need be. Raises SetupError if a file cannot be written in it."""
        folder = self.database.parent
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise SetupError(
                f"Cannot write to the data folder {folder}: {error.strerror}. "
                "Give this user write access to it, or set DATA_DIR to another folder."
            ) from None


def _read_env_file(path: Path) -> dict[str, str]:
    """Read a .env file into values by upper-case name, or none if it is missing. Curly quotes count as straight.

    Raises SetupError for a line that cannot be read.
    """
    if not path.exists():
        return {}
    text = read_text(path, "the settings file", limit=MAX_ENV_BYTES).translate(_STRAIGHT_QUOTES)
    # In double quotes, dotenv would read the \n of C:\new as a line break.
    text = re.sub(r'(=[ \t]*)"([^"\'\n\\]*+\\[^"\'\n]*+)"', r"\1'\2'", text)
    for binding in parse_stream(io.StringIO(text)):
        if binding.error or (binding.key and binding.value is None):
            # The line may hold the token, so only its number is shown.
            blank_lines = len(binding.original.string) - len(binding.original.string.lstrip("\n"))
            number = binding.original.line + blank_lines
            raise SetupError(f"Cannot read line {number} of {path}. Write each setting as NAME=value.")
    return {key.upper(): value or "" for key, value in dotenv_values(stream=io.StringIO(text)).items()}


def _number(values: Mapping[str, str], name: str, highest: int) -> int | None:
    """The setting `name` as a whole number, or None if unset. Raises SetupError unless it is from 1 to `highest`."""
    if name not in values:
        return None
    if not re.fullmatch(r"[0-9]{1,20}", values[name]) or not 1 <= int(values[name]) <= highest:
        raise SetupError(f"{name} must be a whole number from 1 to {highest}.")
    return int(values[name])


def _shard_ids(text: str, count: int | None) -> tuple[int, ...]:
    """Read SHARD_IDS, such as `0,1` or `0-3`. Raises SetupError unless all are below `count`, the SHARD_COUNT."""
    if count is None:
        raise SetupError("SHARD_IDS needs SHARD_COUNT, the number of shards over all processes.")
    ids: set[int] = set()
    for part in re.split(r"[,;\s]+", text.strip("[], ")):
        span = re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))?", part)
        if not span or not int(span[1]) <= int(span[2] or span[1]) < count:
            raise SetupError(f"SHARD_IDS must list shards from 0 to {count - 1}, such as 0,1 or 0-3.")
        ids.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return tuple(sorted(ids))


def _names(text: str) -> tuple[str, ...]:
    """Split a setting such as `chain, tiles` into its names, in lower case.

    Text that has no name in it, such as `,`, comes back as the only name, so that a later check refuses it.
    """
    return tuple(re.findall(r"[^\s,;\[\]\"']+", text.lower())) or (text,)


def could_be_token(text: str) -> bool:
    """True if text has only the characters that a Discord token can have, which are visible ASCII."""
    return bool(re.fullmatch(r"[!-~]+", text))


def tidy_token(pasted: str) -> str:
    """Strip from a pasted token what often comes with it: spaces, quotes, `DISCORD_TOKEN=` and `Bot `."""
    return pasted.strip().removeprefix("DISCORD_TOKEN=").strip("\"'“”‘’").removeprefix("Bot ")


def save_token(token: str) -> None:
    """Put the token in .env, which only its owner may then read. Every other line stays."""
    path = ENV_FILE.resolve()
    old = read_text(path, "the settings file", limit=MAX_ENV_BYTES).splitlines() if path.exists() else []
    is_token = re.compile(r"\s*(export\s+)?DISCORD_TOKEN\s*=", re.IGNORECASE).match
    new = [f"DISCORD_TOKEN={token}" if is_token(line) else line for line in old]
    if not any(map(is_token, old)):
        new.append(f"DISCORD_TOKEN={token}")
    try:
        write_whole(path, "".join(f"{line}\n" for line in new).encode(), mode=0o600)
    except OSError as error:
        raise SetupError(f"Cannot write {path}: {error.strerror}. Nothing was changed.") from None


def load_settings() -> Settings:
    """Read the settings from .env and the environment, which overrides it. Raises SetupError for a bad value.

    A setting that is empty counts as not set.
    """
    sources = (_read_env_file(ENV_FILE.absolute()), os.environ)
    values = {key: value.strip() for source in sources for key, value in source.items() if value.strip()}

    def path(name: str) -> Path | None:
        return Path(values[name]).expanduser().absolute() if name in values else None

    level = values.get("LOG_LEVEL", "INFO").upper()
    if level not in (*LOG_LEVELS, "WARN"):
        raise SetupError(f"LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}, not {quoted(level)}.")
    shard_count = _number(values, "SHARD_COUNT", MAX_SHARDS)
    return Settings(
        token=tidy_token(values.get("DISCORD_TOKEN", "")),
        data_dir=path("DATA_DIR") or Path("data").absolute(),
        word_list=path("WORD_LIST") or WORD_LIST,
        wordnet_dir=path("WNSEARCHDIR"),
        log_level=logging.getLevelNamesMapping()[level],
        dev_guild_id=_number(values, "DEV_GUILD_ID", 2**63 - 1),
        shard_count=shard_count,
        shard_ids=_shard_ids(values["SHARD_IDS"], shard_count) if "SHARD_IDS" in values else None,
        metrics_host=values.get("METRICS_HOST", "127.0.0.1"),
        metrics_port=_number(values, "METRICS_PORT", 65535),
        games=_names(values["GAMES"]) if "GAMES" in values else None,
    )
