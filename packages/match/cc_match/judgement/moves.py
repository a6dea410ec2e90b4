"""Code that only moves brings no new finding where the same rule already had it.

What a change took away is found by judging its opposite. Each finding taken away excuses one new
finding of the same rule, on a line that reads the same.
"""

from collections import Counter
from collections.abc import Callable, Iterable

from cc_match.events.difference import Difference
from cc_match.events.event import Event
from cc_match.judgement.loop import Judgement
from cc_match.judgement.verdict import Hit, key_of
from cc_match.rulebook import Rulebook


class Moves:
    def __init__(self, losing: Callable[[], Iterable[Event]], rulebook: Rulebook) -> None:
        self.losing = losing  # the changes that may have taken lines away
        self.rulebook = rulebook
        self._gone: dict[tuple[str, ...], Counter[str]] = {}

    def excuse(self, judgement: Judgement, event: Event) -> None:
        is_lined = any("line" in hit for hit in judgement.hits)
        lines = _lines(event) if is_lined else []
        judgement.hits = [hit for hit in judgement.hits if not self._has_moved(hit, lines)]

    def _has_moved(self, hit: Hit, lines: list[str]) -> bool:
        if "line" not in hit:
            return False
        if (rule := key_of(hit)) not in self._gone:
            self._gone[rule] = Counter(self._taken_away(rule))
        line = lines[hit["line"] - 1].strip()
        self._gone[rule][line] -= 1
        return self._gone[rule][line] >= 0

    def _taken_away(self, rule: tuple[str, ...]) -> Iterable[str]:
        for event in self.losing():
            if isinstance(event.change, Difference):
                change = event.change.undone()
                opposite = Event("file", event.call, change.path, change, tool=event.tool)
                trial = Judgement(event.call)
                for book, events in self.rulebook.divide([opposite]):
                    trial.judge(events, [r for r in book.rules if key_of(r.name) == rule])
                lines = _lines(opposite) if any("line" in hit for hit in trial.hits) else []
                yield from (lines[hit["line"] - 1].strip() for hit in trial.hits if "line" in hit)


def _lines(event: Event) -> list[str]:
    return ((event.change and event.change.after) or "").split("\n")
