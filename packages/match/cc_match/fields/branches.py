"""The branch that an action is on, and those that a push would change."""

import os
from collections.abc import Iterator
from fnmatch import fnmatchcase

from cc_match.events.event import Event
from cc_match.events.forms import Form, Forms
from cc_match.git import git
from cc_match.git.state import current_branch
from cc_match.shell.command import Command, is_known, workplace
from cc_match.system.limits import NotJudged
from cc_rules.checkout import git_root
from cc_rules.paths import absolute, is_inside

_DETACHED = "HEAD"
_CREATE = ("-b", "-B", "-c", "-C", "--create", "--force-create", "--orphan")


def branch(event: Event) -> Forms:
    name = _branch(event)
    return [Form(name)] if name else None


def pushes(event: Event) -> Forms:
    step = event.step
    if not step or not step.is_git("push") or step.inert_options:
        return None
    return [Form(name) for name in _pushed(step, event) if name]


def _pushed(step: Command, event: Event) -> Iterator[str | None]:
    arguments = step.arguments
    specs = arguments.operands[2:] or ["HEAD"] * (not arguments.has("--tags", "--delete", "-d"))
    for spec in ["*"] if arguments.has("--all", "--branches", "--mirror") else specs:
        name = spec.rpartition(":")[2].removeprefix("+").removeprefix("refs/heads/")
        asks_git = not is_known(spec) and ("--show-current" in spec or "--abbrev-ref HEAD" in spec)
        if name in ("HEAD", "@") or (asks_git and name.startswith(("$", "`"))):
            yield event.call.given.get("branch") or _branch(event)
        elif "*" in name:
            event.call.need_disk()
            listing = ("for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads")
            names = (
                os.fsdecode(git(workplace(step), *listing)).split()
                if git_root(workplace(step))
                else []
            )
            yield from (each for each in names if fnmatchcase(each, name))
        else:
            yield name


def _branch(event: Event) -> str | None:
    if event.call.is_past:
        raise NotJudged("the branch that a commit was made on")
    if event.is_remote or (event.step and event.step.is_lost and not event.path):
        return None
    event.call.need_disk()
    place = event.path or (workplace(event.step) if event.step else event.call.cwd)
    root = git_root(place)
    current, previous = root and (current_branch(root) or _DETACHED), "-"
    for command in (step for step in event.earlier_steps() if step.program == "git"):
        folder, name = _new_checkout(command)
        if folder and is_inside(place, folder) and folder != root:
            root, current = folder, name
        elif (
            root
            and git_root(here := workplace(command)) == git_root(root)
            and is_inside(here, root)
        ):
            target = _switches_to(command, current or "")
            if target:
                current, previous = previous if target == "-" else target, current or "-"
    return _ask_git(root, "@{-1}") if root and current == "-" else current


def _new_checkout(command: Command) -> tuple[str, str | None]:
    """The folder that it makes, and its branch if the command says."""
    names, given = command.arguments.operands[1:], command.arguments.values("-b", "-B", "--branch")
    if command.is_git("worktree") and names[:1] == ["add"] and names[1:]:
        return absolute(names[1], workplace(command)), [
            *given,
            *names[2:],
            os.path.basename(names[1]),
        ][0]
    if command.is_git("clone") and names:
        folder = (
            names[1] if names[1:] else os.path.basename(names[0].rstrip("/")).removesuffix(".git")
        )
        return absolute(folder, workplace(command)), next(iter(given), None)
    return absolute("".join(names[:1]), workplace(command)) if command.is_git("init") else "", None


def _switches_to(command: Command, current: str) -> str | None:
    arguments = command.arguments
    names = arguments.operands[1:]
    if command.is_git("branch") and arguments.has("-m", "-M", "--move"):
        return names[-1] if names and names[:-1] in ([], [current]) else None
    if not command.is_git("switch", "checkout"):
        return None
    own = [
        value
        for name, value, at in arguments.options
        if name in _CREATE and at > arguments.positions[0]
    ]
    if own or arguments.has("--detach", "-d"):
        return own[0] if own else _DETACHED
    if len(names) != 1 or arguments.after_dashes == 1 or names[0] == "HEAD":
        return None
    if command.is_git("checkout") and os.path.lexists(absolute(names[0], workplace(command))):
        return None  # it restores a file
    return names[0].partition("/")[2] if arguments.has("-t", "--track") else names[0]


def _ask_git(root: str, revision: str) -> str:
    return os.fsdecode(git(root, "rev-parse", "--abbrev-ref", revision)).strip()
