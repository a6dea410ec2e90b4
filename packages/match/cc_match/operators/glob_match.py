"""Gitignore-style globs. cc_rules.patterns has turned each into a regex; the last match decides."""

from __future__ import annotations

import os

from cc_match.forms import Finding, Form, PathForm
from cc_match.operators.regex_match import compiled
from cc_rules.checkout import is_inside

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from cc_match.checks import Check
    from cc_match.events.event import Event


def glob_match(form: Form, check: Check, event: Event) -> Iterator[Finding]:
    place = form.place if isinstance(form, PathForm) else "relative"
    if place == "inside":
        return
    spellings = [form] if place == "relative" else _outside_spellings(form.text)
    for glob in reversed(check.prepared):
        if place == "outside" and not glob["outside"]:
            continue  # `tmp/**` means the project's tmp, never /tmp
        for spelling in spellings:
            if spelling.may_hold(glob["literals"]) and compiled(glob["regex"], True).search(
                spelling.text
            ):
                if glob["include"]:
                    yield Finding(form.text)
                return


def _outside_spellings(path: str) -> list[Form]:
    home = os.path.expanduser("~")
    from_home = [Form("~" + path.removeprefix(home))] if is_inside(path, home) else []
    return [Form(path.lstrip(os.sep)), *from_home]
