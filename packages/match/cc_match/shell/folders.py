"""The files that a glob or a whole folder stands for, up to a limit."""

import glob
import os
import posixpath
from collections import deque
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from itertools import islice

from cc_match.system.limits import FILES_PER_WORD
from cc_rules.paths import absolute

_MOST_SEARCHED = 20 * FILES_PER_WORD


def expand_glob(word: str, cwd: str) -> list[str]:
    start, deep, name = word.partition("/**/")
    if deep and "/" not in name:  # as `find -name` sees it, hidden files included
        below = islice(_walk(absolute(start, cwd)), _MOST_SEARCHED)
        paths = (path for path, _ in below if fnmatchcase(os.path.basename(path), name))
    else:
        paths = (absolute(path) for path in glob.iglob(absolute(word, glob.escape(cwd))))
    return sorted(islice(paths, FILES_PER_WORD))


def files_below(folder: str) -> list[str]:
    files = (path for path, is_folder in _walk(folder) if not is_folder)
    return list(islice(files, FILES_PER_WORD))


def entries_below(
    start: str, is_skipped: Callable[[str], bool] = lambda name: False
) -> Iterator[tuple[str, bool]]:
    """The path itself and all below it, each with whether it is a folder."""
    if os.path.lexists(start):
        yield start, os.path.isdir(start)
    yield from islice(_walk(start, is_skipped), _MOST_SEARCHED)


def _walk(
    folder: str, is_skipped: Callable[[str], bool] = lambda name: False
) -> Iterator[tuple[str, bool]]:
    """Shallowest first, so that a limit cuts off the depths of node_modules, not its neighbours."""
    pending = deque([folder])
    while pending:
        try:
            entries = sorted(os.scandir(folder := pending.popleft()), key=lambda entry: entry.name)
        except OSError:
            continue
        for entry in (entry for entry in entries if not is_skipped(entry.name)):
            path, is_folder = (
                posixpath.join(folder, entry.name),
                entry.is_dir(follow_symlinks=False),
            )
            yield path, is_folder
            pending += [path] * (is_folder and entry.name != ".git")
