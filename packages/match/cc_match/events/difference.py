"""A change that has been made, known by the file's text before and after it."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property, partial
from itertools import groupby

from cc_match.events.call import Call
from cc_match.events.change import Change
from cc_match.events.changeset import Added
from cc_match.events.event import Event
from cc_match.events.forms import Form
from cc_match.git.diffs import Delta, Diff, Spans

Text = Callable[[], str | None]  # read only if a rule looks


class Difference(Change):
    is_made = True

    def __init__(
        self,
        path: str,
        call: Call,
        kind: str | None,  # None for a whole file, which is no change
        before: Text,
        after: Text,
        spans: Callable[[], Spans | None] = lambda: None,
    ) -> None:
        super().__init__(path, call)
        self._kind, self._before, self._after, self._git_spans = kind, before, after, spans
        self.deletes = kind == "delete"

    def kind(self) -> str | None:
        return self._kind

    def was_tracked(self) -> bool | None:
        return (
            False if self._kind == "create" else True if self.deletes or self.call.is_past else None
        )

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
        return _runs(self.after, [new for _, new in self._spans], numbered=True)

    def old_text(self) -> list[Form] | None:
        if not self.before or not self.after:
            return [Form(self.before or "")]
        return _runs(self.before, [old for old, _ in self._spans], numbered=False) or [Form("")]

    def afresh(self) -> "Difference":
        """As if the file had not existed under any name."""
        return Difference(self.path, self.call, self._kind, str, self._after)

    def undone(self) -> "Difference":
        """The opposite change. What that adds is what this one took away."""

        def spans() -> Spans:
            return [(new, old) for old, new in self._spans]

        after = str if self.deletes else lambda: self.after
        return Difference(self.source or self.path, self.call, "modify", after, self._before, spans)

    @cached_property
    def _spans(self) -> Spans:
        if self.before == self.after:
            return []
        return self._git_spans() or _unmatched_lines(self.before or "", self.after or "")


def event_of(diff: Diff, delta: Delta, call: Call) -> Event:
    path = f"{diff.repository.root}/{delta.name}"
    before, after = partial(diff.before, delta), partial(diff.after, delta)
    change = Difference(path, call, delta.kind, before, after, partial(diff.spans, delta))
    change.source = delta.renamed_from and f"{diff.repository.root}/{delta.renamed_from}"
    return Event("file", call, path, change, tool="Write" if delta.kind == "create" else "Edit")


def _runs(text: str, spans: list[range], numbered: bool) -> list[Form] | None:
    lines = text.split("\n")
    return [
        Form("\n".join(lines[span.start : span.stop]), span.start + 1 if numbered else None)
        for span in spans
        if span
    ] or None


def _unmatched_lines(before: str, after: str) -> Spans:
    """For a file that git does not take for text: the lines that the other side lacks."""

    def unmatched(text: str, other: str) -> list[range]:
        left, spans, start = Counter(other.split("\n")), [], 0

        def is_new(line: str) -> bool:
            left[line] -= 1
            return left[line] < 0

        for new, run in groupby(text.split("\n"), is_new):
            span = range(start, start := start + len(list(run)))
            spans += [span] if new else []
        return spans

    lost, won = unmatched(before, after), unmatched(after, before)
    return [(span, range(0)) for span in lost] + [(range(0), span) for span in won]


def changed_in(diff: Diff) -> dict[str, bool]:
    return {f"{diff.repository.root}/{name}": not new for name, (_, new) in diff.pairs.items()}


def added_in(diff: Diff, call: Call) -> Added:
    changes = (event_of(diff, delta, call).change for delta in diff if delta.new)
    return {
        c.path: [form.text.removesuffix("\n") for form in c.new_text() or ()] for c in changes if c
    }
