"""Gitignore-style globs. cc_rules.patterns has turned each into a regex; the last match decides."""

from collections.abc import Iterator

from cc_match.events.event import Event
from cc_match.events.forms import Finding, Form, ImportForm, PathForm
from cc_match.git.state import ignores_case
from cc_match.operators.pattern import Pattern
from cc_match.operators.regex import compiled
from cc_match.system.deadlines import within
from cc_match.system.limits import REGEX_SECONDS
from cc_rules.paths import has_drive, home_folder, is_inside


def glob_match(form: Form, pattern: Pattern, event: Event) -> Iterator[Finding]:
    if not _is_included(form, pattern, event):
        return
    if not isinstance(form, ImportForm):
        yield Finding(form.text)
    elif all(_is_included(other, pattern, event) is not False for other in form.others):
        excepted = ", ".join(glob["glob"] for glob in pattern.prepared if not glob["include"])
        yield Finding(form.text, note=excepted and f"This file may reach: {excepted}")


def _is_included(form: Form, pattern: Pattern, event: Event) -> bool | None:
    """False if a glob excepts it, and None if no glob speaks of it."""
    place = form.place if isinstance(form, PathForm) else "relative"
    if place == "inside" or (isinstance(form, ImportForm) and form.text.startswith(("./", ".."))):
        return None  # another form has the project-relative path
    spellings = [form] if place == "relative" else _outside_spellings(form.text)
    for glob in reversed(pattern.prepared):
        if place == "outside" and not glob["outside"]:
            continue  # `tmp/**` means the project's tmp, never /tmp
        for path in spellings:
            if path.may_hold(glob["literals"]) and _matches(glob["regex"], path.text, event):
                return bool(glob["include"])
    return None


def _matches(regex: str, path: str, event: Event) -> bool:
    def search(case_sensitive: bool) -> bool:
        return bool(
            within(REGEX_SECONDS, "its glob", lambda: compiled(regex, case_sensitive).search(path))
        )

    root = event.call.root
    return search(False) and (
        search(True) or has_drive(root) or (event.call.live and ignores_case(root))
    )


def _outside_spellings(path: str) -> list[Form]:
    home = home_folder()
    from_home = [Form("~" + path.removeprefix(home))] if is_inside(path, home) else []
    from_drive = [Form(path[3:])] if has_drive(path) else []
    return [Form(path.lstrip("/")), *from_drive, *from_home]
