"""Paths in one spelling on every system: with forward slashes, and a drive as `C:/`.

Windows opens such a path too, git prints it, and globs are written for it. So a path takes this
spelling as it comes in. One with a drive is understood anywhere, as in a teammate's log.
"""

import os
import posixpath
import re
import sys
from collections.abc import Iterator
from functools import lru_cache

ON_WINDOWS = sys.platform == "win32"

_DRIVE = re.compile(r"[A-Za-z]:[/\\]")
_DRIVE_SPELLINGS = re.compile(r"^(?:(?://\?/)?([A-Za-z]):|/([A-Za-z]))(?:/|$)")  # Git Bash's is /c


def has_drive(path: str) -> bool:
    return path[1:2] == ":" and bool(_DRIVE.match(path))


def is_absolute(path: str) -> bool:
    return path.startswith("/") or has_drive(path)


def absolute(path: str, folder: str | None = None) -> str:
    """From `folder`, or else the working directory. It stays relative if the folder is empty."""
    if folder is None:
        folder = "" if is_absolute(path) else working_directory()
    return _joined(path, folder, home_folder() if path.startswith("~") else "")


@lru_cache(maxsize=64)  # a call names the same few folders again and again
def _joined(path: str, folder: str, home: str) -> str:
    is_windows = ON_WINDOWS or has_drive(folder) or has_drive(path)
    path = path.replace("\\", "/") if is_windows else path
    if path == "~" or path.startswith("~/"):
        path = home + path[1:]
    if not is_windows:
        return posixpath.normpath(posixpath.join(folder, path))
    path = path if has_drive(path) else posixpath.join(folder, path)
    if drive := _DRIVE_SPELLINGS.match(path):
        rest = posixpath.normpath("/" + path[drive.end() :].lstrip("/"))
        return f"{(drive[1] or drive[2]).upper()}:{rest}"
    return posixpath.normpath(path)


def resolved(path: str) -> str:
    """With links followed, unless no file could have such a name or a link may not be read."""
    if has_drive(path) and not ON_WINDOWS:
        return absolute(path)
    try:
        return absolute(os.path.realpath(absolute(path))) if ON_WINDOWS else os.path.realpath(path)
    except (OSError, ValueError):
        return path


def relative(path: str, folder: str) -> str:
    """One on another drive stays as it is."""
    path = absolute(path)
    if has_drive(folder) and path[0] != folder[0]:
        return path
    return posixpath.relpath(f"/{path}", f"/{folder}")


def is_inside(path: str, folder: str) -> bool:
    if folder[1:2] == ":":
        path, folder = path.lower(), folder.lower()
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def upwards(folder: str) -> Iterator[str]:
    while True:
        yield folder
        folder, below = os.path.dirname(folder), folder
        if folder in (below, ""):
            return


def working_directory() -> str:
    try:
        return absolute(os.getcwd(), "") if ON_WINDOWS else os.getcwd()
    except OSError:  # it was deleted
        return os.environ.get("PWD") or "/"


def home_folder() -> str:
    return os.path.expanduser("~").replace(os.sep, "/")


def changed_ns(status: os.stat_result) -> int:
    """When a file last changed. On Windows `ctime` is when it was made."""
    return status.st_mtime_ns if ON_WINDOWS else status.st_ctime_ns
