"""ast-grep patterns, such as `print($$$)`, in the language of the event's file."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from cc_match.code.trees import Node, language_of, parse_code
from cc_match.events.event import Event
from cc_match.events.forms import Finding, Form
from cc_match.operators.pattern import Pattern
from cc_match.system.deadlines import apart, is_long
from cc_match.system.limits import StandsAside

# Alone, a call reads as a conversion or a declaration in these languages.
_CALL_CONTEXTS = {"go": "func f() {{ {} }}", "c": "void f() {{ {}; }}", "cpp": "void f() {{ {}; }}"}


def ast_match(form: Form, pattern: Pattern, event: Event) -> Iterator[Finding]:
    language = "bash" if event.kind == "bash" else language_of(event.path)
    if language is None:
        raise StandsAside
    if not pattern.negated and not form.may_hold(_names(pattern)):
        return
    search = partial(_search, parse_code(form.text, language), pattern, language)
    found = apart("its ast-grep pattern", search) if is_long(form.text) else search()
    if found is None:
        raise StandsAside
    yield from (Finding(form.text[start:end], start) for start, end in found)


def _names(pattern: Pattern) -> list[list[str]]:
    """Those that a match must hold, so that a file without them need not be parsed."""
    code = pattern.given.get("pattern") if isinstance(pattern.given, dict) else pattern.text
    bare = (
        re.sub(r"(?s)(#|//|/\*|--).*", "", code) if isinstance(code, str) and code.isascii() else ""
    )
    return [[name.lower()] for name in re.findall(r"(?<![\w$])[A-Za-z_]\w*", bare)]


def _search(tree: Node, pattern: Pattern, language: str) -> list[tuple[int, int]] | None:
    """None if the pattern means nothing in this language."""
    code: str | dict[str, str] = pattern.text
    if language in _CALL_CONTEXTS and pattern.text.endswith(")"):
        code = {"context": _CALL_CONTEXTS[language].format(code), "selector": "call_expression"}
    is_rule = isinstance(pattern.given, dict)
    search: dict[str, Any] = (
        pattern.prepared if is_rule else {"config": {"rule": {"pattern": code}}, "longer_than": 0}
    )
    try:
        spans = [node.range() for node in tree.find_all(search["config"])]
    except RuntimeError:
        return None
    long_enough = (span for span in spans if _lines(span) > search["longer_than"])
    return [(span.start.index, span.end.index) for span in long_enough]


def _lines(span: Node) -> int:
    return max(int(span.end.line - span.start.line) + (span.end.column > 0), 1)
