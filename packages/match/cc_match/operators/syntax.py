"""ast-grep patterns, such as `print($$$)`, in the language of the event's file."""

from collections.abc import Iterator

from cc_match.code.trees import language_of, parse_code
from cc_match.events.event import Event
from cc_match.events.forms import Finding, Form
from cc_match.operators.pattern import Pattern
from cc_match.system.limits import StandsAside

# Alone, a call reads as a conversion or a declaration in these languages.
_CALL_CONTEXTS = {"go": "func f() {{ {} }}", "c": "void f() {{ {}; }}", "cpp": "void f() {{ {}; }}"}


def ast_match(form: Form, pattern: Pattern, event: Event) -> Iterator[Finding]:
    language = "bash" if event.kind == "bash" else language_of(event.path)
    if language is None:
        raise StandsAside
    tree, code = parse_code(form.text, language), pattern.text
    try:
        if language in _CALL_CONTEXTS and code.endswith(")"):
            context = _CALL_CONTEXTS[language].format(code)
            call = {"context": context, "selector": "call_expression"}
            nodes = tree.find_all(pattern=call)
        else:
            nodes = tree.find_all(pattern=code)
    except RuntimeError:  # the pattern is not code in this language
        raise StandsAside from None
    for node in nodes:
        yield Finding(node.text(), node.range().start.index)
