"""The optional Discord roles for awards: one for the week's leader by stars, and any that a game gives."""

import asyncio
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

import discord
from discord.ext import commands

from cogs.common.interactions import Interaction
from cogs.common.replies import explanation
from cogs.delivery.background import Background
from cogs.delivery.clock import HOUR, now
from cogs.delivery.permissions import REQUEST_ERRORS, Place
from cogs.delivery.posts import Post
from cogs.runtime.courier import Courier
from core.actor import Actor
from core.errors import WordplayError
from core.phrases import Phrase, spoken
from core.servers import stars
from core.settings import Settings
from core.store import awards
from core.store.awards import AwardRole
from core.store.database import Database
from core.store.leaderboards import Period

LEADER = "leader"  # the award for the most stars this week
LEADER_DELAY = 30  # seconds, so that a close race does not move the role with every word


def check_may_give(giver: discord.Member, role: discord.Role) -> None:
    """Raise WordplayError if Discord would not let `giver`, who is a member or the bot, hand out this role."""
    if role.is_default() or role.managed:
        raise WordplayError(
            "Discord doesn't let anyone give {role} to a member. Choose another role.", role=role.name
        )
    if giver.id == giver.guild.owner_id:
        return
    if not giver.guild_permissions.manage_roles:
        if giver.bot:
            raise WordplayError(
                "To give {role}, I need the Manage Roles permission. Turn it on for my role in Server Settings.",
                role=role.name,
            )
        raise WordplayError(
            "To give {role}, you need the Manage Roles permission. Ask someone who has it.", role=role.name
        )
    if role >= giver.top_role:
        if giver.bot:
            raise WordplayError(
                "{role} is not below my highest role. Move it down in Server Settings.", role=role.name
            )
        raise WordplayError(
            "{role} is not below your highest role. Move it down in Server Settings.", role=role.name
        )


class Roles(commands.Cog):
    """Moves the Discord role that a server has chosen for an award, such as most stars this week, to its winner.

    The role is taken from the previous holder.
    """

    def __init__(
        self,
        client: discord.Client,
        db: Database,
        background: Background,
        courier: Courier,
        settings: Settings,
    ) -> None:
        self._client, self._db, self._background = client, db, background
        self._courier, self._serves = courier, settings.serves
        self._configured: set[tuple[int, str]] = set()
        self._moving = WeakValueDictionary[int, asyncio.Lock]()  # by server

    async def take_up(self) -> None:
        """Load which awards have a role in this process's servers, and schedule a check of each week's leader."""
        roles = await self._db.read(awards.award_roles)
        self._configured = {(role.guild_id, role.award) for role in roles if self._serves(role.guild_id)}
        self.review_leaders()

    async def choose(self, actor: Actor, award: str, role_id: int | None) -> None:
        """Set the role for an award in the actor's server, or with None stop giving one. The old role is taken back."""
        with suppress(WordplayError, *REQUEST_ERRORS):  # the old role may be gone, or out of reach
            await self._move(actor.guild_id, award, None)
        await self._db.write(awards.set_award_role, actor, award, role_id)
        await self.take_up()

    def give(self, guild_id: int, award: str, user_id: int | None) -> None:
        """Move an award's role to a member, or with None to nobody. If the server has no such role, do nothing."""
        if (guild_id, award) in self._configured:
            self._background.run(self._move_or_explain(guild_id, award, user_id))

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """After any command or press, schedule a check of who should hold the role for most stars this week.

        The interaction may have earned stars, or barred the member who led.
        """
        self.review_leader(interaction.guild_id or 0)

    async def release(self, user_id: int) -> None:
        """Take the award roles off a member who is about to be forgotten, in every server, while we still know them."""
        for moving in list(self._moving.values()):  # a role may be on its way to them
            async with moving:
                pass
        for role in await self._db.read(awards.award_roles):
            if role.holder_id == user_id:
                with suppress(*REQUEST_ERRORS):
                    await self._client.http.remove_role(role.guild_id, user_id, role.role_id)

    def review_leader(self, guild_id: int) -> None:
        """In LEADER_DELAY seconds, move a server's leader role to whoever leads the week, if it has such a role."""
        key, background = (guild_id, LEADER), self._background
        if key in self._configured and not background.is_set(key):
            background.chore_later(key, LEADER_DELAY, partial(self._crown, guild_id))

    def review_leaders(self) -> None:
        """Check the week's leader in every server, now and then hourly, since a new week begins without any event."""
        self._background.later("leaders", HOUR, self.review_leaders)
        for guild_id, _ in self._configured:
            self.review_leader(guild_id)

    async def _crown(self, guild_id: int) -> None:
        """Give a server's leader role to the member with the most stars this week, or to nobody if none has any."""
        top = await self._db.read(stars.table, guild_id, Period.WEEK, now(), 0, range(1))
        await self._move_or_explain(guild_id, LEADER, top.page[0].user_id if top.page else None)

    async def _move_or_explain(self, guild_id: int, award: str, user_id: int | None) -> None:
        """Move an award's role to a member. If that is refused, turn the role off and post the reason."""
        try:
            await self._move(guild_id, award, user_id)
        except _Refused as refused:
            # Turned off, not tried again: the same refusal would come with every game.
            await self._db.write(awards.drop_award_role, guild_id, award)
            self._configured.discard((guild_id, award))
            text = Phrase(
                "⚠️ I've stopped giving the {award} role. {reason} Then a moderator can turn it back on with "
                "/manage roles.",
                award=award,
                reason=partial(explanation, refused),
            )
            self._courier.post(Place(guild_id, refused.channel_id), lambda: Post(spoken(text)))

    async def _move(self, guild_id: int, award: str, user_id: int | None) -> None:
        """Move an award's Discord role to a member, or with None to nobody, and store its holder.

        Does nothing if the server is unavailable or has no such role, or the member holds it already. Raises `_Refused`
        if the role has been deleted or the bot may not hand it out.
        """
        async with self._moving.setdefault(guild_id, asyncio.Lock()):
            guild = self._client.get_guild(guild_id)
            stored = await self._db.read(awards.award_role, guild_id, award)
            if guild is None or guild.unavailable or stored is None or stored.holder_id == user_id:
                return
            try:
                await self._swap(guild, stored, user_id)
            except (WordplayError, discord.Forbidden) as error:
                reason = (
                    error.phrase
                    if isinstance(error, WordplayError)
                    else Phrase("Discord refused. Check my permissions in Server Settings.")
                )
                raise _Refused(reason, stored.channel_id) from None
            await self._db.write(awards.save_award_role, stored._replace(holder_id=user_id))

    async def _swap(self, guild: discord.Guild, stored: AwardRole, user_id: int | None) -> None:
        """Take an award's role from its stored holder in Discord, and give it to `user_id`, if that is not None.

        Raises WordplayError if the role has been deleted, or the bot may not hand it out.
        """
        if (role := guild.get_role(stored.role_id)) is None:
            raise WordplayError("That role was deleted, so choose another.")
        check_may_give(guild.me, role)
        for member_id, change in (
            (stored.holder_id, self._client.http.remove_role),
            (user_id, self._client.http.add_role),
        ):
            if member_id:
                with suppress(discord.NotFound):  # they have left
                    await change(guild.id, member_id, role.id, reason=f"Wordplay {stored.award}")


class _Refused(WordplayError):
    """An award's role could not be moved. `channel_id` is the channel in which to say why."""

    def __init__(self, reason: Phrase, channel_id: int) -> None:
        super().__init__(reason)
        self.channel_id = channel_id
