"""Lets a long count in the rules, such as a dictionary's fragments, stop between pieces so that other jobs can run."""

from contextvars import ContextVar

# True on the database's threads, where every channel waits for the job in hand.
must_be_brief = ContextVar("must_be_brief", default=False)


class MoreToCount(BaseException):
    """Raised by a slow count over a dictionary when it pauses part-way, so that other database jobs can run.

    Its progress is kept, so roll the job back and run it again later. It is no error, so like asyncio's CancelledError
    it passes through `except Exception`.
    """
