"""Counting what became of a dictionary file's lines, so that the owner is told of each kind that was left out."""

from collections import Counter
from collections.abc import Iterator

from core.errors import quoted

KEPT = "kept"
EXAMPLES = 3


class Tally(Counter[str]):
    """Counts a dictionary file's entries under `KEPT`, or under the reason why they were left out, with examples."""

    def __init__(self) -> None:
        super().__init__()
        self.remarks: Counter[str] = Counter()  # on lines whose word was kept
        self._examples: dict[str, list[str]] = {}

    def _keep_example(self, about: str, text: str, line: int | None) -> None:
        """Keep an entry's text as an example of a reason or a remark, unless that has enough examples."""
        if len(examples := self._examples.setdefault(about, [])) < EXAMPLES:
            examples.append(f"line {line}: {quoted(text)}" if line else quoted(text))

    def leave_out(self, reason: str, text: str, line: int | None = None) -> None:
        """Count an entry as left out for `reason`. The first few are kept as examples, with their `line` numbers."""
        self[reason] += 1
        self._keep_example(reason, text, line)

    def remark(self, remark: str, text: str, line: int) -> None:
        """Note that a line's word was kept, but by a guess that the owner should hear of. `remark` says which guess."""
        self.remarks[remark] += 1
        self._keep_example(remark, text, line)

    @property
    def left_out(self) -> int:
        """How many entries were not kept."""
        return self.total() - self[KEPT]

    def report(self) -> Iterator[str]:
        """Lines of text for the owner: each reason for leaving out and each remark, with its count and examples."""
        for about, count in (*self.most_common(), *self.remarks.most_common()):
            if about != KEPT:
                yield f"{count:>11,}  {about} ({', '.join(self._examples[about])})"
