"""Which files govern work in a given place."""

import os

from cc_rules.checkout import git_root, main_checkout, other_worktree, upwards
from cc_rules.private import choices_file
from cc_rules.shapes import Json

# (path, source, the folder that its relative paths start from)
Origin = tuple[str, str, str | None]

LOCK_NAME = "cc-enforcer.lock"
SHARED_INSTRUCTIONS = ("CLAUDE.md", "AGENTS.md", ".claude/CLAUDE.md")
INSTRUCTIONS = (*SHARED_INSTRUCTIONS, "CLAUDE.local.md")
TAG = "@enforced"


def personal_folder() -> str:
    return os.path.abspath(os.environ.get("CLAUDE_CONFIG_DIR") or os.path.expanduser("~/.claude"))


def working_directory() -> str:
    try:
        return os.getcwd()
    except OSError:  # it was deleted
        return os.environ.get("PWD") or os.sep


def is_rule_name(name: str) -> bool:
    return name.startswith("hookify.") and name.endswith(".local.md")


def cwd_of(payload: Json) -> str:
    cwd = payload.get("cwd")
    if not cwd or not isinstance(cwd, str) or "\0" in cwd:
        return working_directory()
    return os.path.normpath(cwd) if cwd.startswith(os.sep) else os.path.abspath(cwd)


def place_of(payload: Json) -> str:
    """Where a payload's work happens: its cwd, unless it names a file in another worktree."""
    cwd, tool_input = cwd_of(payload), payload.get("tool_input")
    cwd = os.path.realpath(cwd) if cwd.isprintable() else cwd
    if isinstance(tool_input, dict):
        path = tool_input.get("file_path") or tool_input.get("notebook_path")
        if isinstance(path, str) and path.isprintable():
            return other_worktree(os.path.join(cwd, path), cwd) or cwd
    return cwd


def launch_folder(place: str) -> str:
    return _starts(place)[-1]


def discover(place: str) -> list[Origin]:
    origins: list[Origin] = []
    for folder in project_folders(place):
        origins += [(path, "project", os.path.dirname(folder)) for path in candidates(folder)]
    origins += [(path, "personal", None) for path in candidates(personal_folder())]
    origins += instruction_files(place)
    if origins and (choices := choices_file(launch_folder(place))).exists():
        origins.append((str(choices), "local", None))
    return origins


def instruction_files(place: str) -> list[Origin]:
    """Those from `place` up to the git root, and the personal one. A link to one counts once."""
    folders = [folder for start in _starts(place) for folder in _up_to_root(start)]
    files: list[Origin] = [(f"{personal_folder()}/CLAUDE.md", "instructions", None)]
    files += [(f"{f}/{name}", "instructions", f) for f in folders[::-1] for name in INSTRUCTIONS]
    found: dict[str, Origin] = {}
    for origin in files:
        if os.path.isfile(origin[0]):
            found.setdefault(os.path.realpath(origin[0]), origin)
    return list(found.values())


def has_tag(path: str, tag: str = TAG) -> bool:
    """Whether an instruction file may enforce anything. In UTF-16 too, so that it is reported."""
    try:
        with open(path, "rb") as file:
            return tag.encode() in file.read().replace(b"\0", b"").lower()
    except OSError:
        return False


def project_folders(place: str) -> list[str]:
    """The `.claude` folders in force: the nearest, and the one that the session began with."""
    folders = {os.path.realpath(f): f for start in _starts(place) for f in _nearest(start)}
    folders.pop(os.path.realpath(personal_folder()), None)
    return list(folders.values())


def rule_folders(place: str) -> list[tuple[str, str]]:
    """Each source and its folder. With no project rules yet, the folder where they would go."""
    in_use = [folder for folder in project_folders(place) if _holds_rules(folder)]
    in_use = in_use or [os.path.join(git_root(place) or _starts(place)[-1], ".claude")]
    return [*(("project", folder) for folder in in_use), ("personal", personal_folder())]


def default_project_folder(place: str) -> str:
    return rule_folders(place)[0][1]


def candidates(folder: str) -> list[str]:
    """The rule files in `folder`, and what seems meant as one or bears on them."""
    return [
        f"{folder}/{name}"
        for name in sorted(_names(folder))
        if name == LOCK_NAME
        or (name.lower().startswith("hookify") and name.lower().endswith((".md", ".md.txt")))
    ]


def _starts(place: str) -> list[str]:
    launch = os.environ.get("CLAUDE_PROJECT_DIR")
    if not launch or launch == place or other_worktree(place, launch):
        return [place]
    return [place, os.path.realpath(launch)]


def _up_to_root(start: str) -> list[str]:
    root = git_root(start) or start
    return [folder for folder in upwards(start) if len(folder) >= len(root)]


def _nearest(start: str) -> list[str]:
    """The nearest folder with rules, and any passed on the way, whose misnamed files matter."""
    places = _up_to_root(start)
    if (main := main_checkout(places[-1])) != places[-1]:
        places += [main + place.removeprefix(places[-1]) for place in places]
    folders = []
    for place in places:
        folders.append(os.path.join(place, ".claude"))
        if _holds_rules(folders[-1]):
            break
    return folders


def _holds_rules(folder: str) -> bool:
    return any(map(is_rule_name, _names(folder)))


def _names(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except (FileNotFoundError, NotADirectoryError):
        return []
