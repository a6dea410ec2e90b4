"""Fields of one step of a shell command: what it is given, and what it would destroy or show."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress

from cc_match.events.event import Event
from cc_match.events.forms import CommandForm, Form, Forms
from cc_match.fields.place import checkout_of, kind_of_folder
from cc_match.git import git
from cc_match.shell.command import Command, is_known, workplace
from cc_match.shell.files import restored
from cc_match.shell.flow import is_shown, script_sources
from cc_match.shell.listings import find_parts
from cc_match.system.files import in_real_folder, real
from cc_match.system.limits import CheckFailed
from cc_rules.checkout import git_root, main_checkout
from cc_rules.paths import absolute, home_folder, is_absolute, is_inside

_NARROWS_A_FIND = re.compile(
    r"-i?(l?name|path|wholename|regex)|-empty|-size|-newer|-user|-prune|-xtype"
)
_VARIABLE = re.compile(r"\$(?:(\w+)|\{(\w+)\})")


def arguments(event: Event) -> Forms:
    """Each argument by itself, and the text on its stdin."""
    if not (step := event.step):
        return None
    values = (value for _, value, _ in step.arguments.options)
    return [Form(text) for text in dict.fromkeys((*step.words[1:], *values, step.stdin)) if text]


def environment(event: Event) -> Forms:
    return (
        None
        if not event.step
        else [Form(f"{name}={value}") for name, value in event.step.environment.items()]
    )


def script_from(event: Event) -> Forms:
    return (
        None
        if not event.step
        else list(map(CommandForm, script_sources(event.step, event.call.script.commands)))
    )


def prints(event: Event) -> Forms:
    """The names of the variables whose values it shows, or `*` for all."""
    step = event.step
    if (
        not step
        or step.program not in ("echo", "printf", "printenv", "env", "set", "export")
        or not is_shown(step)
    ):
        return None
    if step.program in ("echo", "printf"):
        unknown = (word for word in step.words if not is_known(word) and "$(" not in word)
        return [
            Form(bare or braced) for word in unknown for bare, braced in _VARIABLE.findall(word)
        ]
    if step.program == "printenv" and step.arguments.operands:
        return list(map(Form, step.arguments.operands))
    if step.words[1:] not in ([], ["-p"], ["-0"]):
        return None
    taker = step.piped_to
    while taker and (taker.program not in ("grep", "egrep", "rg") or taker.arguments.has("-v")):
        taker = taker.piped_to
    return (
        [Form(name) for name in re.findall(r"\w+", " ".join(taker.words[1:]))]
        if taker
        else [Form("*")]
    )


def destroys(event: Event) -> Forms:
    step = event.step
    if not step or step.inert_options:
        return None
    kinds = (
        _lost_in_git(step, event)
        if step.program == "git"
        else (_kind(p, event) for p in _swept(step))
    )
    return [Form(kind) for kind in dict.fromkeys(kinds) if kind]


def _swept(step: Command) -> Iterator[str]:
    """The folders that it would remove or empty."""
    given = step.arguments
    words: list[str] = []
    if step.program in ("rimraf", "trash") or (
        step.program == "rm" and given.has("-r", "-R", "--recursive")
    ):
        words = given.operands
    elif step.program == "rsync" and any(
        name.startswith("--delete") for name, _, _ in given.options
    ):
        words = (
            given.operands[1:][-1:] if not given.has("--exclude", "--include", "--filter") else []
        )
    elif step.program == "find" and not any(
        map(_NARROWS_A_FIND.fullmatch, (parts := find_parts(step))[1])
    ):
        runs_rm = "rm" in step.words or (step.piped_to and "rm" in step.piped_to.words)
        words = parts[0] if "-delete" in parts[1] or runs_rm else []
    for word in filter(is_known, words):
        is_placed = (
            word.startswith("~")
            or is_absolute(word)
            or not (step.is_lost or (step.is_remote and not step.cwd))
        )
        if word and is_placed:
            yield absolute(re.sub(r"(^|/)\*$", r"\1.", word), step.cwd)


def _kind(path: str, event: Event) -> str:
    if (kind := kind_of_folder(path)) or event.is_remote:
        return kind
    path, project = (
        in_real_folder(path),
        checkout_of(event.call),
    )
    if is_inside(real(home_folder()), path):
        return "home"
    if not git_root(project):
        return ""
    if re.fullmatch(r"/\.git(/objects|/refs)?", path.removeprefix(main_checkout(project))):
        return "repository"
    return "project" if is_inside(project, path) else ""


def _lost_in_git(step: Command, event: Event) -> Iterator[str]:
    """Git is asked if there is anything to lose, unless the command takes all there could be."""
    given, folder = step.arguments, workplace(step)
    names = given.operands[1:]
    is_forced = given.has("-f", "--force", "--discard-changes")
    many = [
        n
        for n in restored(step)
        if n.startswith(":") or "*" in n or os.path.isdir(absolute(n, folder))
    ]
    is_everything = any(name.rstrip("/") in (".", ":", "*") for name in restored(step))
    if is_everything or (
        step.is_git("checkout", "switch") and is_forced and not given.after_dashes
    ):
        yield "edits"
    elif many:
        yield "edits" * _says(event, folder, "status", "--porcelain", "-uno", "--", *many)
    elif step.is_git("worktree") and names[:1] == ["remove"] and is_forced:
        yield "edits" * any(
            _says(event, absolute(name, folder), "status", "--porcelain") for name in names[1:]
        )
    elif step.is_git("update-ref") and given.has("-d"):
        yield "commits" * _is_unmerged(names[:1], event, folder)
    elif step.is_git("branch") and (given.has("-D") or (given.has("-d", "--delete") and is_forced)):
        is_merged = (
            step.within and step.within.piped_from and "--merged" in (event.call.command or "")
        )
        yield "commits" * (
            not is_merged and not given.has("-r") and _is_unmerged(names, event, folder)
        )


def _is_unmerged(names: list[str], event: Event, folder: str) -> bool:
    if not names or not all(map(is_known, names)):
        return True
    names = [name.removeprefix("refs/heads/") for name in names]
    others = [*(f"--exclude={name}" for name in names), "--branches", "--remotes", "--tags"]
    return any(
        _says(event, folder, "rev-list", "-1", f"refs/heads/{n}", "--not", *others) for n in names
    )


def _says(event: Event, folder: str, *arguments: str) -> bool:
    """What git cannot find, the command would not find either."""
    event.call.need_disk()
    with suppress(CheckFailed):
        return not event.is_remote and bool(git(folder, *arguments))
    return False
