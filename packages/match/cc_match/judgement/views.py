"""How a rule sees an event: at which steps of a command, and with which past of a renamed file."""

from functools import lru_cache

from cc_match.events.call import Call
from cc_match.events.difference import Difference
from cc_match.events.event import Event
from cc_match.events.forms import CommandForm, Form
from cc_match.rulebook.check import Check
from cc_match.rulebook.ready_rule import ReadyRule
from cc_match.shell.command import Command
from cc_match.shell.mentions import spellings
from cc_match.system.files import real
from cc_rules.paths import is_inside
from cc_rules.vocabulary import Trait


def views_of(event: Event, ready: ReadyRule) -> list[Event]:
    scope = ready.rule["scope"]
    views = _steps(ready, event) if event.kind == "bash" else [_past(ready, event)]
    return [v for v in views if not scope or any(is_inside(real(p), scope) for p in v.places())]


def _past(ready: ReadyRule, event: Event) -> Event:
    if (
        isinstance(change := event.change, Difference)
        and change.source
        and ready.has(Trait.CONTENT)
    ):
        # A renamed file keeps its old findings only under the rules that already covered it.
        old = _event_at(change.source, event.call)
        if any(check.test(old) is None for check in ready.checks if check.name == "file_path"):
            return Event("file", event.call, event.path, change.afresh(), tool=event.tool)
    return event


@lru_cache(maxsize=1)  # so that all rules share its forms
def _event_at(path: str, call: Call) -> Event:
    return Event("file", call, path)


def _steps(ready: ReadyRule, whole: Event) -> list[Event]:
    """The steps that the rule's conditions on `command` point at, if those hold at all."""
    anchors = [
        c
        for c in ready.checks
        if c.name in ("command", "event_text") and not c.negated and c.cost < 10
    ]
    if any(check.test(whole) is None for check in anchors):
        return [whole]
    steps = [step for step in whole.call.script.commands if step.words]
    if anchors:
        chosen = [step for step in steps if all(_points_at(c, step, whole) for c in anchors)]
    else:
        chosen = [step for step in steps if step.program not in ("cd", "pushd", "popd")]
    inner = [step for step in chosen if not step.is_wrapper or "script_from" in ready.fields]
    return [Event("bash", whole.call, step=step) for step in inner or chosen or steps[-1:]]


def _points_at(check: Check, step: Command, whole: Event) -> bool:
    forms = [CommandForm(step), *map(Form, spellings(step) if check.operator != "runs" else ())]
    return any(next(check.find(form, check, whole), None) for form in forms)
