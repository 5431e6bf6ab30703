"""The one rule for work that fails: give up what Discord refuses for good, and try the rest ever less often."""

import logging
from http import HTTPStatus

import discord

from cogs.delivery.permissions import REQUEST_ERRORS
from core.errors import WordplayError

CHANNEL_GONE, MESSAGE_GONE, TOO_MANY_REACTIONS, BLOCKED_BY_AUTHOR = 10003, 10008, 30010, 90001
DM_REFUSED = (50007, 50278)  # the member takes none from us, or shares no server with us
THREAD_ARCHIVED, THREAD_LOCKED = 50083, 160005
THREAD_SHUT = (THREAD_ARCHIVED, THREAD_LOCKED)
NO_PERMISSION = (50001, 50013)
HOST_BLOCKED = (0, 40333)  # with a 403, from Cloudflare

# For the first nine minutes nothing waits a minute after a recovery. The last repeats: 144 tries a day.
RETRY_SECONDS = (10, 20, *[40] * 13, 120, 300, 600)


def retry_seconds(failures: int) -> float:
    """The seconds to wait before trying failed work again. `failures` is 0 after its first failure, and so on."""
    return RETRY_SECONDS[min(failures, len(RETRY_SECONDS) - 1)]


def was_turned_down(error: BaseException) -> bool:
    """True if Discord surely did not carry a request out. After a 503 or a lost connection, it may have."""
    return isinstance(error, discord.HTTPException) and HTTPStatus.BAD_REQUEST <= error.status < 500


def is_final(error: BaseException) -> bool:
    """True if Discord would refuse the same request again, as it does a message that AutoMod blocks.

    False for what can pass: a rate limit, a missing permission, a locked thread, closed DMs, a reset token or a blocked
    host.
    """
    if not isinstance(error, discord.HTTPException) or not was_turned_down(error):
        return False
    is_host_blocked = error.status == HTTPStatus.FORBIDDEN and error.code in HOST_BLOCKED
    can_pass = (
        is_host_blocked
        or error.status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.UNAUTHORIZED)
        or error.code in (*NO_PERMISSION, *THREAD_SHUT, *DM_REFUSED)
    )
    return not can_pass


def log_failure(log: logging.Logger, what: str, error: BaseException) -> None:
    """Log that `what` failed: one warning line for an outage or a WordplayError, and a traceback for a bug."""
    if isinstance(error, (WordplayError, *REQUEST_ERRORS)):
        log.warning("%s: %r", what, error)
    else:
        log.error("%s: %r", what, error, exc_info=error)
