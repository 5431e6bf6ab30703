"""The wording of the daily puzzle."""

import re
from collections.abc import Sequence
from datetime import date

from cogs.common.buttons import button
from cogs.common.pages import Content
from cogs.common.text import (
    bold,
    lines,
    member,
    members,
    plain,
    points,
    rank,
    sentences,
    small,
    stars,
)
from cogs.scrabble.panel import rack_text
from cogs.scrabble.text import place_name
from core.lexicon.library import Library
from core.phrases import tr, trn, voice
from core.rules.languages import ENGLISH
from core.rules.scrabble.puzzle import Puzzle, number_of
from core.rules.vocabulary import Word
from core.scrabble.daily.schedule import Bulletin
from core.scrabble.daily.tables import Results, TableRow, WeekRow
from core.scrabble.daily.tries import Go
from core.store.scrabble.puzzles import Schedule
from core.tilesets import DEFAULT

NAMES_SHOWN = 10
GRID_WIDTH = 5
BEST, GOOD, POOR, MISSED = "🟩", "🟨", "⬜", "▪️"


def title(day: int) -> str:
    """The heading of a day's puzzle, with its number and date."""
    return tr(
        "**Daily puzzle #{number}**, {date}",
        number=str(number_of(day)),
        date=voice().date(date.fromordinal(day)),
    )


def ending(ends_at: float) -> str:
    """The sentence that says when a puzzle's day ends, as a time that Discord counts down."""
    return tr("It ends {when}.", when=f"<t:{int(ends_at)}:R>")


def _square(share: float | None) -> str:
    """The emoji for a share of the best score: green for all, yellow for half or more, else white; a dot for None."""
    if share is None:
        return MISSED
    return BEST if share == 1 else GOOD if share >= 0.5 else POOR


def mark(puzzle: Puzzle, score: int) -> str:
    """A try's score as a coloured square and a percentage of the puzzle's best, which gives no answer away."""
    share = puzzle.share(score)
    return f"{_square(share)} {voice().percent(share)}"


def streak(days: int) -> str:
    """A streak at the puzzle as `🔥 3 days in a row`, or "" if it is shorter than two days."""
    return trn("🔥 {count} day in a row", "🔥 {count} days in a row", days) if days > 1 else ""


def task(puzzle: Puzzle, library: Library) -> str:
    """The sentence that sets a puzzle: to find the highest-scoring play with its rack."""
    tiles = bold(rack_text(puzzle.rack, library.tileset(DEFAULT)))
    return tr("Find the highest-scoring word you can add to this board with {tiles}.", tiles=tiles)


def answer(puzzle: Puzzle, library: Library) -> str:
    """A puzzle's best play as text: its word, place and score, and the word's meaning if there is one."""
    key = library.tileset(DEFAULT).word(puzzle.answer.word)
    meaning = library.short_meaning(Word(key, key, key), ENGLISH)
    play = tr(
        "{word} at {square}, for {points}.",
        word=bold(key.upper()),
        square=place_name(puzzle.answer),
        points=points(puzzle.score),
    )
    return lines(play, meaning and small(plain(meaning)))


def _row(standing: TableRow, puzzle: Puzzle) -> str:
    """One member's line in the day's ranking: place, name, share of the best score, tries and streak."""
    place, result, days = standing
    who, tries = f"{rank(place)} {member(result.user_id)}", trn("{count} try", "{count} tries", result.tries)
    return " · ".join(filter(None, [who, mark(puzzle, result.best), tries, streak(days)]))


