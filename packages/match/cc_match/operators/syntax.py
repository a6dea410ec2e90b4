"""ast-grep patterns, such as `print($$$)`, in the language of the event's file."""

from collections.abc import Iterator
from functools import partial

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
    search = partial(_search, parse_code(form.text, language), pattern.text, language)
    found = apart("its ast-grep pattern", search) if is_long(form.text) else search()
    if found is None:
        raise StandsAside
    yield from (Finding(form.text[start:end], start) for start, end in found)


def _search(tree: Node, code: str, language: str) -> list[tuple[int, int]] | None:
    """None if the pattern is not code in this language."""
    pattern: str | dict[str, str] = code
    if language in _CALL_CONTEXTS and code.endswith(")"):
        pattern = {"context": _CALL_CONTEXTS[language].format(code), "selector": "call_expression"}
    try:
        spans = [node.range() for node in tree.find_all(pattern=pattern)]
    except RuntimeError:
        return None
    return [(span.start.index, span.end.index) for span in spans]
