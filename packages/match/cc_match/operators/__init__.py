"""One function for each operator, named after it and listed in cc_rules.vocabulary.

It takes a form, a pattern and the event, and yields what it finds, in the order of the text. It is
never asked about its `not_` twin, which holds when nothing is found.
"""

from collections.abc import Callable, Iterator
from importlib import import_module

from cc_match.events.event import Event
from cc_match.events.forms import Finding, Form
from cc_match.operators.pattern import Pattern
from cc_rules.vocabulary import OPERATORS

FINDERS: dict[str, Callable[[Form, Pattern, Event], Iterator[Finding]]] = {
    name: getattr(import_module(f"{__name__}.{row.family}"), name)
    for name, row in OPERATORS.items()
}
