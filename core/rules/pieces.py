"""Letting a long count take turns with other work."""

from contextvars import ContextVar

# True on the database's threads, where every channel waits for the job in hand.
must_be_brief = ContextVar("must_be_brief", default=False)


class MoreToCount(BaseException):
    """A job has done one piece of a long count, which is kept. Undo the job, and run it again after the others.

    It is no error, so like asyncio's CancelledError it passes through `except Exception`.
    """
