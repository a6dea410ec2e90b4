"""The literal, case-sensitive operators."""

from __future__ import annotations

from cc_match.forms import Finding

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from cc_match.checks import Check
    from cc_match.events.event import Event
    from cc_match.forms import Form


def contains(form: Form, check: Check, event: Event) -> Iterator[Finding]:
    offset = form.text.find(check.pattern)
    while offset >= 0:
        yield Finding(check.pattern, offset)
        offset = form.text.find(check.pattern, offset + len(check.pattern))


def equals(form: Form, check: Check, event: Event) -> Iterator[Finding]:
    if form.text == check.pattern:
        yield Finding(form.text)


def starts_with(form: Form, check: Check, event: Event) -> Iterator[Finding]:
    if form.text.startswith(check.pattern):
        yield Finding(check.pattern or form.text)


def ends_with(form: Form, check: Check, event: Event) -> Iterator[Finding]:
    if form.text.endswith(check.pattern):
        yield Finding(check.pattern, len(form.text) - len(check.pattern))
