"""Keeping each channel's Scrabble board, and deciding who may change it."""

from collections.abc import Callable, Sequence

from core.actor import Actor
from core.errors import WordplayError
from core.lexicon.library import Library
from core.rules.scrabble.scoresheet import Action, Entry, ScoreSheet, Turn
from core.rules.tiles import TileSet
from core.servers.members import require_unbarred
from core.store import audit, boards
from core.store.audit import Deed
from core.store.database import Connection


class Scorekeeper:
    """Each job rebuilds the score sheet from the stored turns."""

    def __init__(self, library: Library) -> None:
        self._library = library

    def sheet(self, db: Connection, channel_id: int) -> ScoreSheet:
        """The game on a channel's board."""
        if (header := boards.header(db, channel_id)) is None:
            raise WordplayError("There is no board here yet. Lay one out with /board new.")
        sheet = ScoreSheet(self._library.tileset(header.tileset))
        for turn in boards.turns(db, channel_id, sheet.tileset):
            sheet.record(turn)
        return sheet

    def replace(
        self, db: Connection, actor: Actor, tileset: TileSet, turns: Sequence[Turn] = ()
    ) -> ScoreSheet:
        """Lay out a new board, with these turns already played."""
        require_unbarred(db, actor)
        old = boards.header(db, actor.channel_id)
        if old and old.turns and old.owner_id != actor.user_id:
            if not actor.is_moderator:
                raise WordplayError(
                    "This board is another member's. Only they or a moderator can replace it."
                )
            audit.log_action(db, actor, Deed.REPLACED_BOARD, target_id=old.owner_id)
        boards.create(db, actor.guild_id, actor.channel_id, actor.user_id, tileset)
        for number, turn in enumerate(turns, 1):
            boards.add_turn(db, actor.channel_id, number, actor.user_id, turn, tileset)
        return self.sheet(db, actor.channel_id)

    def record(
        self, db: Connection, actor: Actor, read_turns: Callable[[ScoreSheet], Sequence[Turn]]
    ) -> tuple[ScoreSheet, list[Entry]]:
        """Add the turns that `read_turns` makes of what was typed, which depends on the board as it stands."""
        require_unbarred(db, actor)
        sheet, added = self.sheet(db, actor.channel_id), []
        for turn in read_turns(sheet):
            if turn.action is Action.WITHDRAW:
                self._require_may_take_back(db, actor, sheet)
            added.append(sheet.record(turn))
            boards.add_turn(db, actor.channel_id, len(sheet.entries), actor.user_id, turn, sheet.tileset)
        return sheet, added

    def undo(self, db: Connection, actor: Actor) -> ScoreSheet:
        """Take back the last turn, as if it had never been entered."""
        sheet = self.sheet(db, actor.channel_id)
        self._require_may_take_back(db, actor, sheet)
        boards.delete_turn(db, actor.channel_id, len(sheet.entries))
        return self.sheet(db, actor.channel_id)

    def _require_may_take_back(self, db: Connection, actor: Actor, sheet: ScoreSheet) -> None:
        header = boards.header(db, actor.channel_id)
        if header is None or not sheet.entries:
            raise WordplayError("Nothing has been played on this board.")
        if not actor.is_moderator and actor.user_id not in (header.owner_id, header.last_entered_by):
            raise WordplayError(
                "Only whoever entered that turn, the board's owner or a moderator can take it back."
            )
