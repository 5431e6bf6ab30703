"""The wording of the daily puzzle."""

from collections.abc import Sequence
from datetime import date

import discord

from cogs.common.buttons import button, view_of
from cogs.common.pages import Content
from cogs.common.text import all_of, bold, lines, member, plain, points, rank, sentences, small, stars
from cogs.scrabble.previews import rack_text
from core.lexicon.library import Library
from core.phrases import tr, trn, voice
from core.rules.languages import ENGLISH
from core.rules.scrabble.puzzle import TRIES, Puzzle
from core.rules.words import Word
from core.scrabble.daily.schedule import Bulletin
from core.scrabble.daily.tries import Go, Results, TableRow
from core.store.puzzles import Schedule
from core.tilesets import DEFAULT

NAMES_SHOWN = 10


def title(day: int) -> str:
    """Daily puzzle, and its date."""
    return tr("**Daily puzzle**, {date}", date=voice().date(date.fromordinal(day)))


def mark(puzzle: Puzzle, score: int) -> str:
    """A score as a coloured square and a share of the best, which spoils nothing."""
    share = puzzle.share(score)
    square = "🟩" if share == 1 else "🟨" if share >= 0.5 else "⬜"
    return f"{square} {voice().percent(share)}"


def streak(days: int) -> str:
    """Nothing, until there is one."""
    return trn("🔥 {count} day in a row", "🔥 {count} days in a row", days) if days > 1 else ""


def task(puzzle: Puzzle, library: Library) -> str:
    """What to do, and with which tiles."""
    tiles = bold(rack_text(puzzle.rack, library.tileset(DEFAULT)))
    return tr("Find the highest-scoring play with {tiles}.", tiles=tiles)


def answer(puzzle: Puzzle, library: Library) -> str:
    """The best play, and what its word means."""
    key = library.tileset(DEFAULT).word(puzzle.answer.word)
    meaning = library.short_meaning(Word(key, key, key), ENGLISH)
    play = tr(
        "{word} at {square}, for {points}.",
        word=bold(key.upper()),
        square=puzzle.answer.position,
        points=points(puzzle.score),
    )
    return lines(play, meaning and small(plain(meaning)))


def progress(go: Go, library: Library) -> str:
    """A member's own view of the puzzle."""
    tries = [
        f"{mark(go.puzzle, each.score)} · {bold(each.word.upper())} · {points(each.score)}"
        for each in go.tries
    ]
    if not go.is_over:
        left = trn("{count} try left.", "{count} tries left.", TRIES - len(go.tries))
        return lines(title(go.day), sentences(task(go.puzzle, library), left), *tries)
    best = answer(go.puzzle, library)
    is_found = go.puzzle.share(go.tries[-1].score) == 1
    ending = (
        tr("You found it! {answer}", answer=best) if is_found else tr("The best was {answer}", answer=best)
    )
    return lines(title(go.day), *tries, ending, streak(go.streak))


def next_step(go: Go) -> discord.ui.View | None:
    """Play, and after the last try Share."""
    if go.is_over:
        return view_of(button(tr("Share"), "daily-share", go.day))
    return view_of(button(tr("Play"), "daily-play", go.day, style=discord.ButtonStyle.primary))


def _row(standing: TableRow, puzzle: Puzzle) -> str:
    place, result, days = standing
    who, tries = f"{rank(place)} {member(result.user_id)}", trn("{count} try", "{count} tries", result.tries)
    return " · ".join(filter(None, [who, mark(puzzle, result.best), tries, streak(days)]))


def results(found: Results, rows: Sequence[TableRow], library: Library, *, in_a_server: bool) -> Content:
    """A page of the day's table."""
    body = lines(
        *(_row(each, found.today) for each in rows if found.today),
        tr("No one here has played today. `/daily puzzle` shows it.") if in_a_server and not rows else "",
        trn("Your streak: {count} day.", "Your streak: {count} days.", found.streak),
        found.yesterday and tr("Yesterday's answer: {answer}", answer=answer(found.yesterday, library)),
        tr("Yesterday's answer is secret while that puzzle runs in another time zone.")
        if found.is_secret
        else "",
    )
    return Content(tr("Today's puzzle"), body)


def shared(go: Go, user_id: int) -> str:
    """One line for everyone to see."""
    marks = " ".join(mark(go.puzzle, each.score) for each in go.tries)
    return " · ".join(filter(None, [title(go.day), member(user_id), marks, streak(go.streak)]))


def _members(user_ids: Sequence[int]) -> str:
    names, more = [member(each) for each in user_ids[:NAMES_SHOWN]], len(user_ids) - NAMES_SHOWN
    return all_of([*names, trn("{count} other", "{count} others", more)] if more > 0 else names)


def arrangement(planned: Schedule | None, new_zone: str | None) -> str:
    """The answer to /daily channel."""
    midnight = new_zone and tr("This server's day begins at midnight, {zone}.", zone=plain(new_zone))
    if planned is None:
        return lines(tr("I will not post the puzzle. `/daily puzzle` still shows it."), midnight)
    return lines(
        tr(
            "I will post the puzzle here each day at {time}, {zone}.",
            time=f"{planned.hour:02}:00",
            zone=plain(planned.zone),
        ),
        midnight,
        small(tr("It pauses after a week in which no one plays. `post:false` stops it.")),
    )


def post(day: int, puzzle: Puzzle, bulletin: Bulletin, library: Library) -> str:
    """The day's public message."""
    rows = [title(day), task(puzzle, library)]
    if bulletin.winners:
        rows.append(tr("🏅 Yesterday's was solved by {members}.", members=_members(bulletin.winners)))
    if leaders := bulletin.leaders:
        members = _members([each.user_id for each in leaders])
        rows.append(
            tr(
                "👑 Top of last week: {members}, with {stars}.",
                members=members,
                stars=stars(leaders[0].amount),
            )
        )
    return lines(*rows)
