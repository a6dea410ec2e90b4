"""Which files govern work in a given place."""

import os
from collections.abc import Iterable

from cc_rules.checkout import git_root, main_checkout, other_worktree
from cc_rules.instruction_files import files_in, rules_folder, with_imports
from cc_rules.paths import absolute, is_inside, resolved, upwards, working_directory
from cc_rules.private import choices_file
from cc_rules.shapes import Json

# (path, source, the folder that its relative paths start from)
Origin = tuple[str, str, str | None]

LOCK_NAME = "cc-enforcer.lock"
SETS_NAME = "cc-enforcer-sets.json"
# What a source may end with: rules that govern only their own folder, or only if they inherit.
BELOW, ABOVE = " below", " above"


def personal_folder() -> str:
    return absolute(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude")


def is_rule_name(name: str) -> bool:
    return name.startswith("hookify.") and name.endswith(".local.md")


def rule_path(folder: str, name: str) -> str:
    return f"{folder}/hookify.{name}.local.md"


def cwd_of(payload: Json) -> str:
    cwd = payload.get("cwd")
    if not cwd or not isinstance(cwd, str) or "\0" in cwd:
        return working_directory()
    return absolute(cwd)


def place_of(payload: Json) -> str:
    """Where a payload's work happens: its cwd, unless it names a file in another worktree."""
    cwd, tool_input = cwd_of(payload), payload.get("tool_input")
    cwd = resolved(cwd)
    if isinstance(tool_input, dict):
        path = tool_input.get("file_path") or tool_input.get("notebook_path")
        if isinstance(path, str) and path.isprintable():
            return other_worktree(absolute(path, cwd), cwd) or cwd
    return cwd


def launch_folder(place: str) -> str:
    return _starts(place)[-1]


def discover(place: str) -> list[Origin]:
    """The files that govern everything in a session. Those further down are in `nested`."""
    origins: list[Origin] = []
    folders = project_folders(place)
    for folder in folders:
        origins += [(path, "project", os.path.dirname(folder)) for path in candidates(folder)]
    for above in _up_to_root(launch_folder(place))[1:]:
        if (folder := f"{above}/.claude") not in (*folders, personal_folder()):
            names = filter(is_rule_name, sorted(_names(folder)))
            origins += [(f"{folder}/{name}", f"project{ABOVE}", above) for name in names]
    origins += [(path, "personal", None) for path in candidates(personal_folder())]
    return with_switches(origins + instruction_files(place), place)


def with_switches(origins: list[Origin], place: str) -> list[Origin]:
    choices = choices_file(launch_folder(place)) if origins else None
    return [*origins, (choices, "local", None)] if choices and os.path.exists(choices) else origins


def instruction_files(place: str) -> list[Origin]:
    """The personal ones, and those from `place` up to the git root."""
    own = personal_folder()
    personal = [*filter(os.path.isfile, [f"{own}/CLAUDE.md"]), *rules_folder(own)]
    folders = [folder for start in _starts(place) for folder in _up_to_root(start)]
    files = [(file, folder) for folder in dict.fromkeys(folders[::-1]) for file in files_in(folder)]
    return as_instructions([*((file, None) for file in personal), *files])


def as_instructions(files: Iterable[tuple[str, str | None]], reach: str = "") -> list[Origin]:
    """Each file and its root, with its imports. A link to one counts once."""
    found: dict[str, Origin] = {}
    for file, root in files:
        for path in with_imports(file):
            found.setdefault(resolved(path), (path, f"instructions{reach}", root))
    return list(found.values())


def project_folders(place: str) -> list[str]:
    """The `.claude` folders in force: the nearest, and the one that the session began with."""
    folders = {resolved(f): f for start in _starts(place) for f in _nearest(start)}
    folders.pop(resolved(personal_folder()), None)
    return list(folders.values())


def rule_folders(place: str) -> list[tuple[str, str]]:
    """Each source and its folder. With no project rules yet, the folder where they would go."""
    in_use = [folder for folder in project_folders(place) if _holds_rules(folder)]
    in_use = in_use or [absolute(".claude", git_root(place) or _starts(place)[-1])]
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
    """Where to look upwards from. The last is the folder that the session began in."""
    launch = resolved(os.environ.get("CLAUDE_PROJECT_DIR") or place)
    if launch == place or "CLAUDE_PROJECT_DIR" not in os.environ:
        return [place]
    if worktree := other_worktree(place, launch):
        launch = worktree + launch.removeprefix(git_root(launch) or launch)
    if is_inside(place, launch):
        return [launch]
    if is_inside(place, git_root(launch) or launch):
        return [next(above for above in upwards(place) if is_inside(launch, above)), launch]
    return [place, launch]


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
        folders.append(absolute(".claude", place))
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
