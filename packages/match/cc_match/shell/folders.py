"""The files that a glob or a whole folder stands for, up to a limit."""

import glob
import os
from collections import deque
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from itertools import islice

from cc_match.system.files import absolute
from cc_match.system.limits import FILES_PER_WORD

_MOST_SEARCHED = 20 * FILES_PER_WORD


def expand_glob(word: str, cwd: str) -> list[str]:
    start, deep, name = word.partition("/**/")
    if deep and "/" not in name:  # as `find -name` sees it, hidden files included
        below = islice(_walk(absolute(start, cwd)), _MOST_SEARCHED)
        paths = (entry.path for entry in below if fnmatchcase(entry.name, name))
    else:
        paths = (path for path in glob.iglob(absolute(word, glob.escape(cwd))))
    return sorted(islice(paths, FILES_PER_WORD))


def files_below(folder: str) -> list[str]:
    files = (entry.path for entry in _walk(folder) if not entry.is_dir(follow_symlinks=False))
    return list(islice(files, FILES_PER_WORD))


def entries_below(
    start: str, is_skipped: Callable[[str], bool] = lambda name: False
) -> Iterator[tuple[str, bool]]:
    """The path itself and all below it, each with whether it is a folder."""
    if os.path.lexists(start):
        yield start, os.path.isdir(start)
    for entry in islice(_walk(start, is_skipped), _MOST_SEARCHED):
        yield entry.path, entry.is_dir(follow_symlinks=False)


def _walk(
    folder: str, is_skipped: Callable[[str], bool] = lambda name: False
) -> Iterator[os.DirEntry[str]]:
    """Shallowest first, so that a limit cuts off the depths of node_modules, not its neighbours."""
    pending = deque([folder])
    while pending:
        try:
            entries = sorted(os.scandir(pending.popleft()), key=lambda entry: entry.name)
        except OSError:
            continue
        entries = [entry for entry in entries if not is_skipped(entry.name)]
        yield from entries
        pending += (e.path for e in entries if e.is_dir(follow_symlinks=False) and e.name != ".git")
