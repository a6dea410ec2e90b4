"""Fields of the session so far, and of the earlier steps of the same command."""

import re
from collections.abc import Callable, Iterable, Iterator

from cc_match.events.effects import WORD_BREAK, effects_of_steps
from cc_match.events.event import Event
from cc_match.events.forms import CommandForm, Form, Forms, Parts
from cc_match.events.unforeseen import unforeseen_edits
from cc_match.git.state import ignored
from cc_match.session.history import Effect, History
from cc_match.shell.command import Command

Spell = Callable[[str], Iterable[Form]]

_NEWEST = 20  # edits that git is asked about first; the rest matter only if it ignores all these
_PROSE = re.compile(
    r"\.(md|mdx|rst|adoc|png|jpe?g|gif)$|/(LICEN[CS]E|NOTICE|AUTHORS|CHANGELOG|CHANGES|README)(\.txt)?$"
    r"|/(?!requirements|constraints|CMakeLists)[^/]*\.txt$"
)


def ran(event: Event) -> Forms:
    return _forms(_history(event).lists["ran"], command_forms)


def ran_since_edit(event: Event) -> Forms:
    return _forms(_since_edit(event, "ran"), command_forms)


def ran_since_code_edit(event: Event) -> Forms:
    return _forms(_since_edit(event, "ran", _PROSE), command_forms)


def used(event: Event) -> Forms:
    return _forms(_history(event).lists["used"], lambda name: [Form(name)])


def used_since_edit(event: Event) -> Forms:
    return _forms(_since_edit(event, "used"), lambda name: [Form(name)])


def edited(event: Event) -> Forms:
    return _forms(_history(event).lists["edited"], event.plain_path_forms)


def read(event: Event) -> Forms:
    return _forms(_history(event).lists["read"], event.plain_path_forms)


def runs_not_counted(event: Event) -> Iterator[tuple[Form, str]]:
    """Commands that a rule may have hoped for, newest first, each with why it would not count."""
    history = _history(event)
    voided = [
        (when, entry, "a file has changed since") for entry, when in history.lists["ran"].items()
    ]
    for _, entry, why in sorted([*history.doubts, *voided], reverse=True):
        yield command_forms(entry)[0], why


def command_forms(entry: str) -> list[Form]:
    return [CommandForm(Command(entry.split(WORD_BREAK)))]


def _forms(entries: Iterable[str], spell: Spell) -> Forms:
    """Newest first. A search that ends early builds only what it saw."""
    return Parts(lambda: (form for entry in reversed(list(entries)) for form in spell(entry)))


def _since_edit(event: Event, verb: str, harmless: re.Pattern[str] | None = None) -> list[str]:
    history = _history(event, unforeseen_edits(event.call))
    edits = history.lists["edited"]
    paths = sorted(edits, key=edits.__getitem__, reverse=True)
    paths = [path for path in paths if not harmless.search(path)] if harmless else paths
    newest, rest = paths[:_NEWEST], paths[_NEWEST:]
    counted = set(newest) - ignored(newest) or set(rest) - ignored(rest)
    last = max(map(edits.__getitem__, counted), default=float("-inf"))
    return [entry for entry, when in history.lists[verb].items() if when > last]


def _history(event: Event, first: Iterable[Effect] = ()) -> History:
    history, step = event.call.history(), event.step
    steps = effects_of_steps(event.earlier_steps(), step.after, event.call.root) if step else ()
    return history.followed_by([*first, *steps])
