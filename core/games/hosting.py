"""Starting, stopping and resetting games, a party's lobby, and a channel's defaults."""

from dataclasses import asdict
from typing import Any

from core.errors import SetupError, WordplayError
from core.games.referee import Referee, Report, restart_clock
from core.rules import party, setup
from core.rules.options import Mode, Rules
from core.rules.state import Fault, Outcome, Ruling, Verdict
from core.store import channels, games, players, servers
from core.store.channels import ChannelSettings
from core.store.database import Connection
from core.store.games import Match
from core.store.servers import Actor, Deed

MODERATORS_ONLY = "That is for moderators: it needs Manage Messages or Manage Channels."
NO_GAME = "There is no Shiritori game here. A moderator can begin one with /shiritori start."
MEMBERS_MODES = (Mode.PARTY, Mode.VERSUS)


def require_moderator(actor: Actor) -> None:
    """Refuse anyone else."""
    if not actor.is_moderator:
        raise WordplayError(MODERATORS_ONLY)


def require_unbarred(db: Connection, actor: Actor) -> None:
    """Refuse a barred member."""
    if servers.is_barred(db, actor.guild_id, actor.user_id):
        raise WordplayError("A moderator has barred you from games in this server.")


def require_game(db: Connection, channel_id: int) -> Match:
    """The game in play."""
    if match := games.live(db, channel_id):
        return match
    raise WordplayError(NO_GAME)


def require_ended(db: Connection, channel_id: int, back: int) -> Match:
    """The chain that ended last, or with `back` above 1 an earlier one."""
    if match := games.ended(db, channel_id, back):
        return match
    raise WordplayError(
        "No chain has ended here yet." if back == 1 else "Not that many chains have ended here."
    )


def rules_for(defaults: dict[str, Any], given: dict[str, Any]) -> Rules:
    """The given options over a channel's defaults, less any default that makes no sense in this game."""
    chosen = defaults | given
    mode = chosen.get("mode", Mode.CLASSIC)
    applies = {
        "opponent": mode in MEMBERS_MODES,
        "reuse_after": mode == Mode.ENDLESS,
        "lenient_dakuten": chosen.get("language") == "ja",
    }
    return games.rules_from(
        {key: value for key, value in chosen.items() if key in given or applies.get(key, True)}
    )


def _as_typed(options: dict[str, Any]) -> str:
    return ", ".join(f"{name}={value}" for name, value in options.items())


