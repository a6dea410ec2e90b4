"""Which of a call's events each rule is tested against."""

from __future__ import annotations

from cc_match.limits import CheckFailed
from cc_rules.discovery import is_rule_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from cc_match.events.call import Call
    from cc_match.events.event import Event
    from cc_match.ready_rule import ReadyRule

_COMMIT_FIELDS = {"staged", "commit_message"}
_STEP_FIELDS = _COMMIT_FIELDS | {
    "branch",
    "cwd",
    "ran",
    "ran_since_edit",
    "used_since_edit",
    "edited",
    "read",
}


def events_for(ready: ReadyRule, call: Call, kind: str) -> Iterable[Event]:
    """Raises CheckFailed if a command must be parsed and cannot be."""
    return _own_events(call, ready) if kind == call.kind else _touched_files(call, ready, kind)


def _own_events(call: Call, ready: ReadyRule) -> list[Event]:
    """The call itself, or for fields that vary along a command, the steps that matter."""
    if call.kind != "bash" or ready.fields.isdisjoint(_STEP_FIELDS):
        return [call.event] if reaches(ready, call.event) else []
    anchors = [c for c in ready.checks if c.name == "command" and not c.negated and c.cost < 10]
    commits = "commit" in call.screen.bare.text or ready.fields.isdisjoint(_COMMIT_FIELDS)
    if not commits or any(check.test(call.event) is None for check in anchors):
        return [call.event]
    from cc_match.events.shell import step_events

    return step_events(call, anchors)


def _touched_files(call: Call, ready: ReadyRule, kind: str) -> Iterator[Event]:
    """The file or read events of a shell command."""
    if "protected" in ready.fields:
        from cc_match.fields.protection import PATH_WORDS

        wanted = kind == "file" and call.screen.may_name(PATH_WORDS)
    else:
        wanted = ready.is_about(kind) and call.screen.may_concern(ready)
    if wanted:
        for event in call.file_events(kind, whole_folders="change" in ready.fields):
            if call.seconds_left() < 0:
                raise CheckFailed("the command touches too many files to check in time")
            if reaches(ready, event):
                yield event


def reaches(ready: ReadyRule, event: Event) -> bool:
    if not event.change:
        return True
    if event.change.deletes:
        return not ready.fields.isdisjoint(("change", "protected"))
    # A rule must be able to name what it bans.
    name = event.path.rpartition("/")[2]
    holds_rule = is_rule_name(name) or event.path == ready.rule["path"]
    return not (ready.tests_content and holds_rule)
