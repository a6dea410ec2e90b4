"""Fields of the session so far, and of the earlier steps of the same command."""

from __future__ import annotations

from cc_match.effects import WORD_BREAK, effects_of_steps
from cc_match.forms import CommandForm, Form
from cc_match.history import History, Ledger
from cc_match.shell.command import Command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cc_match.checks import Check
    from cc_match.events.event import Event


def ran(event: Event) -> Ledger:
    return Ledger(_history(event).lists()["ran"], _command)


def ran_since_edit(event: Event) -> Ledger:
    return Ledger(_history(event).lists()["ran_since_edit"], _command)


def used(event: Event) -> Ledger:
    return Ledger(_history(event).lists()["used"], lambda name: [Form(name)])


def used_since_edit(event: Event) -> Ledger:
    return Ledger(_history(event).lists()["used_since_edit"], lambda name: [Form(name)])


def edited(event: Event) -> Ledger:
    return Ledger(_history(event).lists()["edited"], event.plain_path_forms)


def read(event: Event) -> Ledger:
    return Ledger(_history(event).lists()["read"], event.plain_path_forms)


def why_not_counted(check: Check, event: Event) -> str:
    """Without this Claude would run `pytest | tail` again and again."""
    for _, entry, why in reversed(_history(event).doubts):
        (form,) = _command(entry)
        if next(check.find(form, check, event), None):
            return f"`{form.text}` did not count: {why}."
    for form in ran(event).holding(check.needed_words):
        if next(check.find(form, check, event), None):
            return f"`{form.text}` did not count: a file has changed since."
    return ""


def _history(event: Event) -> History:
    history = event.call.history()
    if not event.step:
        return history
    history = History(history.lists(), history.doubts)
    for effect in effects_of_steps(event.earlier_steps(), event.step.after, event.call.root):
        history.apply(effect)
    return history


def _command(entry: str) -> list[Form]:
    return [CommandForm(Command(entry.split(WORD_BREAK)))]
