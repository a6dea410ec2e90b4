"""The events inside a shell command: its steps, and the files that it touches."""

from __future__ import annotations

import os

from cc_match.events.change import Change
from cc_match.events.event import Event
from cc_match.forms import CommandForm, Form
from cc_match.lean import cached
from cc_match.shell.files import Touch, touches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from cc_match.checks import Check
    from cc_match.events.call import Call
    from cc_match.shell.command import Command


class ShellChange(Change):
    def __init__(self, touch: Touch, call: Call) -> None:
        super().__init__(touch.path, call)
        self.touch = touch
        self.deletes = touch.verb == "delete"
        self.source = touch.source

    @cached
    def after(self) -> str | None:
        verb, text = self.touch.verb, self.touch.text
        if text is None or verb == "write":
            return text
        return self.before + text if verb == "append" and self.before is not None else None

    def new_text(self) -> list[Form] | None:
        text = self.touch.text
        return None if text is None else [Form(text, 1 if self.touch.verb == "write" else None)]


def file_events(call: Call, kind: str, whole_folders: bool) -> Iterator[Event]:
    """With `whole_folders`, a deleted folder also stands for each file in it."""
    for step in call.script.commands:
        for touch in touches(step):
            if touch.verb == "read" and kind == "read":
                yield Event(kind, call, touch.path, step=step)
            elif touch.verb != "read" and kind == "file":
                for each in _with_contents(touch, call, whole_folders):
                    yield Event(kind, call, each.path, ShellChange(each, call), step)


def step_events(call: Call, anchors: list[Check]) -> list[Event]:
    """The steps that a rule's conditions on `command` point at. Its other fields are read there."""
    steps = [step for step in call.script.commands if step.words]
    chosen = [step for step in steps if anchors and all(_points_at(c, step, call) for c in anchors)]
    if not anchors:
        chosen = [step for step in steps if step.program not in ("cd", "pushd", "popd")]
    inner = [step for step in chosen if not step.is_wrapper]
    return [Event("bash", call, step=step) for step in inner or chosen or steps[-1:]]


def _points_at(check: Check, step: Command, call: Call) -> bool:
    from cc_match.shell.mentions import spellings

    forms = [
        CommandForm(step),
        *(Form(text) for text in spellings(step) if check.operator != "runs"),
    ]
    return any(next(check.find(form, check, call.event), None) for form in forms)


def _with_contents(touch: Touch, call: Call, whole_folders: bool) -> Iterator[Touch]:
    yield touch
    folder = touch.source or (touch.path if touch.verb == "delete" and whole_folders else "")
    if folder and call.live and os.path.isdir(folder) and not os.path.islink(folder):
        from cc_match.shell.folders import files_below

        for path in files_below(folder):
            yield Touch(
                touch.verb, touch.path + path.removeprefix(folder), source=touch.source and path
            )
