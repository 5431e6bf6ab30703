"""Starting, stopping and resetting games, a party's lobby, and a channel's defaults."""

from dataclasses import asdict
from typing import Any

from core.actor import NO_SERVER, Actor, require_moderator
from core.errors import SetupError, WordplayError
from core.phrases import Phrase
from core.rules.players import Level, is_person
from core.rules.shiritori import party, setup
from core.rules.shiritori.modes import Mode, traits_of
from core.rules.shiritori.options import Rules
from core.rules.shiritori.setup import unsuited
from core.rules.shiritori.state import Fault, GameKind, Outcome, Ruling, Verdict
from core.servers.members import require_unbarred
from core.shiritori import daily_goal
from core.shiritori.deeds import ChainDeed
from core.shiritori.referee import Referee, restart_clock
from core.shiritori.reports import Report
from core.store import audit, threads
from core.store.database import Connection
from core.store.shiritori import channels, games, players
from core.store.shiritori.channels import ChannelSettings
from core.store.shiritori.games import StoredGame

PLAY_ON = Phrase("Ask one, or keep playing: /shiritori status shows the game.")


def require_game(db: Connection, channel_id: int) -> StoredGame:
    """The game in play in a channel. Raises if there is none."""
    if stored := games.live(db, channel_id):
        return stored
    if threads.home_of(db, channel_id) != channel_id:
        raise WordplayError("There is no word chain in this thread. Try the main channel, or /play.")
    raise WordplayError(
        "There is no word chain here. A moderator can start one with /setup. /play shows what you can play "
        "now."
    )


def standing_chain(db: Connection, channel_id: int) -> StoredGame | None:
    """The channel's own chain, which anyone may join. None if it has no game, or has a party or a member's own."""
    stored = games.live(db, channel_id)
    return stored if stored and stored.kind is GameKind.CHANNEL else None


def single_mode(db: Connection, actor: Actor, options: dict[str, Any]) -> Mode | None:
    """The mode of the one-off game that /shiritori start would begin with these options, if it would begin one.

    None means that it would begin the channel's standing chain, which restarts whenever it ends. A party or a word bomb
    is always one-off. Versus is one-off for a member, and standing for a moderator.
    """
    rules = rules_for(channels.settings(db, actor.channel_id).defaults, options)
    is_single = rules.traits.is_party or (rules.traits.members_may_start and not actor.is_moderator)
    return rules.mode if is_single else None


def require_ended(db: Connection, channel_id: int, back: int) -> StoredGame:
    """A channel's last ended chain, or with `back` of 2 the one before, and so on. Raises if there is none."""
    if stored := games.ended(db, channel_id, back):
        return stored
    if back == 1:
        raise WordplayError("No chain has ended here yet. /shiritori status shows the game that's on now.")
    raise WordplayError("There is no chain that old here. Try a smaller number.")


def rules_for(defaults: dict[str, Any], given: dict[str, Any]) -> Rules:
    """Build a game's `Rules` from the `given` options over a channel's `defaults`.

    A default that does not suit the resulting mode or language is dropped.
    """
    chosen = defaults | given
    rules = games.rules_from(chosen)
    left_out = unsuited(rules) - given.keys()
    if rules.traits.turn_seconds:
        chosen.setdefault("turn_seconds", rules.traits.turn_seconds)
    return games.rules_from({name: value for name, value in chosen.items() if name not in left_out})


def _has_stepped_in(db: Connection, old: StoredGame) -> bool:
    """True if, since the game `old` began, its channel has had a start, stop or reset, or new settings."""
    places = {old.channel_id, threads.home_of(db, old.channel_id)}
    has_new_settings = audit.was_done_in(
        db, old.guild_id, ChainDeed.CONFIGURED, places, games.started_at(db, old.id)
    )
    return has_new_settings or old.run != channels.current_run(db, old.channel_id)


def _is_their_own(stored: StoredGame, user_id: int) -> bool:
    """True if a member started this party, word bomb or versus game, and has neither left nor been knocked out."""
    is_in_it = party.is_in(stored.game, user_id) or stored.game.challenger == user_id
    return stored.host == user_id and is_in_it


def _as_typed(options: dict[str, Any]) -> str:
    """Options as `name=value, name=value`, for the moderators' log."""
    return ", ".join(f"{name}={value}" for name, value in options.items())


