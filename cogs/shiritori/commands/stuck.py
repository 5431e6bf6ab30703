"""/shiritori hint and skip, and the buttons that offer them."""

from discord.ext import commands

from cogs.common.buttons import on_press
from cogs.common.declare import command, cooldown
from cogs.common.interactions import Interaction, actor_of
from cogs.common.next_steps import as_next_step
from cogs.common.replies import reply, update
from cogs.common.text import bold, lines, member, plain, points, small
from cogs.shiritori.live.announcer import Announcer
from cogs.shiritori.text.letters import letters, word_length
from core.phrases import Phrase, tr
from core.shiritori import hints
from core.shiritori.referee import Referee
from core.store.database import Database


def _clue(clue: hints.Hint) -> str:
    """Word a hint: the word's pattern and length, its meaning if known, and what the hint cost."""
    if clue.cost is None:
        cost = tr("You've had this hint already, so it's free.")
    elif clue.cost:
        cost = tr("That cost you {points}.", points=points(clue.cost))
    else:
        cost = tr("This hint was free.")
    length = word_length(len(clue.pattern.replace(" ", "")), clue.language)
    return lines(
        tr(
            "Guess this word and type it: `{pattern}` ({length})",
            pattern=" ".join(clue.pattern),
            length=length,
        ),
        clue.meaning and tr("It means: {meaning}", meaning=plain(clue.meaning)),
        small(cost),
    )


class Stuck(commands.Cog):
    """The cog of /shiritori hint and /shiritori skip, and of the Hint and Skip buttons."""

    def __init__(self, db: Database, referee: Referee, announcer: Announcer) -> None:
        self._db, self._referee, self._announcer = db, referee, announcer

    @cooldown(5, 30)
    async def _give_hint(self, interaction: Interaction, link: tuple[int, int] | None) -> None:
        """Charge the member points for a hint at the next word, and show it privately.

        `link` is the (game id, chain length) for which a Hint button was made, so that a stale press can be refused. It
        is None for the command.
        """
        clue = await self._db.write(hints.hint, self._referee, actor_of(interaction), link)
        await reply(interaction, lambda: _clue(clue), private=True)

    @command()
    @as_next_step(Phrase("Hint"))
    async def hint(self, interaction: Interaction) -> None:
        """Stuck? Get a clue that only you see, for a few points."""
        await self._give_hint(interaction, None)

    @on_press("hint")
    async def hint_pressed(self, interaction: Interaction, game_id: int, length: int) -> None:
        """Handle the Hint button, which was offered when the chain `game_id` had `length` words."""
        await self._give_hint(interaction, (game_id, length))

    @command()
    async def skip(self, interaction: Interaction) -> None:
        """Stuck? I'll play the next word for you."""
        report = await self._db.write(hints.skip, self._referee, actor_of(interaction))
        self._announcer.publish(report)
        await reply(
            interaction, Phrase("I play {word}.", word=bold(report.stored.game.last_word)), private=True
        )

    @on_press("skip")
    async def skip_pressed(self, interaction: Interaction, game_id: int, length: int) -> None:
        """Handle the Skip button, offered when the chain `game_id` had `length` words: the bot plays the next word.

        That word gets a post of its own, since the button's message may be far up by now.
        """
        report = await self._db.write(hints.skip, self._referee, actor_of(interaction), (game_id, length))
        self._announcer.publish(report)
        before, who = self._announcer.as_told(report).rulings[0].before, member(interaction.user.id)
        await update(
            interaction,
            lambda: tr(
                "{player} asked me to play a word for {letters}.",
                player=who,
                letters=letters(before.needed, before),
            ),
            language=report.stored.language,
        )
