"""Fields of a file that is read or changed."""

import os

from cc_match.events.event import Event
from cc_match.events.forms import Form, Forms
from cc_match.git import tracked_files
from cc_match.system.files import absolute
from cc_rules.checkout import git_root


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
    return new_text(event)


def file_content(event: Event) -> Forms:
    """The result of the change. cc_match.rulebook.new_findings compares it with what was there."""
    after = event.change.after if event.change else None
    return None if after is None else [Form(after, line=1)]


def change(event: Event) -> Forms:
    kind = event.change and event.change.kind()
    return [Form(kind)] if kind else None


def tracked(event: Event) -> Forms:
    if event.change and (known := event.change.was_tracked()) is not None:
        return [Form(str(known).lower())]
    event.call.need_disk()
    path = os.path.realpath(os.path.dirname(event.path)) + os.sep + os.path.basename(event.path)
    root = git_root(path)
    return [Form("true" if root and path in tracked_files(root) else "false")]
