"""Python regexes, under a limit on CPU time."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # `signal` would import enum

from cc_match.forms import Finding
from cc_match.limits import CALL_SECONDS, REGEX_SECONDS, CheckFailed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from re import Match

    from cc_match.checks import Check
    from cc_match.events.event import Event
    from cc_match.forms import Form


def regex_match(form: Form, check: Check, event: Event) -> Iterator[Finding]:
    if not form.may_hold(check.prepared):
        return
    from cc_match.regexes import compiled

    matches = compiled(check.pattern, check.rule["case_sensitive"]).finditer(form.text)
    seconds = REGEX_SECONDS * (1 + len(form.text) // 1_000_000)
    while match := _next_within(seconds, matches, event):
        yield Finding(match[0], match.start())
        if not match[0]:
            return  # a regex that matches nothing matches everywhere


def _next_within(seconds: float, matches: Iterator[Match[str]], event: Event) -> Match[str] | None:
    left = event.call.seconds_left()
    if left <= 0:
        raise CheckFailed(f"the checks on this call took more than {CALL_SECONDS:g} s")
    _signal.setitimer(_signal.ITIMER_VIRTUAL, min(seconds, left))
    try:
        return next(matches, None)
    finally:
        _signal.setitimer(_signal.ITIMER_VIRTUAL, 0)


def _interrupt(*_: object) -> None:
    raise CheckFailed("its regex ran out of CPU time")


_signal.signal(_signal.SIGVTALRM, _interrupt)
