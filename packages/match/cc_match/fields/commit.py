"""What a commit, a pull request or a turn says, and what it changes."""

from cc_match.events.baselines import turn_so_far
from cc_match.events.changeset import Changeset
from cc_match.events.commits import index_of, message_of
from cc_match.events.event import Event
from cc_match.events.forms import Form, Forms
from cc_rules.paths import is_inside


def commit_message(event: Event) -> Forms:
    if event.changeset:
        return _one(event.changeset.message())
    step = event.step
    return _one(message_of(step, event.call)) if step and step.is_git("commit") else None


def staged(event: Event) -> Forms:
    """Without deletions: taking a banned file out again must stay possible."""
    if event.step and event.step.is_git("commit"):
        index = index_of(event.step, event.call)
        return None if index is None else _paths(event, sorted(index.paths))
    paths = event.changeset.changed if event.changeset else None
    return None if paths is None else _paths(event, [p for p in paths if not paths[p]])


def changed(event: Event) -> Forms:
    paths = _changeset(event).changed
    return None if paths is None else _paths(event, [p for p in sorted(paths) if _is_own(p, event)])


def diff(event: Event) -> Forms:
    if (added := _changeset(event).added()) is None:
        return None
    return [Form("\n".join(run for path in added if _is_own(path, event) for run in added[path]))]


def pr_title(event: Event) -> Forms:
    return _one(_changeset(event).title)


def pr_body(event: Event) -> Forms:
    return _one(_changeset(event).body)


def _changeset(event: Event) -> Changeset:
    return event.changeset or turn_so_far(event.call)


def _is_own(path: str, event: Event) -> bool:
    """A package's rule sees the package's share of a change."""
    own = event.rule_root
    return (
        not own
        or own == event.call.root
        or not is_inside(own, event.call.root)
        or is_inside(path, own)
    )


def _paths(event: Event, paths: list[str]) -> Forms:
    return [form for path in paths for form in event.plain_path_forms(path)]


def _one(text: str | None) -> Forms:
    return None if text is None else [Form(text)]
