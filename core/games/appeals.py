"""Undoing an ending that the word list caused."""

from typing import NamedTuple

from core.errors import WordplayError
from core.games.hosting import require_moderator
from core.games.referee import Referee, Report, Said, restart_clock
from core.rules import shiritori
from core.rules.state import Attempt, Outcome, Verdict
from core.store import channels, games, rankings, servers
from core.store.database import Connection
from core.store.games import Match
from core.store.servers import Actor


class Hearing(NamedTuple):
    """An appeal's result. The word is always allowed; `report` is there if the chain came back."""

    word: str
    player: int
    report: Report | None = None
    set_aside: int = 0  # the length of the newer chain that gave way
    obstacle: str = ""


def _obstacle(db: Connection, match: Match) -> str:
    if match.run != channels.current_run(db, match.channel_id):
        return "a game has been started, stopped or reset here since"
    if games.longest_since(db, match) > match.game.length:
        return "a longer chain has been made here since"
    return ""


def hear(db: Connection, referee: Referee, actor: Actor, game_id: int, message_id: int) -> Hearing:
    """Allow the word, and bring the chain back unless that would undo something bigger."""
    require_moderator(actor)
    match = games.by_id(db, game_id)
    appeal = servers.take_appeal(db, game_id, message_id)
    if match is None or appeal is None or match.channel_id != actor.channel_id:
        raise WordplayError("That appeal is closed. Use /words allow to add a word.")
    word = referee.words.change(db, actor, match.game.rules.language, appeal.word, allowed=True)
    if obstacle := _obstacle(db, match):
        return Hearing(word, appeal.user_id, obstacle=obstacle)

    if newer := games.live(db, match.channel_id):
        referee.close(db, newer, Outcome.SET_ASIDE, actor.at)
    if match.game.winner:
        rankings.adjust(db, match.guild_id, match.game.winner, appeal.played_at, wins=-1)
    rankings.adjust(db, match.guild_id, appeal.user_id, appeal.played_at, mistakes=-1)
    rankings.restore_streak(db, match.guild_id, appeal.user_id, appeal.streak)
    match = restart_clock(db, match._replace(game=shiritori.reopen(match.game, appeal.user_id)), actor.at)
    channels.set_live(db, match.channel_id, match.id)
    channels.skip_to(
        db, match.channel_id, actor.event_id
    )  # what was typed before was meant for another chain
    servers.log_action(db, actor, f"restored a chain of {match.game.length}")

    # Forgiven, because it may break a twist as well: then the chain returns without it.
    said = Said(message_id, Attempt(appeal.user_id, appeal.word, appeal.played_at, forgiven=True))
    table = referee.table(db, match, message_id)
    ruling = shiritori.judge(said.attempt, match.game, table)
    accepted = ruling.verdict is Verdict.ACCEPTED
    report = referee.settle(db, match, ruling, table, actor.at, said) if accepted else Report(match)
    return Hearing(word, appeal.user_id, report, newer.game.length if newer else 0)
