"""/match rack, and the buttons of a player's private panel that make no move: opening it, Shuffle, More and Hint."""

from collections.abc import Iterator
from functools import partial

from discord.ext import commands

from cogs.common.buttons import Button, button, on_press, view_of
from cogs.common.declare import command, cooldown
from cogs.common.interactions import Interaction
from cogs.common.replies import Message
from cogs.common.text import bold, lines, plain, small
from cogs.scrabble.match import screens, text
from cogs.scrabble.match.director import Director
from cogs.scrabble.match.panels import Panels, request_of
from cogs.scrabble.match.screens import SeatedPlayer
from cogs.scrabble.panel import Screen, open_panel
from cogs.scrabble.previews import Preview
from cogs.scrabble.text import unseen_tiles
from core.errors import WordplayError
from core.lexicon.library import Library
from core.phrases import tr
from core.rules.scrabble.board import Play
from core.rules.scrabble.match import Challenge
from core.rules.vocabulary import Tier, Word
from core.scrabble.matches import hints
from core.scrabble.matches.hints import PlayHint, Stage
from core.scrabble.matches.umpire import Umpire
from core.scrabble.search.moves import Move
from core.scrabble.search.service import SearchService
from core.scrabble.search.solver import Solver
from core.store.database import Database
from core.store.scrabble.matches import StoredMatch

MOVES_SHOWN = 8
MEANINGS_SHOWN = 8  # a play of seven tiles makes no more words


def _unseen(player: SeatedPlayer) -> str:
    """The text that lists the tiles which a player cannot see: those in the bag and on the other racks."""
    sheet = player.scene.match.sheet
    return unseen_tiles(sheet.board.unseen(player.rack), sheet.tileset)


def _meanings(player: SeatedPlayer, library: Library) -> Iterator[str]:
    """Yield the lines that give the meanings of the last play's words, if any of them has one.

    While a match with challenges is running there is only a note, since a meaning would show that a word is valid.
    """
    match = player.scene.match
    if (last := match.sheet.last_play) is None:
        return
    if match.challenge is not Challenge.VOID and not match.finish:
        yield small(
            tr(
                "This match has challenges, so I give no meanings or hints. They would show which words are real."
            )
        )
        return
    language = match.sheet.tileset.language
    found = {
        key: library.short_meaning(Word(key, key, key), language)
        for key in (each.word for each in last.words)
    }
    if any(found.values()):
        yield f"**{tr('The last play')}**"
        for key, meaning in list(found.items())[:MEANINGS_SHOWN]:
            yield f"- {bold(language.upper(key))}: {plain(meaning) or tr('I have no meaning for it.')}"


def _more(player: SeatedPlayer, library: Library, page: int) -> Screen:
    """What the More button privately shows a player: a page of moves, the last play's meanings, and the unseen tiles.

    `page` counts back from 0, which has the latest moves. There is no picture, so that it fits a phone.
    """
    header, match, *_ = player.scene
    end = max(len(match.sheet.entries) - page * MOVES_SHOWN, 0)
    start = max(end - MOVES_SHOWN, 0)

    def offered() -> Iterator[Button]:
        """Yield the More screen's buttons: Back, and where they apply Hint, Earlier and Later moves, and Give up."""
        yield screens.back(player)
        if player.may_play and header.allows_hints:
            yield screens.hint_button(player)
        if start:
            yield button(tr("Earlier moves"), "match-more", header.id, page + 1)
        if page:
            yield button(tr("Later moves"), "match-more", header.id, page - 1)
        if player.is_playing:
            yield button(tr("Give up"), "match-ask-resign", header.id)

    def message() -> Message:
        moves = [f"- {text.move_line(player.scene, entry)}" for entry in match.sheet.entries[start:end]]
        lacks_consent = match.challenge is Challenge.VOID and not header.allows_hints
        body = lines(
            *([f"**{tr('The moves so far')}**", *moves] if moves else ()),
            *_meanings(player, library),
            _unseen(player),
            small(
                tr(
                    "Hints are off in this match. Next time, every player must press Allow hints before it starts."
                )
            )
            if lacks_consent
            else "",
        )
        return Message(body, view_of(*offered()))

    return Screen(message)


class MatchPanel(commands.Cog):
    """The command and buttons that open a player's private panel, shuffle their rack, list the moves and give hints."""

    def __init__(
        self, db: Database, umpire: Umpire, director: Director, panels: Panels, search: SearchService
    ) -> None:
        self._db, self._umpire, self._director = db, umpire, director
        self._panels, self._search = panels, search

    @on_press("match-panel")
    async def open(self, interaction: Interaction, match_id: int, _step: int = 0) -> None:
        """Privately show the player who pressed their rack and the match as it now stands.

        `_step` is ignored. It is in the button's id only to tell one of the bot's messages from another.
        """
        await self._panels.show(interaction, match_id)

    @command()
    async def rack(self, interaction: Interaction) -> None:
        """See your tiles, and which tiles are left. Only you see them."""
        await self._panels.show(
            interaction, None, lambda player: screens.turn(player, partial(_unseen, player))
        )

    @on_press("match-shuffle")
    async def shuffle(self, interaction: Interaction, match_id: int) -> None:
        """Handle Shuffle in a match: redraw the player's panel with their rack in another order."""
        await self._panels.shuffle(interaction, match_id)
        await self._panels.show(interaction, match_id)

    @on_press("match-more")
    async def more(self, interaction: Interaction, match_id: int, page: int) -> None:
        """Handle More in a match: show a page of the moves, the last play's meanings and the unseen tiles."""
        await self._panels.show(
            interaction, match_id, lambda player: _more(player, self._umpire.words.library, page)
        )

    async def _familiar_play(self, asker: int, stored: StoredMatch) -> Play:
        """Search for the play that a hint suggests: the best in common words for the player on turn.

        Raises WordplayError if there is none.
        """
        scope, match = (await self._director.scope_of(stored))._replace(tier=Tier.COMMON), stored.match
        # By equity, as the review judges, so that it does not mark a hinted play down.
        rows, rack = match.sheet.board.rows, match.racks[match.turn]
        best, _ = await self._search.ask(
            asker, scope, Solver.compare, rows, rack, Move(None, 0, rack), with_exchanges=False
        )
        if (play := best.play) is None:
            raise WordplayError(
                "I can't find a common word for your tiles, so no hint was used. Try Exchange or Pass."
            )
        return play

    @on_press("match-hint")
    @cooldown(20, 30)
    async def hint(self, interaction: Interaction, match_id: int, step: int, stage: int) -> None:
        """Handle Hint in a match: privately tell the player about a good play.

        `stage` says how much: 1 for where it goes, 2 for its length, and 3 for the word, which is previewed ready to
        confirm. `step` is the match's count of changes when the button was made, and the press is refused if that has
        moved on.
        """
        async with self._panels.explaining(interaction, match_id):
            request = request_of(interaction, match_id, step)
            stored, taken = await self._db.read(hints.so_far, self._umpire, request)
            await open_panel(interaction)
            play = taken.play if taken else await self._familiar_play(interaction.user.id, stored)
            typed = await self._db.write(hints.take, self._umpire, request, PlayHint(play, Stage(stage)))
            if stage != Stage.WORD:
                await self._panels.show(interaction, match_id)
                return
            _, draft = await self._db.write(self._umpire.draft, request, typed)
            shown = Preview(await self._db.read(self._umpire.preview, request, draft), 0, shows_scores=True)
            await self._panels.show(
                interaction, match_id, partial(screens.preview, shown=shown, draft=draft), step
            )
