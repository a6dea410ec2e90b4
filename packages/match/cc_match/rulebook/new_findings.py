"""Of the findings in a changed file, those that the change adds."""

from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import islice

from cc_match.events.difference import changed_spans
from cc_match.events.event import Event
from cc_match.events.forms import Finding, Form
from cc_match.system.limits import HITS_PER_RULE, CheckFailed

Find = Callable[[Form], Iterator[Finding]]

_MOST_COUNTED = 100_000
_MOST_COMPARED = 50


def new_findings(find: Find, event: Event, after: Form) -> list[Finding]:
    """Empty unless their number rises, so moving or rewording an old finding adds none."""
    now = _all(find, after)
    before = event.change.before if now and event.change else None
    then = _all(find, Form(before, 1)) if before else []
    if len(now) <= len(then):
        return []
    if before and then:
        now = _without_old(now, after.text.split("\n"), then, before.split("\n"))
    return list({finding.line: finding for finding in reversed(now)}.values())[::-1][:HITS_PER_RULE]


def _all(find: Find, form: Form) -> list[Finding]:
    found = list(islice(find(form), _MOST_COUNTED + 1))
    if len(found) > _MOST_COUNTED:
        raise CheckFailed(f"the file has more than {_MOST_COUNTED:,} findings")
    return found


def _without_old(
    now: list[Finding], after: list[str], then: list[Finding], before: list[str]
) -> list[Finding]:
    spans = changed_spans(before, after)
    removed = {line for old, _ in spans for line in old}
    added = {line for _, new in spans for line in new}
    gone = [before[(f.line or 1) - 1] for f in then if (f.line or 1) - 1 in removed]
    fresh = [f for f in now if (f.line or 1) - 1 in added] or now
    # Each finding that vanished lives on as the new one most like it.
    for old in gone[: min(len(fresh) - 1, _MOST_COMPARED)]:
        scores = [
            SequenceMatcher(None, old[:200], after[(f.line or 1) - 1][:200]).ratio()
            for f in fresh[:_MOST_COMPARED]
        ]
        del fresh[scores.index(max(scores))]
    return fresh
