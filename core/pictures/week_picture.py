"""A server's week: its leaders by stars, and its highlights."""

from collections.abc import Mapping, Sequence

from core.pictures.canvas import (
    BLUE,
    GOLD,
    MARGIN,
    MUTED,
    PANEL,
    Canvas,
    Picture,
    can_draw,
    drawable,
    shortened,
)
from core.pictures.recap_picture import player_label
from core.store.leaderboards import Standing

WIDTH, TOP, LINE, SIZE = 800, 110, 66, 34
INNER = WIDTH - 2 * MARGIN
BAR_LEFT, BAR_WIDTH, MOST_BARS = 330, 330, 8


def draw(
    heading: str,
    leaders: Sequence[Standing],
    names: Mapping[int, Sequence[str]],
    highlights: Sequence[tuple[str, str]],
) -> Picture | None:
    """The weekly recap's picture: a bar of stars for each leader, and a line for each highlight's label and value.

    `names` has each member's names by user id. A highlight that the font cannot draw is left out, since the message
    has it in words too. There is no picture at all if a leader's name cannot be drawn, or a tie makes too many bars.
    """
    called = {each.user_id: player_label(each.user_id, names.get(each.user_id, ())) for each in leaders}
    if len(leaders) > MOST_BARS or not all(called.values()):
        return None
    highlights = [(label, value) for label, value in highlights if can_draw(label + value)]
    canvas = Canvas(WIDTH, TOP + (len(leaders) + len(highlights)) * LINE + 10)
    canvas.text(MARGIN, 56, shortened(drawable(heading, "Wordplay"), 44, INNER), 44)
    described, y = [], TOP + LINE / 2
    for place, user_id, amount in leaders:
        name, colour = called[user_id], GOLD if place == 1 else BLUE
        canvas.text(MARGIN, y, shortened(name, SIZE, BAR_LEFT - MARGIN - 16), SIZE)
        canvas.box(BAR_LEFT, y - 17, BAR_WIDTH, 34, PANEL)
        canvas.box(BAR_LEFT, y - 17, BAR_WIDTH * amount / leaders[0].amount, 34, colour)
        canvas.text(WIDTH - MARGIN - 40, y, str(amount), SIZE, colour, "r")
        canvas.star(WIDTH - MARGIN - 16, y, 17, colour)
        described.append(f"{name} {amount}")
        y += LINE
    for label, value in highlights:
        canvas.text(MARGIN, y, shortened(label, SIZE, BAR_LEFT - MARGIN - 16), SIZE, MUTED)
        canvas.text(BAR_LEFT, y, shortened(value, SIZE, WIDTH - MARGIN - BAR_LEFT), SIZE)
        described.append(f"{label} {value}")
        y += LINE
    return canvas.finish(f"{heading}: {', '.join(described)}.")
