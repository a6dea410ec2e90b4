"""The literal, case-sensitive operators."""

from collections.abc import Iterator

from cc_match.events.event import Event
from cc_match.events.forms import Finding, Form
from cc_match.operators.pattern import Pattern


def contains(form: Form, pattern: Pattern, event: Event) -> Iterator[Finding]:
    offset = form.text.find(pattern.text)
    while offset >= 0:
        yield Finding(pattern.text, offset)
        offset = form.text.find(pattern.text, offset + len(pattern.text))


def equals(form: Form, pattern: Pattern, event: Event) -> Iterator[Finding]:
    if form.text == pattern.text:
        yield Finding(form.text)


def starts_with(form: Form, pattern: Pattern, event: Event) -> Iterator[Finding]:
    if form.text.startswith(pattern.text):
        yield Finding(pattern.text or form.text)


def ends_with(form: Form, pattern: Pattern, event: Event) -> Iterator[Finding]:
    if form.text.endswith(pattern.text):
        yield Finding(pattern.text, len(form.text) - len(pattern.text))
