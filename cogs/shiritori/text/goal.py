"""The day's goal, in words."""

from typing import assert_never

from cogs.common.text import all_of, bold, lines, sentences, small, stars
from core.phrases import tr, trn
from core.rules.shiritori.goals import Goal, GoalKind
from core.rules.shiritori.stars import GOAL
from core.shiritori.daily_goal import GoalStatus


def _asks(goal: Goal) -> str:
    """Word what a goal asks for, to go inside a sentence: "4 words of 9 letters or more"."""
    match goal.kind:
        case GoalKind.WORDS:
            return tr("{count} words from at least {people} people", count=goal.number, people=goal.people)
        case GoalKind.LONG_WORDS:
            return tr("{count} words of {length} letters or more", count=goal.number, length=goal.length)
        case GoalKind.ENDINGS:
            return trn(
                "{count} word for each of these last letters: {letters}",
                "{count} words for each of these last letters: {letters}",
                goal.number,
                letters=all_of(goal.letters.upper()),
            )
        case GoalKind.STARTS:
            return tr("{count} words, each with a different first letter", count=goal.number)
        case _:
            assert_never(goal.kind)


def _reward() -> str:
    """The sentence that says what those who help with the day's goal will get."""
    return tr("Everyone who helps gets {stars} when it's done.", stars=stars(GOAL.most_in_a_day))


def line(status: GoalStatus) -> str:
    """State today's goal and whether it is met. It leaves out the progress, so it changes only when the goal is met."""
    if status.progress.is_met:
        return tr("🎯 Today's goal is done: {goal}.", goal=bold(_asks(status.progress.goal)))
    return tr("🎯 Today's goal, all together: {goal}.", goal=bold(_asks(status.progress.goal)))


def so_far(status: GoalStatus) -> str:
    """Give the progress of today's goal, what it still needs and its reward, in small print. Empty once it is met."""
    goal, marks, is_met = status.progress
    if is_met:
        return ""
    parts = [tr("So far: {done} of {size}.", done=len(marks), size=goal.size)]
    if goal.kind is GoalKind.WORDS:
        parts.append(tr("People: {done} of {size}.", done=min(status.helpers, goal.people), size=goal.people))
    if goal.kind is GoalKind.ENDINGS and marks:
        parts.append(tr("Still needed: {letters}.", letters=all_of(map(str.upper, goal.endings_left(marks)))))
    if goal.kind is GoalKind.STARTS and marks:
        parts.append(tr("Letters so far: {letters}.", letters=" ".join(sorted(marks.upper()))))
    return small(sentences(*parts, _reward()))


def with_progress(status: GoalStatus) -> str:
    """State today's goal, with its progress on a second line while it is not met."""
    return lines(line(status), so_far(status))


def in_the_morning(status: GoalStatus, channel_id: int) -> str:
    """State today's goal for the morning post, with the channel whose chain counts toward it, and its reward."""
    if status.progress.is_met:
        return line(status)
    where = tr("Play them in the word chain in {channel}.", channel=f"<#{channel_id}>")
    return lines(line(status), small(sentences(where, _reward())))


def celebration(status: GoalStatus) -> str:
    """Announce that today's goal has just been met, and the stars that those who helped have earned."""
    reward = trn(
        "⭐ {stars} for the {count} player who did it!",
        "⭐ {stars} each for the {count} players who helped!",
        status.helpers,
        stars=stars(GOAL.most_in_a_day),
    )
    return sentences(line(status), reward)
