"""A finished game of Shiritori: the chain, its best word, and each player's share."""

from collections.abc import Mapping, Sequence

from core.phrases import tr, trn, voice
from core.pictures.canvas import (
    BLUE,
    GOLD,
    INK,
    MARGIN,
    MUTED,
    PANEL,
    TILE,
    Canvas,
    Picture,
    can_draw,
    shortened,
    width_of,
)
from core.store.shiritori.chains import ChainWord, Recap, Share

WIDTH, LINE, WORD_SIZE = 900, 60, 30
INNER = WIDTH - 2 * MARGIN
NAMED_PLAYERS = 5


def _more(count: int) -> str:
    """The translated label for words or players that are left out of the picture, such as "40 more"."""
    return tr("{count} more", count=count)


def _flow(recap: Recap) -> list[tuple[float, int, str, ChainWord | None]]:
    """Lay a finished chain's words out in lines. Returns (left edge in pixels, line number, label, word) for each.

    The word is None for a label such as "… 40 more …", which stands for the middle of a long chain.
    """
    labels: list[tuple[str, ChainWord | None]] = []
    previous = 0
    for played in recap.words:
        if skipped := played.position - previous - 1:
            labels.append((f"… {_more(skipped)} …", None))
        labels.append((shortened(played.word, WORD_SIZE, INNER - 28), played))
        previous = played.position
    placed, x, line = [], 0.0, 0
    for label, each in labels:
        width = width_of(label, WORD_SIZE) + 28
        if x + width > INNER:
            x, line = 0, line + 1
        placed.append((MARGIN + x, line, label, each))
        x += width + 10
    return placed


def player_label(user_id: int | None, names: Sequence[str]) -> str:
    """What to call a player in a picture: the first of their `names` that the font can draw, without emoji.

    With no `user_id` they are a former member, and with no `names` an ellipsis. Returns "" if the font can draw
    none of their names, as for a Korean one.
    """
    for name in [tr("Former Member")] if user_id is None else names or ["…"]:
        kept = "".join(filter(can_draw, name)).strip()
        if kept and can_draw("".join(filter(str.isalnum, name))):
            return kept
    return ""


def _players(recap: Recap, names: Mapping[int, Sequence[str]]) -> list[tuple[str, Share]]:
    """The name to draw, and the count of words and points, for each of a finished chain's first five players.

    Any others are added up in one last entry, labelled "3 more" or the like.
    """
    players = [
        (player_label(share.user_id, names.get(share.user_id or 0, ())), share)
        for share in recap.shares[:NAMED_PLAYERS]
    ]
    if rest := recap.shares[NAMED_PLAYERS:]:
        together = Share(None, sum(each.words for each in rest), sum(each.points for each in rest))
        players.append((_more(len(rest)), together))
    return players


def draw(recap: Recap, names: Mapping[int, Sequence[str]]) -> Picture | None:
    """The picture of a finished chain, or None if the font cannot draw its words, heading or names.

    `names` has each player's names by user id, of which the first that can be drawn is used.
    """
    points = sum(share.points for share in recap.shares)
    heading = tr("A chain of {length} words, worth {points} points", length=recap.length, points=points)
    if not all(map(can_draw, [heading, recap.best.word, *(played.word for played in recap.words)])):
        return None
    words, players = _flow(recap), _players(recap, names)
    if not all(name for name, _ in players):
        return None
    y = 100 + (words[-1][1] + 1) * LINE + 30
    canvas = Canvas(WIDTH, y + (len(players) + 1) * LINE + 10)
    canvas.text(MARGIN, 52, shortened(heading, 40, INNER), 40)
    for x, line, label, played in words:
        if played:
            colour = GOLD if played == recap.best else TILE
            canvas.box(x, 100 + line * LINE, width_of(label, WORD_SIZE) + 28, 50, colour, 10)
        canvas.text(x + 14, 125 + line * LINE, label, WORD_SIZE, INK if played else MUTED)
    best = shortened(recap.best.word, 34, 400)
    best_line = tr("Best word: {word}, {points} points", word=best, points=recap.best.points)
    canvas.text(MARGIN, y + 6, best_line, 34, GOLD)

    described = []
    for name, share in players:
        y += LINE
        part = share.points / (points or 1)
        canvas.text(MARGIN, y + 10, shortened(name, 30, 230), 30)
        canvas.box(280, y - 4, 330, 28, PANEL)
        canvas.box(280, y - 4, 330 * part, 28, BLUE)
        count = trn("{count} word", "{count} words", share.words)
        figures = f"{voice().percent(part)} · {count}"
        canvas.text(WIDTH - MARGIN, y + 10, figures, 28, MUTED, "r")
        described.append(f"{name} {figures}")
    span = f"{recap.words[0].word} … {recap.words[-1].word}"
    return canvas.finish(f"{heading}: {span}. {best_line}. {', '.join(described)}.")
