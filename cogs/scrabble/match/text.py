"""The sentences of a match's messages: its terms, news, totals and result. None gives a rack away before the end."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, assert_never

from babel.units import format_unit

from cogs.common.names import Name, Names
from cogs.common.text import all_of, bold, member, plain, sentences, small
from cogs.scrabble.text import turn_line
from core.phrases import tr, voice
from core.rules.players import is_person
from core.rules.scrabble.match import Challenge, Finish, Match
from core.rules.scrabble.scoresheet import Action, Entry
from core.rules.vocabulary import Vocabulary
from core.scrabble.matches import clock
from core.store.scrabble.matches import Event, Header, StoredMatch, Terms


class Scene(NamedTuple):
    """All that it takes to describe a match: the match, its members' names, and which words the bot may say.

    `known` has the names by user id, and lacks any member whom Discord did not name.
    """

    header: Header
    match: Match
    known: Mapping[int, Name]
    vocabulary: Vocabulary  # says which of its words may be named

    @classmethod
    async def of(cls, stored: StoredMatch, names: Names, vocabulary: Vocabulary) -> "Scene":
        """Make the `Scene` of a stored match, looking up the names of its players and of any moderator who ended it."""
        header = stored.header
        return cls(
            *stored,
            await names.of(header.guild_id, filter(is_person, (*header.players, header.ended_by))),
            vocabulary,
        )

    def called(self, user_id: int | None) -> str:
        """A member's name, escaped for Markdown. If it is not known, they are shown as a mention."""
        return plain(self.known[user_id].shown) if user_id and user_id in self.known else member(user_id)

    def name(self, seat: int) -> str:
        """The name of the player in a seat, ready to go in a message."""
        return self.called(self.header.players[seat])


def _duration(seconds: int) -> str:
    """Seconds as `3 days`, `2 hours` or `90 minutes`: in the largest of those units that divides them exactly."""
    units = {"day": clock.DAY, "hour": clock.HOUR}
    unit = next((name for name, size in units.items() if seconds % size == 0), "minute")
    return format_unit(
        round(seconds / units.get(unit, clock.MINUTE)), f"duration-{unit}", locale=voice().locale
    )


def _challenge_rule(rule: Challenge) -> str:
    """The sentences that tell players what happens to an invalid play under a challenge rule."""
    match rule:
        case Challenge.VOID:
            return tr("If a word isn't real, you can just try again.")
        case Challenge.FIVE_POINT:
            return tr(
                "I don't check words unless someone presses Challenge. If the word is real, its player gets 5 "
                "extra points."
            )
        case Challenge.DOUBLE:
            return tr(
                "I don't check words unless someone presses Challenge. If the word is real, the challenger "
                "loses a turn."
            )
        case _:
            assert_never(rule)


def terms_line(terms: Terms) -> str:
    """A match's tile set, time for a turn and challenge rule, as a line of small print."""
    tiles = tr(
        "Tiles: {tileset}. Time for a turn: {time}.",
        tileset=plain(terms.tileset),
        time=_duration(terms.turn_seconds),
    )
    return small(sentences(tiles, _challenge_rule(terms.challenge)))


def _event(scene: Scene) -> str:
    """The sentence about a challenge, resignation or forfeit that has just happened in a match, or else ""."""
    news, match = scene.header.news, scene.match
    who = scene.name(news.seat)
    was_withdrawn = any(
        each.turn.action is Action.WITHDRAW for each in match.sheet.entries[news.first_line :]
    )
    match news.event:
        case Event.CHALLENGED if was_withdrawn:
            return tr("{player} challenges, and is right.", player=who)
        case Event.CHALLENGED if match.challenge is Challenge.DOUBLE and not match.finish:
            return tr("{player} challenges, but the word is real. That costs them a turn.", player=who)
        case Event.CHALLENGED:
            return tr("{player} challenges, but the word is real.", player=who)
        case Event.RESIGNED:
            return tr("{player} gives up.", player=who)
        case Event.FORFEITED:
            return tr("⌛ {player} ran out of time, and is out of the match.", player=who)
        case Event.BEGAN | None:
            return ""
        case _:
            assert_never(news.event)


