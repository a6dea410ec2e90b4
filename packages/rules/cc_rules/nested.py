"""Rule folders and instruction files further down. Each governs what lies below it."""

import os
import re
import subprocess
from collections.abc import Iterator
from itertools import islice, takewhile

from cc_rules.checkout import git_root
from cc_rules.discovery import (
    BELOW,
    Origin,
    as_instructions,
    candidates,
    discover,
    launch_folder,
    personal_folder,
    with_switches,
)
from cc_rules.instruction_files import files_in
from cc_rules.paths import absolute, is_inside, upwards

_MOST_WALKED = 5_000  # folders, outside git
_GIT_SECONDS = 60


def folders_above(folder: str, launch: str) -> list[str]:
    """Those whose rules could govern `folder`, other than the session's own."""
    if not is_inside(folder, git_root(launch) or launch):
        return []
    return list(takewhile(lambda above: not is_inside(launch, above), upwards(folder)))


def origins_in(folder: str) -> list[Origin]:
    if "node_modules" in folder.split("/") or f"{folder}/.claude" == personal_folder():
        return []
    if os.path.basename(folder) == ".claude":
        return []  # its CLAUDE.md is that of the folder above
    rules: list[Origin] = [
        (path, f"project{BELOW}", folder) for path in candidates(f"{folder}/.claude")
    ]
    return rules + as_instructions(((file, folder) for file in files_in(folder)), BELOW)


def discover_all(place: str) -> list[Origin]:
    """All that governs any part of the project. It lists the whole tree, so no call uses it."""
    origins = [origin for origin in discover(place) if origin[1] != "local"]
    launch = launch_folder(place)
    for folder in sorted(_folders_with_rules(git_root(launch) or launch)):
        origins += [] if is_inside(launch, folder) else origins_in(folder)
    return with_switches(origins, place)


def _folders_with_rules(root: str) -> set[str]:
    # Many ignore *.local.md or .claude/, and those count, unless their folder is ignored.
    listing = [
        "ls-files",
        "-zco",
        "--exclude-standard",
        "-x",
        "!*.local.md",
        "-x",
        "!**/.claude/**",
    ]
    listing += ["-x", "!.claude", "-x", "!CLAUDE.md", "-x", "!AGENTS.md"]
    names = ["*CLAUDE*.md", "*AGENTS.md", "*.claude/*.md"]
    try:
        command = ["git", "-C", root, *listing, "--", *names]
        done = subprocess.run(command, capture_output=True, timeout=_GIT_SECONDS, check=True)
    except (OSError, subprocess.SubprocessError):
        return set(islice(_walk(root), _MOST_WALKED))
    paths = (f"/{name}" for name in os.fsdecode(done.stdout).split("\0") if name)
    return {root + re.sub(r"/\.claude/.*|/[^/]*$", "", path, count=1) for path in paths}


def _walk(root: str) -> Iterator[str]:
    for folder, below, _ in os.walk(root):
        below[:] = [name for name in below if not name.startswith(".") and name != "node_modules"]
        yield absolute(folder)
