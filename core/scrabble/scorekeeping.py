"""Keeping each channel's Scrabble board, and deciding who may change it."""

from collections.abc import Callable, Sequence

from core.actor import Actor
from core.errors import WordplayError
from core.rules.scrabble.placings import require_unblocked
from core.rules.scrabble.scoresheet import Entry, ScoreSheet, Turn
from core.rules.tiles import TileSet
from core.rules.vocabulary import Vocabulary
from core.scrabble import word_source
from core.scrabble.board_rights import BoardRights
from core.scrabble.deeds import TileDeed
from core.servers.members import require_unbarred
from core.servers.words import ServerWords
from core.store import audit
from core.store.database import Connection
from core.store.scrabble import boards


class Scorekeeper:
    """The database jobs for the Scrabble board on which a channel's members enter turns to have them scored.

    It holds no game in memory: the score sheet is rebuilt from the stored turns when it is needed.
    """

    def __init__(self, words: ServerWords) -> None:
        self._words, self._library = words, words.library

    def for_speech(self, db: Connection, guild_id: int | None, tileset: TileSet) -> Vocabulary:
        """A server's present `Vocabulary` for a tile set, to tell which words are blocked and which the bot may say."""
        return word_source.for_speech(db, self._words, guild_id, tileset)

    def require_unblocked(
        self, db: Connection, guild_id: int, tileset: TileSet, entries: Sequence[Entry]
    ) -> None:
        """Raise IllegalPlay if any of these entries makes a word that the server blocks.

        A word that is only missing from the list passes, since challenging it is up to the players.
        """
        is_blocked = self.for_speech(db, guild_id, tileset).is_blocked
        for placing in filter(None, (entry.placing for entry in entries)):
            require_unblocked(placing, is_blocked)

    def sheet(self, db: Connection, channel_id: int) -> ScoreSheet:
        """The score sheet of a channel's board, rebuilt from its turns. Raises WordplayError if there is no board."""
        if (header := boards.header(db, channel_id)) is None:
            raise WordplayError("There is no board here yet. Start one with /board new.")
        sheet = ScoreSheet(self._library.tileset(header.tileset))
        for turn in boards.turns(db, channel_id, sheet.tileset):
            sheet.record(turn)
        return sheet

    def has_game(self, db: Connection, channel_id: int) -> bool:
        """True if anything has been played on a channel's board."""
        header = boards.header(db, channel_id)
        return bool(header and header.turns)

    def game_at_risk(self, db: Connection, actor: Actor) -> str:
        """A fingerprint of the game that a new board in the actor's channel would erase, or "" if there is none.

        Raises WordplayError if the actor is barred, or is neither that board's owner nor a moderator.
        """
        require_unbarred(db, actor)
        old = boards.header(db, actor.channel_id)
        if not old or not old.turns:
            return ""
        if old.owner_id != actor.user_id and not actor.is_moderator:
            raise WordplayError(
                "Another member started this board. Ask them or a moderator, or use another channel."
            )
        return boards.fingerprint(db, actor.channel_id)

    def replace(
        self, db: Connection, actor: Actor, tileset: TileSet, turns: Sequence[Turn] = (), agreed: str = ""
    ) -> ScoreSheet:
        """Lay out a new board in the actor's channel, with these turns already played, and return its sheet.

        `agreed` is the fingerprint, from `game_at_risk`, of the game that they agreed to erase. Raises WordplayError
        if the board has changed since.
        """
        if (at_risk := self.game_at_risk(db, actor)) != agreed:
            raise WordplayError("Someone changed the board first, so I did nothing. Run the command again.")
        if at_risk and (old := boards.header(db, actor.channel_id)) and old.owner_id != actor.user_id:
            audit.log_action(db, actor, TileDeed.REPLACED_BOARD, target_id=old.owner_id)
        boards.create(db, actor.guild_id, actor.channel_id, actor.user_id, tileset)
        for number, turn in enumerate(turns, 1):
            boards.add_turn(db, actor.channel_id, number, actor.user_id, turn, tileset)
        return self.sheet(db, actor.channel_id)

    def record(
        self, db: Connection, actor: Actor, own_name: str, read_turns: Callable[[ScoreSheet], Sequence[Turn]]
    ) -> tuple[ScoreSheet, list[Entry]]:
        """Add turns to the board in the actor's channel, and return its sheet and the new entries.

        `read_turns` makes the turns from the sheet as it stands, and `own_name` is what the sheet calls the actor, or
        would. Raises WordplayError if a turn is illegal, or not theirs to enter.
        """
        require_unbarred(db, actor)
        sheet, added = self.sheet(db, actor.channel_id), []
        rights = self._rights(db, actor.channel_id, sheet)
        for turn in read_turns(sheet):
            rights.require(actor, own_name, turn)
            added.append(sheet.record(turn))
            boards.add_turn(db, actor.channel_id, len(sheet.entries), actor.user_id, turn, sheet.tileset)
        self.require_unblocked(db, actor.guild_id, sheet.tileset, added)
        return sheet, added

    def undo(self, db: Connection, actor: Actor) -> tuple[ScoreSheet, list[Entry]]:
        """Take back the last turn or ending on a channel's board. Returns the new sheet, and the entries removed."""
        sheet = self.sheet(db, actor.channel_id)
        self._require_may_take_back(db, actor, sheet)
        boards.keep_turns(db, actor.channel_id, len(sheet.entries) - len(sheet.last_step))
        return self.sheet(db, actor.channel_id), sheet.last_step

    def _rights(self, db: Connection, channel_id: int, sheet: ScoreSheet) -> BoardRights:
        """Work out who may enter turns on a channel's board, from its owner and who typed each turn."""
        header, turns = boards.header(db, channel_id), [entry.turn for entry in sheet.entries]
        return BoardRights(header.owner_id if header else None, turns, boards.entered_by(db, channel_id))

    def _require_may_take_back(self, db: Connection, actor: Actor, sheet: ScoreSheet) -> None:
        """Raise WordplayError unless the board has a last turn that the actor may undo."""
        header = boards.header(db, actor.channel_id)
        if header is None or not sheet.entries:
            raise WordplayError("Nothing has been played on this board yet. Add a word with /board play.")
        if actor.is_moderator or actor.user_id in (header.owner_id, header.last_entered_by):
            return
        # The players can also take off what a bystander has added.
        rights = self._rights(db, actor.channel_id, sheet)
        if rights.is_accepted(sheet.entries[-1].turn.player) or not rights.has_a_say(actor):
            raise WordplayError(
                "You can't undo that turn. Ask the person who entered it, the one who started the board, or a "
                "moderator."
            )
