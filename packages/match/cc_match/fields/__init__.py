"""One function for each field, named after it and listed in cc_rules.vocabulary.

It takes an event and returns the field's forms, or None if the event lacks the field.
"""

import re
from collections.abc import Callable
from copy import copy
from importlib import import_module

from cc_match.events.event import Event
from cc_match.events.forms import Form, Forms
from cc_match.fields.tool import input_key
from cc_rules.vocabulary import EVENTS, FIELD_ALIASES, FIELDS, Trait, field_named

_GATHER: dict[str, Callable[[Event], Forms]] = {
    name: getattr(import_module(f"{__name__}.{row.family}"), name) for name, row in FIELDS.items()
}
_KNOWN = {(name, kind) for name, row in FIELDS.items() for kind in row.events}
_ON_DISK = {name for name, row in FIELDS.items() if Trait.DISK in row.traits}
_FROM_ROOT = {name for name, row in FIELDS.items() if Trait.PATH in row.traits}


def forms_of(event: Event, field: str, rule_root: str | None = None) -> Forms:
    """Gathered once for each event, and only when a rule asks."""
    if field == "event_text" and event.kind != "tool" and field not in event.call.given:
        field = EVENTS[event.kind]
    key = (field, rule_root) if field in _FROM_ROOT else field
    if key in event.gathered:
        return event.gathered[key]
    if field in _FROM_ROOT:
        event = copy(event)
        event.rule_root = rule_root
    forms = event.gathered[key] = _gather(event, field)
    if isinstance(forms, list) and len(forms) == 1:
        event.lone_forms[key] = forms[0]
    return forms


def _gather(event: Event, field: str) -> Forms:
    call, name = event.call, FIELD_ALIASES.get(field, field)
    if name in call.given:
        is_list = Trait.LIST in field_named(name).traits
        texts = re.split(r"[,\n]", call.given[name].strip("[]")) if is_list else [call.given[name]]
        return [
            Form(text.strip(" '\"") if is_list else text) for text in texts if text or not is_list
        ]
    # As under Hookify, another tool's own `branch` or `prompt` is what a rule means by it.
    if (name, event.kind) not in _KNOWN or (event.kind == "tool" and field in call.input):
        return input_key(event, field)
    if not call.live and name in _ON_DISK:
        call.need_disk()
    return _GATHER[name](event)
