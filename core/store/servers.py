"""What a server's moderators keep: its words, barred members, appeals, roles and their own record."""

from enum import StrEnum, auto
from typing import NamedTuple

from core.store.channels import add_guild
from core.store.database import Connection


class Actor(NamedTuple):
    """Who is asking for something, where and when. `event_id` sorts among message ids."""

    guild_id: int
    channel_id: int
    user_id: int
    is_moderator: bool
    at: float
    event_id: int = 0


class ServerWord(NamedTuple):
    """A word that moderators have allowed or blocked."""

    language: str
    word: str
    allowed: bool


class Appeal(NamedTuple):
    """The mistake that ended a game, and the streak that it cost."""

    word: str  # empty unless the list lacked it
    user_id: int
    message_id: int  # 0 for a timeout
    streak: int
    played_at: float


class Deed(StrEnum):
    """What a moderator can do."""

    STARTED = auto()
    STOPPED = auto()
    RESET = auto()
    CONFIGURED = auto()
    CHANGED_RULES = auto()
    RESTORED = auto()
    BARRED = auto()
    UNBARRED = auto()
    RESET_RANKINGS = auto()
    REPLACED_BOARD = auto()
    ALLOWED = auto()
    BLOCKED = auto()
    REMOVED = auto()
    SET_ROLE = auto()
    DROPPED_ROLE = auto()
    SET_TILESET = auto()


class LoggedAction(NamedTuple):
    """Something that a moderator did."""

    user_id: int | None
    channel_id: int
    deed: Deed
    detail: str  # a word, a mode or a number, as the deed needs
    target_id: int | None
    done_at: float


class Award(StrEnum):
    """What a role can be given for."""

    LEADER = "leader"
    BREAKER = "breaker"


class AwardRole(NamedTuple):
    """A role that the bot moves from member to member."""

    guild_id: int
    award: Award
    role_id: int
    channel_id: int
    holder_id: int | None = None


def log_action(
    db: Connection, actor: Actor, deed: Deed, detail: object = "", target_id: int | None = None
) -> None:
    """Record what a moderator did, in the transaction that does it."""
    add_guild(db, actor.guild_id)
    db.execute(
        "INSERT INTO moderator_actions VALUES (NULL, ?, ?, ?, '', ?, ?, ?, ?)",
        (actor.guild_id, actor.user_id, actor.channel_id, target_id, actor.at, deed, str(detail)),
    )


def actions(db: Connection, guild_id: int, rows: range) -> tuple[list[LoggedAction], int]:
    """These rows of the record, newest first, and how many it has in all."""
    found = db.execute(
        """SELECT user_id, channel_id, deed, detail, target_id, done_at FROM moderator_actions
        WHERE guild_id = ? ORDER BY id DESC LIMIT ? OFFSET ?""",
        (guild_id, len(rows), rows.start),
    ).fetchall()
    (size,) = db.execute("SELECT count(*) FROM moderator_actions WHERE guild_id = ?", (guild_id,)).fetchone()
    return [LoggedAction(row[0], row[1], Deed(row[2]), *row[3:]) for row in found], size


def words(db: Connection, guild_id: int) -> list[ServerWord]:
    """A server's own words, in every language."""
    sql = "SELECT language, word, allowed FROM server_words WHERE guild_id = ? ORDER BY language, word"
    return [ServerWord(*row) for row in db.execute(sql, (guild_id,))]


def words_version(db: Connection, guild_id: int | None) -> int:
    """A number that changes whenever the server's words do; 0 if it has never had any."""
    row = db.execute("SELECT words_version FROM guilds WHERE id = ?", (guild_id,)).fetchone()
    return int(row[0]) if row else 0


def set_word(db: Connection, guild_id: int, language: str, word: str, allowed: bool | None) -> None:
    """Allow a word, block it, or with None forget it."""
    add_guild(db, guild_id)
    key = (guild_id, language, word)
    db.execute("DELETE FROM server_words WHERE guild_id = ? AND language = ? AND word = ?", key)
    if allowed is not None:
        db.execute("INSERT INTO server_words VALUES (?, ?, ?, ?)", (*key, allowed))
    # Random, not counted up, so that a change that is rolled back can never share a version with another.
    db.execute("UPDATE guilds SET words_version = random() WHERE id = ?", (guild_id,))


