"""What the bot says about a word that did not count, besides its reaction. The less, the better.

The rules have already decided what the word cost, and why. This only remembers what has been said before.
"""

from core.rules.shiritori.judging import link_of
from core.rules.shiritori.state import Context, Fault, Reason, Ruling, Verdict
from core.shiritori import offers
from core.shiritori.reports import Report
from core.store.database import Connection
from core.store.shiritori import chains, players, tries
from core.store.shiritori.tries import FailedTries


def _after_a_typo(db: Connection, report: Report) -> Report:
    """Record that a typo was excused, and return the report with `explains` set if the bot should reply in words.

    It does for a player's first typo in a server. It also does for their second since the chain's last word, unless
    something has been explained since then, as they may mean a word that the dictionary lacks. A typo with the wrong
    first letter may be chat, so it gets only the ✏️ reaction, and is not recorded.
    """
    stored, ruling = report.stored, report.rulings[0]
    player, length = ruling.player, stored.game.length
    assert player is not None
    if not ruling.links:
        return report._replace(explains=False)
    if players.last_second_try(db, stored.id, player) == length:
        earlier = tries.at_link(db, stored.id, length)
        tries.save(db, stored.id, length, earlier._replace(is_explained=True))
        return report._replace(explains=not earlier.is_explained)
    is_first = not players.has_ever_had_second_try(db, stored.guild_id, player)
    players.give_second_try(db, stored.id, player, length)
    return report._replace(explains=is_first)


def _explains_a_cross(db: Connection, game_id: int, ruling: Ruling, earlier: FailedTries) -> bool:
    """True if the bot should reply in words to a wrong word in an open-to-all chain, besides reacting with ❌.

    It does for a mistake or a warning. For a word that cost nothing, it does only if `earlier`, the failures since the
    last word, had no reply. A player whose mistake was not allowed to end the chain is told once for each word of the
    chain, which is recorded here.
    """
    match ruling.reason:
        case Reason.TOO_FEW_WORDS | Reason.ONE_ENDING_A_DAY:
            return players.explain_guard(db, game_id, ruling.player or 0, ruling.game.length)
        case Reason.WARNING:  # it comes once for a link, and unsaid it would be no warning
            return True
        case _:
            return ruling.verdict is Verdict.MISTAKE or not earlier.is_explained


def _after_a_failed_try(db: Connection, report: Report, context: Context) -> Report:
    """Add a wrong word to the count of failures since the chain's last word, and return its report filled in.

    `explains` says whether the bot should reply in words, and `offer` whether to show the Hint and Skip buttons.
    """
    stored, ruling = report.stored, report.rulings[0]
    earlier = tries.at_link(db, stored.id, stored.game.length)
    failed = FailedTries(
        earlier.number + 1,
        is_explained=earlier.is_explained or ruling.verdict is Verdict.REFUSED,
        has_warned=earlier.has_warned or ruling.reason is Reason.WARNING,
    )
    tries.save(db, stored.id, stored.game.length, failed)
    explains = _explains_a_cross(db, stored.id, ruling, earlier)
    # Help is worth a post of its own just once. At other times it goes under a line that is posted anyway.
    may_offer = explains or failed.number == offers.TRIES_BEFORE_HELP
    offer = offers.after_failed_tries(db, stored, context, failed.number) if may_offer else None
    return report._replace(explains=explains, offer=offer)


def on_a_fault(db: Connection, report: Report, context: Context, *, is_late: bool) -> Report:
    """Return the report on a wrong word, with whether to explain it, who played it before, and any offer of help.

    `is_late` is for a word that was sent while the bot was away, which does not count toward the failures that bring
    such an offer.
    """
    stored, ruling = report.stored, report.rulings[0]
    if (explains := link_of(stored.game.rules).explains_fault(ruling)) is not None:
        return report._replace(explains=explains)
    if ruling.reason is Reason.LOST_RACE:
        return report._replace(explains=False)
    if ruling.reason is Reason.TYPO:
        return _after_a_typo(db, report)
    if ruling.fault is Fault.REPEATED and ruling.word:
        report = report._replace(repeated=chains.last_played(db, stored.id, ruling.word.text))
    if is_late or stored.game.outcome or not stored.game.is_open_to_all:
        return report
    return _after_a_failed_try(db, report, context)
