"""The events that a call amounts to: itself, and the files that a shell command touches."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from cc_match.events import pull_requests
from cc_match.events.call import Call
from cc_match.events.change import Change
from cc_match.events.changeset import Changeset
from cc_match.events.commits import commit_by
from cc_match.events.edit import ToolEdit
from cc_match.events.event import Event
from cc_match.events.forms import Form
from cc_match.shell.command import Command, workplace
from cc_match.shell.files import Touch, touches
from cc_match.shell.folders import files_below
from cc_match.system.files import absolute
from cc_match.system.limits import CheckFailed, NotJudged
from cc_rules.checkout import git_dir, git_root
from cc_rules.vocabulary import CHANGESETS

_MENTION = re.compile(r'(?<!\S)@(?:"([^"]+)"|(\S+))')
_JUDGED = ("bash", "file", "read", "tool", "prompt", "stop")


class ShellChange(Change):
    def __init__(self, touch: Touch, call: Call) -> None:
        super().__init__(touch.path, call)
        self.touch = touch
        self.deletes = touch.verb == "delete"
        self.source = touch.source

    @cached_property
    def after(self) -> str | None:
        verb, text = self.touch.verb, self.touch.text
        if text is None or verb == "write":
            return text
        return self.before + text if verb == "append" and self.before is not None else None

    def new_text(self) -> list[Form] | None:
        text = self.touch.text
        if text is not None and self.touch.verb == "append":
            return [_Appended(text, self)]
        return None if text is None else [Form(text, 1 if self.touch.verb == "write" else None)]


class _Appended(Form):
    """Its place in the file is looked up only once something is found in it."""

    def __init__(self, text: str, change: Change) -> None:
        super().__init__(text, line=1)
        self.change = change

    def first_line(self) -> int | None:
        with suppress(CheckFailed, NotJudged):
            return None if self.change.before is None else self.change.before.count("\n") + 1
        return None


def events_of(call: Call) -> list[Event]:
    if call.kind not in _JUDGED:
        return []
    path = call.named_path() if call.kind in ("file", "read") else ""
    own = Event(call.kind, call, path, ToolEdit(path, call) if call.kind == "file" else None)
    try:
        if call.kind == "bash":
            return [own, *_touched(call), *_changesets(call)]
        is_pr = call.kind == "tool" and pull_requests.MCP_TWIN.fullmatch(call.tool)
        return [own, about("pr", pull_requests.of_tool(call), call)] if is_pr else [own]
    except CheckFailed as error:
        unknown = [Event(kind, call) for kind in ("file", "read", *CHANGESETS)]
        for event in unknown:
            event.failure = error
        return [own, *unknown]


def about(kind: str, changeset: Changeset, call: Call, step: Command | None = None) -> Event:
    event = Event(kind, call, step=step)
    event.changeset = changeset
    return event


def _changesets(call: Call) -> Iterator[Event]:
    for step in call.script.commands:
        if step.program in ("git", "gh") and not step.arguments.has("--help", "-h", "--dry-run"):
            if step.is_git("commit") and not _concludes_a_merge(step, call):
                yield about("commit", commit_by(step, call), call, step)
            elif pull_requests.is_about_one(step):
                yield about("pr", pull_requests.of_command(step, call), call, step)


def _concludes_a_merge(step: Command, call: Call) -> bool:
    root = git_root(workplace(step)) if call.live else None
    return bool(root and os.path.exists(f"{git_dir(root)}/MERGE_HEAD"))


def mentioned_files(call: Call) -> list[Event]:
    """Those that `@path` in a prompt makes Claude Code read."""
    names = (quoted or bare.partition("#")[0] for quoted, bare in _MENTION.findall(call.prompt))
    spellings = (each for name in names for each in (name, name.rstrip(".,;:!?)'\"")))
    paths = dict.fromkeys(absolute(name, call.cwd) for name in spellings if name.isprintable())
    return [Event("read", call, path, tool="Read") for path in paths if os.path.isfile(path)]


def _touched(call: Call) -> Iterator[Event]:
    for step in call.script.commands:
        for touch in touches(step):
            if call.seconds_left() < 0:
                raise CheckFailed("the command touches too many files to check in time")
            if touch.verb == "read":
                yield Event("read", call, touch.path, step=step)
            else:
                yield from (Event("file", call, c.path, c, step) for c in _changes(touch, call))


def _changes(touch: Touch, call: Call) -> Iterator[Change]:
    """A folder that is copied or deleted also stands for each file in it."""
    yield ShellChange(touch, call)
    folder = touch.source or (touch.path if touch.verb == "delete" else "")
    if folder and call.live and os.path.isdir(folder) and not os.path.islink(folder):
        for path in files_below(folder):
            target = os.path.join(touch.path, os.path.relpath(path, folder))
            change = ShellChange(Touch(touch.verb, target, source=touch.source and path), call)
            change.goes_with_folder = change.deletes
            yield change