def move_line(scene: Scene, entry: Entry) -> str:
    """The sentence for one entry of a match's score sheet, such as `Ann plays 8D WINDY for 32 points.`"""
    who = scene.name(int(entry.turn.player))
    if entry.turn.action is Action.WITHDRAW:
        return tr("{player} takes the word back: {change}.", player=who, change=f"{entry.score:+}")
    return turn_line(entry, who, scene.vocabulary)


def news(scene: Scene) -> Iterator[str]:
    """Yield the lines that tell a match's latest change: any challenge or leaving, the new moves, and lost turns."""
    told = scene.header.news
    bad_words = (
        tr(
            "Not in my dictionary: {words}.",
            words=all_of(bold(scene.vocabulary.masked(each)) for each in told.bad_words),
        )
        if told.bad_words
        else ""
    )
    if event := _event(scene):
        yield event
    for entry in scene.match.sheet.entries[told.first_line :]:
        yield sentences(move_line(scene, entry), bad_words if entry.turn.action is Action.WITHDRAW else "")
    for seat in told.skipped:
        yield tr("{player} misses this turn, for a wrong challenge.", player=scene.name(seat))


def totals(scene: Scene) -> str:
    """Each player's name and score in a match on one line, with those who have left struck through."""
    return " · ".join(
        f"~~{scene.name(seat)}~~ {total}"
        if seat in scene.match.resigned
        else f"{scene.name(seat)} **{total}**"
        for seat, total in enumerate(scene.match.totals)
    )


def totals_and_bag(scene: Scene) -> str:
    """Each player's name and score in a match, and how many tiles are left in the bag, on one line."""
    return " · ".join([totals(scene), tr("Tiles in the bag: {count}", count=len(scene.match.bag))])


def _outcome(scene: Scene) -> str:
    """The sentence that says who won or drew a finished match, or that it was ended with no result."""
    match = scene.match
    if scene.header.ended_by:
        return tr(
            "{moderator} ended this match, with no result.", moderator=scene.called(scene.header.ended_by)
        )
    if not match.winners:
        return tr("This match was ended, with no result.")
    why = (
        tr("The match is over, because nobody scored for six turns.")
        if match.finish is Finish.SCORELESS
        else ""
    )
    winners = all_of(map(scene.name, match.winners))
    if len(match.winners) > 1:
        return sentences(why, tr("🤝 A draw between {players}!", players=winners))
    return sentences(why, tr("🏆 {player} wins!", player=winners))


def _hints_taken(scene: Scene) -> str:
    """The sentence that counts each player's hints in a match, or "" if no one took any."""
    taken = [f"{scene.name(seat)} ×{count}" for seat, count in enumerate(scene.header.hints) if count]
    return tr("💡 Hints taken: {counts}.", counts=", ".join(taken)) if taken else ""


def result(scene: Scene) -> str:
    """The text that says how a finished match came out, and how many hints each player took."""
    return sentences(_outcome(scene), _hints_taken(scene))


def result_line(scene: Scene) -> str:
    """A finished match on one line: any challenge or leaving that ended it, who won, the totals, and hints taken."""
    return sentences(_event(scene), _outcome(scene), totals(scene), _hints_taken(scene))


def time_is_up(header: Header) -> str:
    """The moment at which the player on turn runs out of time, as a timestamp that Discord counts down."""
    return f"<t:{int(clock.deadline(header))}:R>"


def prompt(scene: Scene) -> str:
    """The sentence that mentions the player on turn, and says what they must do and by when."""
    who, when = member(scene.header.on_turn), time_is_up(scene.header)
    if scene.match.awaits_challenge:
        return tr(
            "{player}, that word used the last tile. Press **Accept**, or **Challenge** if you think it "
            "isn't real. Time runs out {when}.",
            player=who,
            when=when,
        )
    return tr("{player}, your turn. Your time runs out {when}.", player=who, when=when)