def is_barred(db: Connection, guild_id: int, user_id: int) -> bool:
    """True if the member may not play."""
    sql = "SELECT 1 FROM barred WHERE guild_id = ? AND user_id = ?"
    return db.execute(sql, (guild_id, user_id)).fetchone() is not None


def barred(db: Connection, guild_id: int) -> set[int]:
    """Everyone who may not."""
    return {
        user_id for (user_id,) in db.execute("SELECT user_id FROM barred WHERE guild_id = ?", (guild_id,))
    }


def set_barred(db: Connection, guild_id: int, user_id: int, barred: bool) -> None:
    """Bar a member, or let them back."""
    add_guild(db, guild_id)
    db.execute("DELETE FROM barred WHERE guild_id = ? AND user_id = ?", (guild_id, user_id))
    if barred:
        db.execute("INSERT INTO barred VALUES (?, ?)", (guild_id, user_id))


def save_appeal(db: Connection, game_id: int, appeal: Appeal) -> None:
    """Keep what it would take to undo a game's ending."""
    db.execute("INSERT OR REPLACE INTO appeals VALUES (?, ?, ?, ?, ?, ?)", (game_id, *appeal))


def appeal(db: Connection, game_id: int) -> Appeal | None:
    """The mistake that ended a game, until it is undone or its player is forgotten."""
    sql = "SELECT word, user_id, message_id, streak, played_at FROM appeals WHERE game_id = ?"
    row = db.execute(sql, (game_id,)).fetchone()
    return Appeal(*row) if row else None


def drop_appeal(db: Connection, game_id: int) -> None:
    """Forget a mistake that has been undone."""
    db.execute("DELETE FROM appeals WHERE game_id = ?", (game_id,))


def last_breaker(db: Connection, guild_id: int) -> int | None:
    """Who last broke a chain that has stayed broken."""
    sql = """SELECT user_id, max(played_at) FROM games JOIN appeals ON game_id = id
        WHERE guild_id = ? AND outcome = 'mistake'"""
    user_id: int | None = db.execute(sql, (guild_id,)).fetchone()[0]
    return user_id


def award_roles(db: Connection) -> list[AwardRole]:
    """Every server's award roles."""
    rows = db.execute("SELECT guild_id, award, role_id, channel_id, holder_id FROM award_roles")
    return [AwardRole(row[0], Award(row[1]), *row[2:]) for row in rows]


def award_role(db: Connection, guild_id: int, award: Award) -> AwardRole | None:
    """The role that a server gives for an award."""
    sql = "SELECT role_id, channel_id, holder_id FROM award_roles WHERE guild_id = ? AND award = ?"
    row = db.execute(sql, (guild_id, award)).fetchone()
    return AwardRole(guild_id, award, *row) if row else None


def set_award_role(db: Connection, actor: Actor, award: Award, role_id: int | None) -> None:
    """Choose the role for an award, or with None stop giving one."""
    log_action(db, actor, Deed.SET_ROLE if role_id else Deed.DROPPED_ROLE, award)
    drop_award_role(db, actor.guild_id, award)
    if role_id:
        save_award_role(db, AwardRole(actor.guild_id, award, role_id, actor.channel_id))


def save_award_role(db: Connection, role: AwardRole) -> None:
    """Keep a role, and who holds it."""
    add_guild(db, role.guild_id)
    db.execute("INSERT OR REPLACE INTO award_roles VALUES (?, ?, ?, ?, ?)", role)


def drop_award_role(db: Connection, guild_id: int, award: Award) -> None:
    """Stop giving a role."""
    db.execute("DELETE FROM award_roles WHERE guild_id = ? AND award = ?", (guild_id, award))


def default_tileset(db: Connection, guild_id: int | None) -> str | None:
    """The name of the tile set that a server has chosen."""
    row = db.execute("SELECT tileset FROM guilds WHERE id = ?", (guild_id,)).fetchone()
    return row[0] if row else None


def set_default_tileset(db: Connection, actor: Actor, name: str) -> None:
    """Choose a server's tile set."""
    log_action(db, actor, Deed.SET_TILESET, name)
    db.execute("UPDATE guilds SET tileset = ? WHERE id = ?", (name, actor.guild_id))
