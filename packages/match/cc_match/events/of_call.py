"""The events that a call amounts to: itself, and the files that a shell command touches."""

import os
import re
from collections.abc import Iterator

from cc_match.events import pull_requests
from cc_match.events.call import Call
from cc_match.events.changeset import Changeset
from cc_match.events.commits import commit_by
from cc_match.events.edit import ToolEdit
from cc_match.events.event import Event
from cc_match.events.patches import PATCH_TOOL, parts_of
from cc_match.events.touched import Touched, TouchedElsewhere
from cc_match.shell import mcp
from cc_match.shell.command import Command, workplace
from cc_match.shell.files import Touch, touches
from cc_match.shell.folders import files_below
from cc_match.system.limits import CheckFailed, NotJudged
from cc_rules.checkout import git_dir, git_root
from cc_rules.paths import absolute, relative
from cc_rules.vocabulary import CHANGESETS

_MENTION = re.compile(r'(?<!\S)@(?:"([^"]+)"|(\S+))')
_JUDGED = ("bash", "file", "read", "tool", "prompt", "stop")


def events_of(call: Call) -> list[Event]:
    if call.kind not in _JUDGED:
        return []
    if call.tool == PATCH_TOOL:
        return list(_of_patch(call))
    path = call.named_path() if call.kind in ("file", "read") else ""
    own = Event(call.kind, call, path, ToolEdit(path, call) if call.kind == "file" else None)
    try:
        if call.kind == "bash":
            return [own, *_of_steps(call)]
        return [own, *_of_mcp(call)] if call.kind == "tool" else [own]
    except CheckFailed as error:
        return [own, *_unknown(("file", "read", *CHANGESETS), call, error)]


def _unknown(kinds: tuple[str, ...], call: Call, why: CheckFailed | NotJudged) -> Iterator[Event]:
    for kind in kinds:
        event = Event(kind, call)
        event.failure = why
        yield event


def about(kind: str, changeset: Changeset, call: Call, step: Command | None = None) -> Event:
    event = Event(kind, call, step=step)
    event.changeset = changeset
    return event


def _changeset_of(step: Command, call: Call) -> Iterator[Event]:
    if step.inert_options or step.is_remote:
        return
    if not step.is_git("commit"):
        yield about("pr", pull_requests.of_command(step, call), call, step)
    elif not _concludes_a_merge(step, call):
        yield about("commit", commit_by(step, call), call, step)


def _concludes_a_merge(step: Command, call: Call) -> bool:
    root = git_root(workplace(step)) if call.live else None
    return bool(root and os.path.exists(f"{git_dir(root)}/MERGE_HEAD"))


def mentioned_files(call: Call) -> list[Event]:
    """Those that `@path` in a prompt makes Claude Code read."""
    names = (quoted or bare.partition("#")[0] for quoted, bare in _MENTION.findall(call.prompt))
    spellings = (each for name in names for each in (name, name.rstrip(".,;:!?)'\"")))
    paths = dict.fromkeys(absolute(name, call.cwd) for name in spellings if name.isprintable())
    return [Event("read", call, path, tool="Read") for path in paths if os.path.isfile(path)]


def _of_patch(call: Call) -> Iterator[Event]:
    for tool, given, target in parts_of(str(call.input.get("patch"))):
        part = call.as_tool(tool, given)
        path = part.named_path()
        if target:
            target = absolute(target, call.cwd)
            yield from _events(Touch("write", target, source=path, method="move"), part, None)
        if target or given.keys() == {"file_path"}:
            yield from _events(Touch("delete", path), part, None)
        if given.get("edits") or "content" in given:
            yield Event("file", part, target or path, ToolEdit(path, part))


def _of_mcp(call: Call) -> Iterator[Event]:
    if pull_requests.MCP_TWIN.fullmatch(call.tool):
        yield about("pr", pull_requests.of_tool(call), call)
    elif call.command is not None:
        yield from (Event("bash", call), *_of_steps(call))
    for touch in mcp.touches(call.tool, call.input, call.root):
        yield from _events(touch, call, None)


def _of_steps(call: Call) -> Iterator[Event]:
    for step in call.script.commands:
        try:
            for touch in touches(step):
                if call.seconds_left() < 0:
                    raise CheckFailed("the command touches too many files to check in time")
                yield from _events(touch, call, step)
        except NotJudged as why:
            yield from _unknown(("file", "read"), call, why)
        if step.is_git("commit") or pull_requests.is_about_one(step):
            yield from _changeset_of(step, call)


def _events(touch: Touch, call: Call, step: Command | None) -> Iterator[Event]:
    """A folder that is copied or deleted also stands for each file in it."""
    if touch.verb == "read":
        yield Event("read", call, touch.path, step=step)
        return
    is_remote = step is not None and step.is_remote
    yield Event(
        "file", call, touch.path, (TouchedElsewhere if is_remote else Touched)(touch, call), step
    )
    folder = touch.source or (touch.path if touch.verb == "delete" else "")
    if (
        folder
        and call.live
        and not is_remote
        and os.path.isdir(folder)
        and not os.path.islink(folder)
    ):
        for path in files_below(folder):
            target = absolute(f"./{relative(path, folder)}", touch.path)
            change = Touched(
                Touch(touch.verb, target, None, touch.source and path, touch.method), call
            )
            change.goes_with_folder = change.deletes
            yield Event("file", call, target, change, step)