class Lifecycle:
    """The database jobs that start, stop, reset and configure Shiritori games, and seat players in lobbies."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee

    def checked(self, db: Connection, actor: Actor, rules: Rules) -> Rules:
        """Return rules as a game in the actor's server would have them. Raises if they cannot be played there."""
        return setup.checked(rules, self._referee.words.vocabulary(db, actor.guild_id, rules.language))

    def _require_may_start(self, db: Connection, actor: Actor, mode: Mode) -> None:
        """Refuse a member who is no moderator, unless the channel lets members start games of this mode."""
        if not actor.is_moderator:
            if not channels.settings(db, actor.channel_id).members_start:
                require_moderator(
                    actor,
                    Phrase(
                        "Ask one to run /setup here, which lets members start games. Meanwhile, try /score."
                    ),
                )
            if not traits_of(mode).members_may_start:
                raise WordplayError(
                    "Only a moderator can start this channel's word chain. You can start a game of your own with /play."
                )

    def _begin(self, db: Connection, actor: Actor, rules: Rules, kind: GameKind) -> StoredGame:
        """Store a new game in the actor's channel and start its clock, seating the actor if it is a party.

        Raises WordplayError if the channel has a game already, or the rules cannot be played.
        """
        if kind is not GameKind.CHANNEL:  # whoever starts a single game is one of its players
            require_unbarred(db, actor)
        if games.live(db, actor.channel_id):
            raise WordplayError(
                "A game is already running here. For a new chain, use /shiritori reset. To change its rules, use "
                "/shiritori settings now:true."
            )
        game = self._referee.deal(db, actor.guild_id, self.checked(db, actor, rules), kind)
        if rules.traits.is_party:
            game = party.join(game, actor.user_id)
        self._mark(db, actor, ChainDeed.STARTED, rules.mode)
        stored = games.create(db, actor.channel_id, game, actor.user_id, actor.at)
        if kind is GameKind.CHANNEL:
            daily_goal.fit_to_chains(db, self._referee.library, actor.guild_id, actor.at)
        return restart_clock(db, stored, actor.at)

    def _mark(self, db: Connection, actor: Actor, deed: ChainDeed, detail: str = "") -> None:
        """Record a start, stop or reset, so that no earlier message is judged. A moderator's also goes in the log."""
        channels.begin_run(db, actor.guild_id, actor.channel_id, actor.event_id)
        if actor.is_moderator:
            audit.log_action(db, actor, deed, detail)

    def start(self, db: Connection, actor: Actor, options: dict[str, Any]) -> StoredGame:
        """Start and return a game in the actor's channel, by the channel's default rules with these `options` on top.

        It replaces a chain that has no words yet, if the options ask for other rules. Raises WordplayError if any other
        game is in play here, the rules cannot be played, or the actor may not start one.
        """
        if single_mode(db, actor, options):
            return self.start_single(db, actor, options, actor.channel_id)
        rules = rules_for(channels.settings(db, actor.channel_id).defaults, options)
        self._require_may_start(db, actor, rules.mode)
        waiting = standing_chain(db, actor.channel_id)
        if (
            options
            and waiting
            and not waiting.game.length
            and waiting.game.rules != self.checked(db, actor, rules)
        ):
            self._referee.close(db, waiting, Outcome.STOPPED, actor.at)
        return self._begin(db, actor, rules, GameKind.CHANNEL)

    def rules_for_single(self, db: Connection, actor: Actor, options: dict[str, Any]) -> Rules:
        """The rules of a party, a word bomb or a member's own versus game. Raises if the actor may not start it here.

        They are the channel's defaults, in the language of its chain if it has one, with these options on top.
        """
        require_unbarred(db, actor)
        defaults = channels.settings(db, actor.channel_id).defaults
        if chain := standing_chain(db, threads.home_of(db, actor.channel_id)):
            defaults |= {"language": chain.language}
        rules = rules_for(defaults, options)
        self._require_may_start(db, actor, rules.mode)
        return self.checked(db, actor, rules)

    def start_single(
        self, db: Connection, actor: Actor, options: dict[str, Any], channel_id: int
    ) -> StoredGame:
        """Start a party, a word bomb or a member's own versus game in `channel_id`: the actor's channel, or a thread.

        Its rules come from `rules_for_single`, which raises if the actor may not start it.
        """
        rules = self.rules_for_single(db, actor, options)
        return self._begin(db, actor._replace(channel_id=channel_id), rules, GameKind.MEMBER)

    def start_in_a_dm(self, db: Connection, actor: Actor, language: str) -> StoredGame:
        """Open a word bomb's lobby in the actor's DM, replacing any that was never begun. Raises if one is running."""
        if (stored := games.live(db, actor.channel_id)) and not stored.game.is_lobby:
            raise WordplayError(
                "Your word bomb is still going. Type a word, or press Leave on its first message."
            )
        if stored:
            self._referee.close(db, stored, Outcome.ABANDONED, actor.at)
        rules = rules_for({}, {"mode": Mode.BOMB, "language": language})
        return games.set_locale(db, self._begin(db, actor, rules, GameKind.DM), actor.locale)

    def rematch(self, db: Connection, actor: Actor, game_id: int) -> StoredGame:
        """Start and return a new game in the actor's channel, by the rules of the finished game `game_id`.

        Its players may do so even where members cannot start games, unless the channel has since had a start, a stop, a
        reset or new settings. Raises WordplayError if the actor may not, or a game is open here.
        """
        old = games.by_id(db, game_id)
        if old is None or old.channel_id != actor.channel_id:
            raise WordplayError("I no longer have that game. /play starts another.")
        if actor.guild_id == NO_SERVER:
            return self.start_in_a_dm(db, actor, old.language)
        played = party.seat_of(old.game, actor.user_id) is not None
        if games.live(db, actor.channel_id):
            raise WordplayError("A new game is already open here. If it's waiting for players, press Join.")
        if not played or _has_stepped_in(db, old):
            self._require_may_start(db, actor, old.game.rules.mode)
        # Only the one who asked is seated: nobody is pinged into a game that they walked away from.
        return self._begin(db, actor, old.game.rules, GameKind.MEMBER)

    def stop(self, db: Connection, actor: Actor) -> StoredGame:
        """Stop the game in the actor's channel, and return the game whose summary to post.

        That is this one, unless it has no words and opened by itself when an earlier chain ended, in which case it is
        that chain. A member who is no moderator may stop only a game that they started and are still in.
        """
        stored = games.live(db, actor.channel_id)
        if not stored or not _is_their_own(stored, actor.user_id):
            require_moderator(actor, PLAY_ON)
        stored = require_game(db, actor.channel_id)
        self._mark(db, actor, ChainDeed.STOPPED)
        stored = self._referee.close(db, stored, Outcome.STOPPED, actor.at)
        if stored.kind is GameKind.CHANNEL and not daily_goal.is_under_way(db, actor.guild_id, actor.at):
            daily_goal.fit_to_chains(db, self._referee.library, actor.guild_id, actor.at)
        last = games.ended(db, actor.channel_id)
        return last if last and last.run == stored.run else stored

    def reset(self, db: Connection, actor: Actor) -> tuple[StoredGame, StoredGame]:
        """End the channel's game, keeping it as history, and begin another by the same rules. Returns old and new.

        Only a moderator may.
        """
        require_moderator(actor, PLAY_ON)
        old = self._referee.close(db, require_game(db, actor.channel_id), Outcome.RESET, actor.at)
        self._mark(db, actor, ChainDeed.RESET)
        return old, self._referee.open(db, old, actor.at)

    def abandon(self, db: Connection, channel_id: int, now: float) -> StoredGame | None:
        """End the game of a channel that no longer exists."""
        stored = games.live(db, channel_id)
        return stored and self._referee.close(db, stored, Outcome.ABANDONED, now)

    def configure(
        self, db: Connection, actor: Actor, options: dict[str, Any], switches: dict[str, bool], afresh: bool
    ) -> ChannelSettings:
        """Change a channel's settings for games started from now on, and return them. Only a moderator may.

        `options` are default rules, and `switches` are `members_start` and `hints`. With `afresh`, the old settings are
        cleared first.
        """
        require_moderator(actor)
        old = ChannelSettings({}) if afresh else channels.settings(db, actor.channel_id)
        chosen = ChannelSettings(
            old.defaults | options,
            switches.get("members_start", old.members_start),
            switches.get("hints", old.hints),
        )
        self.checked(db, actor, rules_for(chosen.defaults, {}))
        channels.save_settings(db, actor.guild_id, actor.channel_id, chosen)
        if afresh:
            channels.swap_lives_set_aside(db, actor.channel_id, 0)
        if switches or afresh:
            threads.set_own_switches(db, actor.channel_id, bool(switches))
        audit.log_action(
            db,
            actor,
            ChainDeed.CONFIGURED,
            _as_typed(({"clear": True} if afresh else {}) | options | switches),
        )
        return chosen

    def configure_now(
        self, db: Connection, actor: Actor, options: dict[str, Any], switches: dict[str, bool], afresh: bool
    ) -> StoredGame:
        """Change a channel's settings as `configure` does, and the rules of its running game too. Returns that game.

        If nothing is given, the game takes the channel's saved settings.
        """
        require_moderator(actor)
        stored = require_game(db, actor.channel_id)
        running = asdict(stored.game.rules)
        kept = {"mode": running["mode"], "language": running["language"]} if afresh else running
        saved = channels.settings(db, actor.channel_id).defaults
        rules = rules_for(kept, options) if options or switches or afresh else rules_for(kept | saved, {})
        game = setup.with_rules(
            stored.game, self.checked(db, actor, rules), self._referee.context(db, stored)
        )
        if stored.kind is not GameKind.CHANNEL and rules.mode is not stored.game.rules.mode:
            raise WordplayError(
                "I can't change the mode of a member's own game. Use /shiritori stop, then start a new one."
            )
        self.configure(db, actor, options, switches, afresh)
        audit.log_action(db, actor, ChainDeed.CHANGED_RULES)
        stored = games.put_in_play(db, stored._replace(game=game))
        daily_goal.fit_to_chains(db, self._referee.library, actor.guild_id, actor.at)
        # The player on turn may now be asked for another word, so they get their full time.
        return stored if game.turn is None else restart_clock(db, stored, actor.at)

    def _party(self, db: Connection, actor: Actor, game_id: int) -> StoredGame:
        """The game in play in the actor's channel. Raises WordplayError unless it is the one with the id `game_id`."""
        stored = games.live(db, actor.channel_id)
        if stored is None or stored.id != game_id:
            raise WordplayError("That game is over. /play starts another.")
        return stored

    def join(self, db: Connection, actor: Actor, game_id: int) -> Report:
        """Seat the actor in the lobby of the game `game_id`. Raises WordplayError if they cannot join it."""
        require_unbarred(db, actor)
        stored = self._party(db, actor, game_id)
        game = party.join(stored.game, actor.user_id)
        players.add(db, stored.id, [actor.user_id])
        return Report(restart_clock(db, stored._replace(game=game), actor.at))

    def seat_computer(self, db: Connection, actor: Actor, game_id: int, level: Level | None) -> Report:
        """Give the computer a seat in the lobby, change its level, or with None take the seat away."""
        stored = self._party(db, actor, game_id)
        if not actor.is_moderator and party.seat_of(stored.game, actor.user_id) is None:
            raise WordplayError("Press Join first: only a player or a moderator can add or remove me.")
        game = party.with_opponent(stored.game, level)
        self.checked(db, actor, game.rules)
        return Report(games.put_in_play(db, stored._replace(game=game)))

    def leave(self, db: Connection, actor: Actor, game_id: int) -> Report:
        """Take the actor out of the game `game_id`: out of its lobby, or by resigning if it has begun."""
        return self.unseat(db, self._party(db, actor, game_id), actor.user_id, actor.at)

    def unseat(self, db: Connection, stored: StoredGame, user_id: int, now: float) -> Report:
        """Take a player out of a party that has not ended. A lobby closes when its last person leaves."""
        game = party.leave(stored.game, user_id)
        if game.is_lobby and not any(is_person(seat.player) for seat in game.seats):
            return Report(self._referee.close(db, stored._replace(game=game), Outcome.STOPPED, now))
        if game.turn is None:
            return Report(games.save(db, stored._replace(game=game)))
        try:
            context = self._referee.context(db, stored)
        except SetupError:  # its dictionary is gone, which must not keep anyone in the game
            context, game = None, party.to_a_person(game)
        ruling = Ruling(Verdict.MISTAKE, stored.game, game, user_id, fault=Fault.LEFT)
        return self._referee.settle(db, stored, ruling, context, now)

    def end_own_game(self, db: Connection, stored: StoredGame, now: float) -> Report:
        """End a member's own versus game, which no one else can play, because that member is going."""
        game = stored.game._replace(outcome=Outcome.STOPPED)
        ruling = Ruling(Verdict.MISTAKE, stored.game, game, stored.game.challenger, fault=Fault.LEFT)
        return self._referee.settle(db, stored, ruling, None, now)

    def begin_party(self, db: Connection, actor: Actor, game_id: int) -> Report:
        """Close the lobby of the game `game_id`, and start its first turn. Only a player or a moderator may."""
        stored = self._party(db, actor, game_id)
        if not actor.is_moderator and party.seat_of(stored.game, actor.user_id) is None:
            raise WordplayError("Press Join first: only a player or a moderator can start the game.")
        game = setup.begun(stored.game, self._referee.context(db, stored))
        stored = games.put_in_play(db, stored._replace(game=game))
        channels.skip_to(db, actor.channel_id, actor.event_id)
        return Report(restart_clock(db, stored, actor.at))