def results(found: Results, rows: Sequence[TableRow], library: Library, *, in_a_server: bool) -> Content:
    """A page of /daily results: these `rows` of today's ranking, the member's streak, and yesterday's answer."""
    body = lines(
        *(_row(each, found.today) for each in rows if found.today),
        tr("Nobody here has tried today's puzzle yet. Press **Puzzle** to be the first.")
        if in_a_server and not rows
        else "",
        trn("Your streak: {count} day.", "Your streak: {count} days.", found.streak),
        found.yesterday
        and tr("Yesterday's answer: {answer}", answer=_hidden(answer(found.yesterday, library))),
        tr("I'll show yesterday's answer later. Some people can still be playing it.")
        if found.is_secret
        else "",
    )
    offered = [button(tr("This week"), "daily-week", 0)] if in_a_server else []
    return Content(tr("Today's puzzle"), body, [*offered, button(tr("Puzzle"), "daily")])


def week(rows: Sequence[WeekRow]) -> Content:
    """A page of the week's ranking at the puzzle: for each member, a coloured square a day and their total."""
    body = lines(
        *(
            f"{rank(row.place)} {member(row.user_id)} · {''.join(map(_square, row.shares))} · **{row.total}**"
            for row in rows
        ),
        "" if rows else tr("Nobody here has tried a puzzle this week."),
        small(
            tr(
                "One square for each day since Monday: 🟩 best word, 🟨 half its score or more, ⬜ less. A day is "
                "worth up to 100."
            )
        ),
    )
    return Content(tr("This week's puzzles"), body, [button(tr("Today"), "daily-results", 0)])


def _hidden(text: str) -> str:
    """Text with each line behind a spoiler, as for the answer to an earlier puzzle that can still be played."""
    return re.sub(r"^(-# )?(.+)$", r"\1||\2||", text, flags=re.M)


def _grid_row(share: float) -> str:
    """A try's share of the best score as a bar of squares: all green for the best, or else partly yellow."""
    if share == 1:
        return BEST * GRID_WIDTH
    filled = min(max(round(share * GRID_WIDTH), 1), GRID_WIDTH - 1)
    return GOOD * filled + POOR * (GRID_WIDTH - filled)


def shared(go: Go, user_id: int) -> str:
    """The text that Share posts for a finished puzzle: a bar of squares for each try, with no word, place or score.

    `go` is the member's progress at the puzzle, which has their tries and their streak.
    """
    days = (
        tr("just for fun")
        if go.has_late_try
        else trn("🔥 {count} day in a row", "🔥 {count} days in a row", go.streak)
    )
    heading = tr("**Daily puzzle #{number}**", number=str(number_of(go.day)))
    rows = (_grid_row(go.puzzle.share(each.score)) for each in go.tries)
    return lines(" · ".join([heading, member(user_id), days]), *rows)


def arrangement(planned: Schedule | None, new_zone: str | None) -> str:
    """The answer to /manage daily: when the puzzle will be posted, or that it will not, and any new time zone."""
    midnight = new_zone and tr("This server's time zone is now {zone}.", zone=plain(new_zone))
    if planned is None:
        return lines(tr("The daily post is off. Members can still play with `/daily puzzle`."), midnight)
    return lines(
        tr(
            "I'll post the puzzle in {channel} every day at {time} ({zone}).",
            channel=f"<#{planned.channel_id}>",
            time=f"{planned.hour:02}:00",
            zone=plain(planned.zone),
        ),
        midnight,
        small(
            tr(
                "If nobody tries the puzzle for a week, I pause it until someone does. `/manage daily "
                "post:false` stops the post."
            )
        ),
    )


def post(day: int, ends_at: float, puzzle: Puzzle, bulletin: Bulletin, library: Library) -> str:
    """The text of the public daily post: the puzzle's task, who solved yesterday's, and any leaders of last week."""
    rows = [title(day), sentences(task(puzzle, library), ending(ends_at))]
    if bulletin.winners:
        rows.append(
            tr(
                "🏅 Yesterday's puzzle was solved by {members}.",
                members=members(bulletin.winners, NAMES_SHOWN),
            )
        )
    if leaders := bulletin.leaders:
        rows.append(
            tr(
                "👑 Most stars last week: {members}, with {stars}.",
                members=members([each.user_id for each in leaders], NAMES_SHOWN),
                stars=stars(leaders[0].amount),
            )
        )
    return lines(*rows)