class Hosting:
    """What members and moderators do to games from outside the chain."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee

    def checked(self, db: Connection, actor: Actor, rules: Rules) -> Rules:
        """The rules as a game here would have them. Raises if they cannot be played."""
        return setup.checked(rules, self._referee.words.vocabulary(db, actor.guild_id, rules.language))

    def _require_may_start(self, db: Connection, actor: Actor, mode: Mode) -> None:
        if not actor.is_moderator:
            if not channels.settings(db, actor.channel_id).members_start:
                raise WordplayError(MODERATORS_ONLY)
            if mode not in MEMBERS_MODES:
                raise WordplayError("Members may start party and versus games here. Choose one as the mode.")

    def _begin(self, db: Connection, actor: Actor, rules: Rules, repeats: bool) -> Match:
        if not repeats:  # whoever starts a single game is one of its players
            require_unbarred(db, actor)
        if games.live(db, actor.channel_id):
            raise WordplayError(
                "A game is already running here, and I have left it as it is. "
                "Use /shiritori reset for a new chain, or /shiritori settings with now to change its rules."
            )
        game = self._referee.deal(db, actor.guild_id, self.checked(db, actor, rules))
        if rules.mode is Mode.PARTY:
            game = party.join(game, actor.user_id)
        self._mark(db, actor, Deed.STARTED, rules.mode)
        match = games.create(db, actor.channel_id, game, actor.user_id, repeats, actor.at)
        return restart_clock(db, match, actor.at)

    def _mark(self, db: Connection, actor: Actor, deed: Deed, detail: str = "") -> None:
        channels.begin_run(db, actor.guild_id, actor.channel_id, actor.event_id)
        if actor.is_moderator:
            servers.log_action(db, actor, deed, detail)

    def start(self, db: Connection, actor: Actor, options: dict[str, Any]) -> Match:
        """Start a game, never over another."""
        rules = rules_for(channels.settings(db, actor.channel_id).defaults, options)
        self._require_may_start(db, actor, rules.mode)
        return self._begin(db, actor, rules, repeats=actor.is_moderator and rules.mode is not Mode.PARTY)

    def rematch(self, db: Connection, actor: Actor, game_id: int) -> Match:
        """Start a finished game's rules again. Its players may, unless a moderator has stepped in since."""
        old = games.by_id(db, game_id)
        if old is None or old.channel_id != actor.channel_id:
            raise WordplayError("That game is no longer stored. Use /shiritori start.")
        played = party.seat_of(old.game, actor.user_id) is not None
        if games.live(db, actor.channel_id):
            raise WordplayError("A new game is already open here. If it is a party, press Join.")
        if not played or old.run != channels.current_run(db, actor.channel_id):
            self._require_may_start(db, actor, old.game.rules.mode)
        # Only the one who asked is seated: nobody is pinged into a game that they walked away from.
        return self._begin(db, actor, old.game.rules, repeats=False)

    def stop(self, db: Connection, actor: Actor) -> Match:
        """Stop the game, and give the channel's last chain. A member may stop a single game that they started."""
        match = games.live(db, actor.channel_id)
        if not match or match.repeats or match.host != actor.user_id:
            require_moderator(actor)
        match = require_game(db, actor.channel_id)
        self._mark(db, actor, Deed.STOPPED)
        match = self._referee.close(db, match, Outcome.STOPPED, actor.at)
        last = games.ended(db, actor.channel_id)
        return last if last and last.run == match.run else match

    def reset(self, db: Connection, actor: Actor) -> Report:
        """Keep the chain as history, and begin another by the same rules."""
        require_moderator(actor)
        old = self._referee.close(db, require_game(db, actor.channel_id), Outcome.RESET, actor.at)
        self._mark(db, actor, Deed.RESET)
        return Report(old, successor=self._referee.open(db, old, actor.at))

    def abandon(self, db: Connection, channel_id: int, now: float) -> None:
        """End the game of a channel that no longer exists."""
        if match := games.live(db, channel_id):
            self._referee.close(db, match, Outcome.ABANDONED, now)

    def configure(
        self, db: Connection, actor: Actor, options: dict[str, Any], switches: dict[str, bool], afresh: bool
    ) -> ChannelSettings:
        """Change a channel's settings, for games started from now on."""
        require_moderator(actor)
        old = ChannelSettings({}) if afresh else channels.settings(db, actor.channel_id)
        chosen = ChannelSettings(
            old.defaults | options,
            switches.get("members_start", old.members_start),
            switches.get("hints", old.hints),
        )
        self.checked(db, actor, rules_for(chosen.defaults, {}))
        channels.save_settings(db, actor.guild_id, actor.channel_id, chosen)
        servers.log_action(
            db, actor, Deed.CONFIGURED, _as_typed(({"clear": True} if afresh else {}) | options | switches)
        )
        return chosen

    def configure_now(
        self, db: Connection, actor: Actor, options: dict[str, Any], switches: dict[str, bool], afresh: bool
    ) -> Match:
        """Change the running game's rules as well, to the options given or else to the channel's settings."""
        require_moderator(actor)
        match = require_game(db, actor.channel_id)
        running = asdict(match.game.rules)
        kept = {"mode": running["mode"], "language": running["language"]} if afresh else running
        saved = channels.settings(db, actor.channel_id).defaults
        rules = rules_for(kept, options) if options or afresh else rules_for(kept | saved, {})
        game = setup.with_rules(match.game, self.checked(db, actor, rules), self._referee.table(db, match))
        self.configure(db, actor, options, switches, afresh)
        servers.log_action(db, actor, Deed.CHANGED_RULES)
        return games.put_in_play(db, match._replace(game=game))

    def _party(self, db: Connection, actor: Actor, game_id: int) -> Match:
        match = games.live(db, actor.channel_id)
        if match is None or match.id != game_id:
            raise WordplayError("That party is over.")
        return match

    def join(self, db: Connection, actor: Actor, game_id: int) -> Report:
        """Take a seat in the lobby."""
        require_unbarred(db, actor)
        match = self._party(db, actor, game_id)
        game = party.join(match.game, actor.user_id)
        players.add(db, match.id, [actor.user_id])
        return Report(restart_clock(db, match._replace(game=game), actor.at))

    def leave(self, db: Connection, actor: Actor, game_id: int) -> Report:
        """Leave the lobby, or resign."""
        return self.unseat(db, self._party(db, actor, game_id), actor.user_id, actor.at)

    def unseat(self, db: Connection, match: Match, user_id: int, now: float) -> Report:
        """Take a player out of a party that is still open."""
        game = party.leave(match.game, user_id)
        if game.turn is None:
            return Report(games.save(db, match._replace(game=game)))
        try:
            table = self._referee.table(db, match)
        except SetupError:  # its dictionary is gone, which must not keep anyone in the game
            table, game = None, party.to_a_person(game)
        ruling = Ruling(Verdict.MISTAKE, match.game, game, user_id, fault=Fault.LEFT)
        return self._referee.settle(db, match, ruling, table, now)

    def begin_party(self, db: Connection, actor: Actor, game_id: int) -> Report:
        """Close the lobby, and start the first turn."""
        match = self._party(db, actor, game_id)
        if not actor.is_moderator and party.seat_of(match.game, actor.user_id) is None:
            raise WordplayError("Join first: only a player or a moderator can start the party.")
        match = match._replace(game=party.begin(match.game))
        channels.skip_to(db, actor.channel_id, actor.event_id)
        return Report(restart_clock(db, match, actor.at))
