"""A finished chain in words, for a script that the pictures' font lacks."""

from cogs.common.text import bold, lines, member, plain, points, words
from core.phrases import tr
from core.pictures.recap_picture import NAMED_PLAYERS
from core.store.shiritori.chains import Recap

EACH_END = 5  # words; with the longest words and names, the message still fits Discord's limit


def in_words(recap: Recap) -> str:
    """Word a finished chain's recap as text: its first and last words, its best word, and its top players' shares."""
    shown = [plain(each.word) for each in recap.words]
    if recap.length > 2 * EACH_END + 1:
        shown = [*shown[:EACH_END], "…", *shown[-EACH_END:]]
    shares = (
        f"- {member(share.user_id)}: {words(share.words)} · {points(share.points)}"
        for share in recap.shares[:NAMED_PLAYERS]
    )
    best = tr("Best word: {word}, {points} points", word=bold(recap.best.word), points=recap.best.points)
    return lines(" → ".join(shown), best, *shares)
