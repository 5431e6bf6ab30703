"""A match's public messages: its one board, and the line that calls a player or gives the result."""

from cogs.common.buttons import view_of
from cogs.common.replies import drawn
from cogs.common.text import lines, member, sentences
from cogs.delivery.posts import Post
from cogs.scrabble.match import buttons, text
from cogs.scrabble.match.text import Scene
from core.phrases import tr
from core.pictures import board_picture
from core.rules.players import is_person
from core.store.scrabble.matches import Event

NEWS_IN_A_PING = 3


def board(scene: Scene) -> Post:
    """A match's public board message: the picture, the news, the totals, and whose turn it is or the result.

    The post edits the match's existing board message, if there is one.
    """
    header, match, *_ = scene
    opening = tr("Press **Play** to see your tiles."), text.terms_line(header.terms)
    body = lines(
        *(opening if header.news.event is Event.BEGAN else text.news(scene)),
        text.totals_and_bag(scene),
        text.result(scene) if match.finish else text.prompt(scene),
    )
    offered = [] if match.finish else [buttons.to_panel(header)]
    if match.open_play:
        offered.append(buttons.challenge(header))
    return Post(
        body,
        ping=header.on_turn,
        view=view_of(*offered),
        picture=drawn(board_picture.draw, match.sheet.board, match.sheet.last_play, scene.vocabulary.masked),
        edits=header.messages.board_id,
    )


def _call(scene: Scene, *before: str) -> Post:
    """The post that pings the player on turn, with buttons to move. The sentences in `before` come first."""
    header = scene.header
    to_see, to_type = buttons.under_a_ping(header)
    offered = [to_see, buttons.accept(header) if scene.match.awaits_challenge else to_type]
    view = view_of(*offered, buttons.challenge(header)) if scene.match.open_play else view_of(*offered)
    return Post(sentences(*before, text.prompt(scene)), ping=header.on_turn, view=view)


def _maybe_away(scene: Scene) -> list[int]:
    """The ids of the players to ping with a match's result, since they may not be looking.

    That leaves out whoever has just ended it by their own move, anyone who had left it, and a player of the computer.
    """
    header, match, *_ = scene
    if header.terms.opponent:
        return []
    has_timed_out = header.news.event is Event.FORFEITED
    knowing = {*match.resigned} - {header.news.seat} if has_timed_out else {*match.resigned}
    if not has_timed_out and not header.ended_by:
        knowing.add(header.news.seat)
    return [each for seat, each in enumerate(header.players) if is_person(each) and seat not in knowing]


def ping(scene: Scene) -> Post:
    """The post that tells the player on turn what has happened and that they must move; or at the end, the result."""
    if scene.match.finish:
        away = _maybe_away(scene)
        result = lines(text.result_line(scene), " ".join(map(member, away)))
        return Post(result, also_pings=away, view=view_of(*buttons.after_the_end(scene.header)))
    return _call(scene, *list(text.news(scene))[-NEWS_IN_A_PING:])


def reminder(scene: Scene) -> Post:
    """The post that pings the player on turn again, with an alarm clock, when their time is running short."""
    return _call(scene, "⏰")
