"""Where an action happens, after what the same command did before it."""

import os

from cc_match.events.event import Event
from cc_match.events.forms import Form, Forms
from cc_match.git import git
from cc_match.git.state import current_branch
from cc_match.shell.command import Command, workplace
from cc_match.system.limits import NotJudged
from cc_rules.checkout import git_root

_DETACHED = "HEAD"
_CREATE = ("-b", "-B", "-c", "-C", "--create", "--force-create", "--orphan")


def cwd(event: Event) -> Forms:
    return event.path_forms(workplace(event.step) if event.step else event.call.cwd)


def branch(event: Event) -> Forms:
    if event.call.is_past:
        raise NotJudged("the branch that a commit was made on")
    root = git_root(event.path or (workplace(event.step) if event.step else event.call.cwd))
    if root is None:
        return None
    current, previous = current_branch(root) or _DETACHED, "-"
    for command in event.earlier_steps():
        if command.program == "git" and git_root(workplace(command)) == root:
            target = _switches_to(command, current)
            if target:
                current, previous = previous if target == "-" else target, current
    return [Form(_ask_git(root, "@{-1}") if current == "-" else current)]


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
    if command.is_git("checkout") and os.path.lexists(os.path.join(workplace(command), names[0])):
        return None  # it restores a file
    return names[0].partition("/")[2] if arguments.has("-t", "--track") else names[0]


def _ask_git(root: str, revision: str) -> str:
    return os.fsdecode(git(root, "rev-parse", "--abbrev-ref", revision)).strip()
