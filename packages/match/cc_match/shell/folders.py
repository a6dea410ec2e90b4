"""The files that a glob or a whole folder stands for, up to a limit."""

import glob
import os
from collections import deque
from collections.abc import Iterator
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


def _walk(folder: str) -> Iterator[os.DirEntry[str]]:
    """Shallowest first, so that a limit cuts off the depths of node_modules, not its neighbours."""
    pending = deque([folder])
    while pending:
        try:
            entries = sorted(os.scandir(pending.popleft()), key=lambda entry: entry.name)
        except OSError:
            continue
        yield from entries
        pending += (e.path for e in entries if e.is_dir(follow_symlinks=False) and e.name != ".git")
