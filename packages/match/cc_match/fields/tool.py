"""Fields of any tool call."""

from __future__ import annotations

from cc_log.lean import dumps
from cc_match.forms import Form
from cc_rules.vocabulary import EVENTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from cc_match.events.event import Event, Forms


def event_text(event: Event) -> Forms:
    """What a plain pattern reads on this kind of event."""
    if event.kind == "tool":
        return [Form("\n".join(texts_in(event.call.input)))]
    return event.forms(EVENTS[event.kind], event.rule_root)


def tool_name(event: Event) -> Forms:
    name = event.call.tool
    return [Form("Agent"), Form("Task")] if name in ("Agent", "Task") else [Form(name)]


def tool_input(event: Event) -> Forms:
    return [Form("\n".join(texts_in(event.call.input))), Form(dumps(event.call.input).decode())]


def input_key(event: Event, field: str) -> Forms:
    """Any key of the input; dots lead into nested objects."""
    if event.kind != event.call.kind:
        return None  # a shell command's input says nothing of a file that it touches
    path = field.removeprefix("tool_input.")
    value: object = event.call.input
    for key in [path] if path in event.call.input else path.split("."):
        if not isinstance(value, dict) or value.get(key) is None:
            return None
        value = value[key]
    if isinstance(value, str):
        return [Form(value)]
    # JSON spells `true`, Hookify `True`; a list or object also offers each text in it.
    return [
        Form(text) for text in dict.fromkeys([dumps(value).decode(), str(value), *texts_in(value)])
    ]


def texts_in(value: object) -> Iterator[str]:
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, (dict, list)):
            pending += reversed(item.values() if isinstance(item, dict) else item)
        elif item is not None:
            yield str(item)
