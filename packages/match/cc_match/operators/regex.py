"""Python regexes, under a limit on CPU time."""

import re
import warnings
from collections.abc import Iterator
from functools import lru_cache

from cc_match.events.event import Event
from cc_match.events.forms import Finding, Form, PathForm
from cc_match.operators.pattern import Pattern
from cc_match.system.deadlines import within
from cc_match.system.limits import REGEX_SECONDS


@lru_cache(maxsize=10_000)
def compiled(regex: str, case_sensitive: bool) -> re.Pattern[str]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return re.compile(regex, 0 if case_sensitive else re.IGNORECASE)


def regex_match(form: Form, pattern: Pattern, event: Event) -> Iterator[Finding]:
    if isinstance(form, PathForm) and form.place == "relative" and _is_excepted(form.text, pattern):
        return
    matches = compiled(pattern.text, pattern.rule["case_sensitive"]).finditer(form.text)
    seconds = REGEX_SECONDS * (1 + len(form.text) // 1_000_000)
    while match := within(event.call.allot(seconds), "its regex", lambda: next(matches, None)):
        yield Finding(match[0], match.start())
        if not match[0]:
            return  # a regex that matches nothing matches everywhere


def _is_excepted(path: str, pattern: Pattern) -> bool:
    """An exception such as `(?!.*/tests/)` counts on a slash that a relative path lacks."""
    lenient = re.sub(r"(?<!\\)\(\?<?!", "(?:|", pattern.text)

    def matches(regex: str) -> bool:
        search = compiled(regex, pattern.rule["case_sensitive"]).search
        return bool(within(REGEX_SECONDS, "its regex", lambda: search(f"/{path}")))

    return lenient != pattern.text and not matches(pattern.text) and matches(lenient)
