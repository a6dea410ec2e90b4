"""Fields of the session so far, and of the earlier steps of the same command."""

from collections.abc import Callable, Iterable, Iterator

from cc_match.events.effects import WORD_BREAK, effects_of_steps
from cc_match.events.event import Event
from cc_match.events.forms import CommandForm, Form, Forms
from cc_match.session.history import History
from cc_match.shell.command import Command


class _Entries:
    """The forms of one list, newest first. A search that ends early builds only what it saw."""

    def __init__(self, event: Event, name: str, spell: Callable[[str], Iterable[Form]]) -> None:
        self.entries, self.spell = _history(event).lists[name], spell

    def __iter__(self) -> Iterator[Form]:
        return (form for entry in reversed(self.entries) for form in self.spell(entry))


def ran(event: Event) -> Forms:
    return _Entries(event, "ran", _command)


def ran_since_edit(event: Event) -> Forms:
    return _Entries(event, "ran_since_edit", _command)


def used(event: Event) -> Forms:
    return _Entries(event, "used", lambda name: [Form(name)])


def used_since_edit(event: Event) -> Forms:
    return _Entries(event, "used_since_edit", lambda name: [Form(name)])


def edited(event: Event) -> Forms:
    return _Entries(event, "edited", event.plain_path_forms)


def read(event: Event) -> Forms:
    return _Entries(event, "read", event.plain_path_forms)


def runs_not_counted(event: Event) -> Iterator[tuple[Form, str]]:
    """Commands that a rule may have hoped for, each with why it would not count."""
    for _, entry, why in reversed(_history(event).doubts):
        yield _command(entry)[0], why
    yield from ((form, "a file has changed since") for form in ran(event) or ())


def _history(event: Event) -> History:
    history = event.call.history()
    if not event.step:
        return history
    history = History(history.lists, history.doubts)
    for effect in effects_of_steps(event.earlier_steps(), event.step.after, event.call.root):
        history.apply(effect)
    return history


def _command(entry: str) -> list[Form]:
    return [CommandForm(Command(entry.split(WORD_BREAK)))]
