"""Python regexes, under a limit on CPU time."""

import re
import signal
import warnings
from collections.abc import Iterator
from functools import lru_cache

from cc_match.events.event import Event
from cc_match.events.forms import Finding, Form
from cc_match.operators.pattern import Pattern
from cc_match.system.limits import CALL_SECONDS, REGEX_SECONDS, CheckFailed


@lru_cache(maxsize=10_000)
def compiled(regex: str, case_sensitive: bool) -> re.Pattern[str]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return re.compile(regex, 0 if case_sensitive else re.IGNORECASE)


def regex_match(form: Form, pattern: Pattern, event: Event) -> Iterator[Finding]:
    matches = compiled(pattern.text, pattern.rule["case_sensitive"]).finditer(form.text)
    seconds = REGEX_SECONDS * (1 + len(form.text) // 1_000_000)
    while match := _next_within(seconds, matches, event):
        yield Finding(match[0], match.start())
        if not match[0]:
            return  # a regex that matches nothing matches everywhere


def _next_within(
    seconds: float, matches: Iterator[re.Match[str]], event: Event
) -> re.Match[str] | None:
    left = event.call.seconds_left()
    if left <= 0:
        raise CheckFailed(f"the checks on this call took more than {CALL_SECONDS:g} s")
    signal.setitimer(signal.ITIMER_VIRTUAL, min(seconds, left))
    try:
        return next(matches, None)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _interrupt(*_: object) -> None:
    raise CheckFailed("its regex ran out of CPU time")


signal.signal(signal.SIGVTALRM, _interrupt)
