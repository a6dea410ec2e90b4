"""A snapshot is a commit, and the files that differed from it at one moment.

So taking one costs a `git status`, and comparing two costs only as much as changed between them.
"""

import os
import stat
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cc_match.git.repository import Repository, quoted
from cc_match.system.limits import FILE_BYTES
from cc_rules.paths import changed_ns

# A file as git lists it, "MODE ID". Of one that was not stored, only "MODE @SIZE-TIME" is known.
Version = str
ABSENT = ""

_MOST_STORED = 5_000
_MOST_STORED_BYTES = 200_000_000


class Snapshot(NamedTuple):
    commit: str  # empty before the first
    files: dict[str, tuple[Version, Version, str]]  # in the commit, at that moment, and its stamp


def of_index(repository: Repository, paths: Sequence[str] = ()) -> Snapshot:
    head = repository.commit_of("HEAD")
    listed = _raw(repository, "diff-index", "--cached", _tree(repository, head), "--", *paths)
    return Snapshot(head, {name: (old, new, "") for name, old, new in listed})


def of_worktree(
    repository: Repository, earlier: Snapshot | None = None, paths: Sequence[str] = ()
) -> Snapshot:
    """Files that have not been touched since the `earlier` snapshot are not read again."""
    options = ("--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames")
    listing = repository.ask("status", *options, "-uall", "--ignore-submodules", "--", *paths)
    commit, committed = "", {}
    for row in listing.split("\0"):
        if row.startswith("# branch.oid ") and "(" not in row:
            commit = row.split()[2]
        elif row.startswith("1 "):
            parts = row.split(" ", 8)
            committed[parts[8]] = _version(parts[3], parts[6])
        elif row.startswith("u "):  # a conflict, whose second stage is ours
            parts = row.split(" ", 10)
            committed[parts[10]] = _version(parts[4], parts[8])
        elif row.startswith("? ") and not row.endswith("/"):
            committed.setdefault(row[2:], ABSENT)
    known = earlier.files if earlier else {}
    files, unread = {}, {}
    for name, old in committed.items():
        mode, size, stamp = _status(f"{repository.root}/{name}")
        if name in known and known[name][2] == stamp:
            files[name] = (old, known[name][1], stamp)
            continue
        files[name] = (old, mode and f"{mode} @{stamp}", stamp)
        if mode.startswith("100") and size <= FILE_BYTES:
            unread[name] = size
    for name, blob in _stored(repository, _worth_storing(unread, committed)):
        old, new, stamp = files[name]
        files[name] = (old, f"{new[:6]} {blob}", stamp)
    return Snapshot(commit, files)


def differing(
    repository: Repository, old: Snapshot, new: Snapshot, paths: Sequence[str] = ()
) -> dict[str, tuple[Version, Version]]:
    """Each file's two versions, unless they are the same."""
    pairs = {name: (v[0], v[0]) for snapshot in (old, new) for name, v in snapshot.files.items()}
    if old.commit != new.commit:
        trees = [_tree(repository, snapshot.commit) for snapshot in (old, new)]
        listed = _raw(repository, "diff-tree", "-r", *trees, "--", *paths)
        pairs |= {name: (before, after) for name, before, after in listed}
    for name, (before, after) in pairs.items():
        before = old.files[name][1] if name in old.files else before
        pairs[name] = (before, new.files[name][1] if name in new.files else after)
    return {name: pair for name, pair in sorted(pairs.items()) if pair[0] != pair[1]}


def blob_of(version: Version) -> str | None:
    """None for a link, and for a file that was not stored."""
    return version[7:] if version.startswith("100") and "@" not in version else None


def _raw(
    repository: Repository, command: str, *rest: str
) -> Iterator[tuple[str, Version, Version]]:
    options = ("--raw", "-z", "--no-abbrev", "--no-renames", "--ignore-submodules")
    fields = repository.ask(command, *options, "--diff-filter=u", *rest).split("\0")
    for header, name in zip(fields[::2], fields[1::2], strict=False):
        old_mode, new_mode, old, new, _ = header[1:].split()
        yield name, _version(old_mode, old), _version(new_mode, new)


def _version(mode: str, blob: str) -> Version:
    return f"{mode} {blob}" if blob.strip("0") else ABSENT


def _tree(repository: Repository, commit: str) -> str:
    return commit or repository.ask("hash-object", "-t", "tree", "--stdin").strip()


def _status(path: str) -> tuple[str, int, str]:
    try:
        status = os.lstat(path)
    except OSError:
        return ABSENT, 0, ""
    mode = "120000" if stat.S_ISLNK(status.st_mode) else ABSENT
    if stat.S_ISREG(status.st_mode):
        mode = "100755" if status.st_mode & stat.S_IXUSR else "100644"
    return mode, status.st_size, f"{status.st_size}-{changed_ns(status)}"


def _worth_storing(sizes: dict[str, int], committed: dict[str, Version]) -> list[str]:
    """Tracked files first, and a large untracked folder last."""
    crowds = Counter(name.partition("/")[0] for name in sizes)
    room = _MOST_STORED_BYTES
    names: list[str] = []
    for name in sorted(sizes, key=lambda n: (not committed[n], crowds[n.partition("/")[0]])):
        is_crowd = not committed[name] and crowds[name.partition("/")[0]] > _MOST_STORED
        if len(names) < _MOST_STORED and sizes[name] <= room and not is_crowd:
            room -= sizes[name]
            names.append(name)
    return names


def _stored(repository: Repository, names: list[str]) -> Iterator[tuple[str, str]]:
    """Without filters, since that of Git LFS would write to the repository."""
    if names := [name for name in names if os.access(f"{repository.root}/{name}", os.R_OK)]:
        asked = os.fsencode("".join(f"{quoted(name)}\n" for name in names))
        blobs = repository.write("hash-object", "-w", "--no-filters", "--stdin-paths", stdin=asked)
        yield from zip(names, blobs.split(), strict=True)
