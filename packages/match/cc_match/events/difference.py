"""A change known by the file's text before and after it, as a commit or a finished turn is."""

from collections.abc import Callable
from difflib import SequenceMatcher
from functools import cached_property

from cc_match.events.call import Call
from cc_match.events.change import Change
from cc_match.events.forms import Form

Text = Callable[[], str | None]  # read only if a rule looks

MOST_RENAMES = 200  # deleted files that a new one is compared with
_MOST_ALIGNED = 20_000  # lines; aligning more takes too long


class Difference(Change):
    is_made = True

    def __init__(self, path: str, call: Call, kind: str | None, before: Text, after: Text) -> None:
        super().__init__(path, call)
        self._kind, self._before, self._after = kind, before, after
        self.deletes = kind == "delete"

    def kind(self) -> str | None:
        return self._kind

    def was_tracked(self) -> bool | None:
        return False if self._kind == "create" else True if self.deletes else None

    @cached_property
    def before(self) -> str | None:
        return self._before()

    @cached_property
    def after(self) -> str | None:
        return None if self.deletes else self._after()

    def new_text(self) -> list[Form] | None:
        """Each run of added lines."""
        if self.after is None or not self.before:
            return [Form(self.after, 1)] if self.after else None
        lines = self.after.split("\n")
        return [
            Form("\n".join(lines[new.start : new.stop]), new.start + 1)
            for _, new in self._spans
            if new
        ] or None

    def old_text(self) -> list[Form] | None:
        lines = (self.before or "").split("\n")
        return [
            Form("\n".join(lines[old.start : old.stop]))
            for old, _ in self._spans
            if old and self.before
        ] or None

    @cached_property
    def _spans(self) -> list[tuple[range, range]]:
        return changed_spans((self.before or "").split("\n"), (self.after or "").split("\n"))


def changed_spans(before: list[str], after: list[str]) -> list[tuple[range, range]]:
    """For each run of changed lines, its indexes before and after."""
    head, tail, shortest = 0, 0, min(len(before), len(after))
    while head < shortest and before[head] == after[head]:
        head += 1
    while tail < shortest - head and before[-1 - tail] == after[-1 - tail]:
        tail += 1
    old, new = before[head : len(before) - tail], after[head : len(after) - tail]
    if max(len(old), len(new)) > _MOST_ALIGNED:
        old_lines, new_lines = set(old), set(new)
        lost = [range(i, i + 1) for i, line in enumerate(old, head) if line not in new_lines]
        won = [range(i, i + 1) for i, line in enumerate(new, head) if line not in old_lines]
        return [(span, range(0)) for span in lost] + [(range(0), span) for span in won]
    return [
        (range(head + old_start, head + old_end), range(head + new_start, head + new_end))
        for tag, old_start, old_end, new_start, new_end in SequenceMatcher(
            None, old, new
        ).get_opcodes()
        if tag != "equal"
    ]


def renamed_from(text: str | None, deleted: list[str | None]) -> str:
    """The deleted text that has most of this file's lines, if any has half."""
    lines = set((text or "").split("\n"))
    scored = ((len(lines.intersection(old.split("\n"))), old) for old in deleted if old)
    shared, best = max(scored, default=(0, ""))
    return best if 2 * shared > len(lines) else ""
