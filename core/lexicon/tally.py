"""What became of a dictionary's lines, so that none is lost without a word."""

from collections import Counter
from collections.abc import Iterator

from core.errors import quoted

KEPT = "kept"
EXAMPLES = 3


class Tally(Counter[str]):
    """Counts entries as `KEPT`, or by why they were left out."""

    def __init__(self) -> None:
        super().__init__()
        self.remarks: Counter[str] = Counter()  # on lines whose word was kept
        self._examples: dict[str, list[str]] = {}

    def _keep_example(self, about: str, text: str, line: int | None) -> None:
        if len(examples := self._examples.setdefault(about, [])) < EXAMPLES:
            examples.append(f"line {line}: {quoted(text)}" if line else quoted(text))

    def leave_out(self, reason: str, text: str, line: int | None = None) -> None:
        """Count an entry that is not kept."""
        self[reason] += 1
        self._keep_example(reason, text, line)

    def remark(self, remark: str, text: str, line: int) -> None:
        """Count a line that could have been read in another way."""
        self.remarks[remark] += 1
        self._keep_example(remark, text, line)

    @property
    def left_out(self) -> int:
        """How many entries were not kept."""
        return self.total() - self[KEPT]

    def report(self) -> Iterator[str]:
        """A line for each reason and remark, with its count and examples."""
        for about, count in (*self.most_common(), *self.remarks.most_common()):
            if about != KEPT:
                yield f"{count:>11,}  {about} ({', '.join(self._examples[about])})"
