"""Fields of a file that is read or changed."""

from __future__ import annotations

from cc_match.events.call import absolute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cc_match.events.event import Event, Forms


def file_path(event: Event) -> Forms:
    forms = event.path_forms(event.path)
    # A search names its files by a glob below its folder.
    key = {"Grep": "glob", "Glob": "pattern"}.get(event.call.tool, "")
    if isinstance(glob := event.call.input.get(key), str):
        forms += event.path_forms(absolute(glob, event.path))
    return forms


def new_text(event: Event) -> Forms:
    return event.change.new_text() if event.change else None


def old_text(event: Event) -> Forms:
    return event.change.old_text() if event.change else None


def content(event: Event) -> Forms:
    return event.forms("new_text", event.rule_root)
