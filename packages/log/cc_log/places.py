"""Where logs live. Names mirror those under ~/.claude/projects/."""

import os
import sys
from collections.abc import Iterator

from cc_log.json_lines import Json

_LONGEST_NAME = 200


def home() -> str:
    return os.path.abspath(
        os.environ.get("CC_ENFORCER_HOME") or os.path.expanduser("~/.cc-enforcer")
    )


def log_path(payload: Json) -> str:
    transcript = str(payload.get("transcript_path") or "").replace("\\", "/").split("/")
    if len(transcript) > 3 and transcript[-3] == "projects" and _is_plain(transcript[-2]):
        project = transcript[-2]
    else:
        launch = os.environ.get("CLAUDE_PROJECT_DIR") or payload.get("project")
        project = project_name(str(launch or payload.get("cwd") or os.curdir))
    return f"{home()}/projects/{project}/{session_name(payload.get('session_id'))}.jsonl"


def cache_folder(log: str) -> str:
    """Where anything derived from one session is kept. It goes when the log does."""
    folder, name = os.path.split(log)
    project = os.path.basename(folder)
    if sys.platform == "win32":  # where git's objects below it must fit in 260 characters
        project = _hash(project)
    return f"{home()}/cache/sessions/{project}/{name.removesuffix('.jsonl')}"


def session_name(session_id: object) -> str:
    """A file name that cannot lead out of its folder, and is distinct for distinct ids."""
    name = str(session_id or "no-session")
    return name if _is_plain(name) else f"{_dashed(name)[:100]}-{_hash(name)}"


def project_name(folder: str) -> str:
    folder = os.path.realpath(folder) if folder.isprintable() else folder
    name = _dashed(folder)
    return name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}-{_hash(folder)}"


def stored_logs(session: str | None = None, project: str | None = None) -> Iterator[str]:
    """The session logs, by name. No link below `projects` is followed."""
    for folder in _entries(f"{home()}/projects"):
        if project and folder.name != project_name(project):
            continue
        for entry in _entries(folder.path) if folder.is_dir(follow_symlinks=False) else []:
            wanted = not session or entry.name == f"{session_name(session)}.jsonl"
            if wanted and entry.name.endswith(".jsonl") and entry.is_file(follow_symlinks=False):
                yield entry.path


def make_private_folder(path: str) -> None:
    umask = os.umask(0o077)
    try:
        os.makedirs(path, exist_ok=True)
    finally:
        os.umask(umask)


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        return sorted(os.scandir(folder), key=lambda entry: entry.name)
    except (FileNotFoundError, NotADirectoryError):
        return []


def _is_plain(name: str) -> bool:
    bare = name.replace("-", "").replace("_", "")
    return 0 < len(name) < 240 and name.isascii() and (bare.isalnum() or not bare)


def _dashed(text: str) -> str:
    """Claude Code's spelling: a dash for each UTF-16 unit that is no ASCII letter or digit."""
    return "".join(chr(u) if u < 128 and chr(u).isalnum() else "-" for u in _units(text))


def _hash(text: str) -> str:
    value = 0
    for unit in _units(text):
        value = (value * 31 + unit) % 2**32
    value, digits = min(value, 2**32 - value), ""
    while value or not digits:
        value, digit = divmod(value, 36)
        digits = "0123456789abcdefghijklmnopqrstuvwxyz"[digit] + digits
    return digits


def _units(text: str) -> memoryview:
    return memoryview(text.encode("utf-16", "surrogatepass")).cast("H")[1:]
