"""Fields of a file that is read or changed."""

from contextlib import suppress

from cc_log.secrets import credentials_in
from cc_match.events.event import Event
from cc_match.events.forms import Form, Forms
from cc_match.git import tracked_files
from cc_match.shell.flow import shows_what_it_reads
from cc_match.system.files import in_real_folder
from cc_match.system.limits import NotJudged
from cc_rules.checkout import git_root
from cc_rules.paths import absolute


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
    if event.is_remote:
        return None
    if event.change and (known := event.change.was_tracked()) is not None:
        return [Form(str(known).lower())]
    event.call.need_disk()
    path = in_real_folder(event.path)
    root = git_root(path)
    return [Form("true" if root and path in tracked_files(root) else "false")]


def method(event: Event) -> Forms:
    return [Form(event.change.method)] if event.change else None


def shown(event: Event) -> Forms:
    if event.step:
        return [Form(str(shows_what_it_reads(event.step)).lower())]
    lists_names = event.tool == "Glob" or (
        event.tool == "Grep" and event.call.input.get("output_mode") != "content"
    )
    return [Form(str(not lists_names).lower())]


def secrets(event: Event) -> Forms:
    """The kind of each credential on a line that the file did not have."""
    forms = []
    for written in (event.change and event.change.new_text()) or ():
        for kind, start in credentials_in(written.text):
            line = written.text[written.text.rfind("\n", 0, start) + 1 :].partition("\n")[0]
            with suppress(NotJudged):
                if event.change and line.strip() in map(
                    str.strip, (event.change.before or "").split("\n")
                ):
                    continue
            first = written.first_line()
            forms.append(Form(kind, first and first + written.text.count("\n", 0, start)))
    return forms
