"""ast-grep patterns, such as `print($$$)`, in the language of the event's file."""

from __future__ import annotations

from cc_match.forms import Finding
from cc_match.limits import StandsAside

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from cc_match.checks import Check
    from cc_match.events.event import Event
    from cc_match.forms import Form

# Alone, a call reads as a conversion or a declaration in these languages.
_CALL_CONTEXTS = {"go": "func f() {{ {} }}", "c": "void f() {{ {}; }}", "cpp": "void f() {{ {}; }}"}


def ast_match(form: Form, check: Check, event: Event) -> Iterator[Finding]:
    if not check.negated and not form.may_hold(check.prepared):
        return
    from cc_match.code.trees import language_of, parse_code

    language = "bash" if event.kind == "bash" else language_of(event.path)
    if language is None:
        raise StandsAside
    tree, pattern = parse_code(form.text, language), check.pattern
    try:
        if language in _CALL_CONTEXTS and pattern.endswith(")"):
            context = _CALL_CONTEXTS[language].format(pattern)
            call: Any = {"context": context, "selector": "call_expression"}
            nodes = tree.find_all(pattern=call)
        else:
            nodes = tree.find_all(pattern=pattern)
    except RuntimeError:  # the pattern is not code in this language
        raise StandsAside from None
    for node in nodes:
        yield Finding(node.text(), node.range().start.index)
