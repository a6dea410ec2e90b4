"""Where an action happens, after what the same command did before it."""

import os
from fnmatch import fnmatchcase

from cc_match.events.call import Call
from cc_match.events.event import Event
from cc_match.events.forms import Form, Forms
from cc_match.shell.command import workplace
from cc_match.shell.programs import FOLDERS
from cc_match.system.files import real
from cc_rules.checkout import git_root, main_checkout
from cc_rules.paths import absolute, has_drive, home_folder, is_inside


def cwd(event: Event) -> Forms:
    if event.is_remote:
        return None
    return event.path_forms(workplace(event.step) if event.step else event.call.cwd)


def location(event: Event) -> Forms:
    """A home or another worktree is never temporary, wherever it lies."""
    path, own = real(event.path), checkout_of(event.call)
    if event.is_remote or "$" in path or "`" in path or (event.step and event.step.is_lost):
        return None
    theirs, home = git_root(path), real(home_folder())
    own_temporary = filter(None, map(os.environ.get, ("TMPDIR", "TEMP")))
    temporary = [real(absolute(folder)) for folder in (*FOLDERS["temporary"], *own_temporary)]
    if is_inside(path, own):
        where = "project"
    elif theirs and git_root(own) and main_checkout(theirs) == main_checkout(own):
        where = "worktree"
    elif any(is_inside(path, real(absolute(folder, "/"))) for folder in FOLDERS["agent"]):
        where = "agent"
    elif any(
        is_inside(path, t) and not (is_inside(path, home) and is_inside(home, t)) for t in temporary
    ):
        where = "temporary"
    else:
        where = "outside"
    return [Form(where)]


def checkout_of(call: Call) -> str:
    """The checkout that the session began in, or the worktree of it that it has moved to."""
    launch = real(os.environ.get("CLAUDE_PROJECT_DIR") or call.root)
    root, here = git_root(launch), git_root(call.cwd)
    return here if root and here and main_checkout(root) == main_checkout(here) else root or launch


def kind_of_folder(path: str) -> str:
    """`system`, `home`, `personal`, or nothing."""
    if has_drive(path):
        path = path.lower()
    for kind in ("home", "system", "personal"):
        for folder in (absolute(name, "") for name in FOLDERS[kind]):
            folder = folder.lower() if has_drive(path) else folder
            if folder.count("/") == path.count("/") and fnmatchcase(path, folder):
                return kind
    return ""
