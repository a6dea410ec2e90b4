"""The working tree as it stood at the prompt, to tell what a turn has changed.

Git holds the clean files, so only the dirty ones are copied, into the session's cache. The index,
the stash and the working tree are never written.
"""

import os
from collections.abc import Iterator
from functools import cache, partial
from typing import cast

from cc_log.places import cache_folder, log_path
from cc_match.events.call import Call
from cc_match.events.difference import MOST_RENAMES, Difference, renamed_from
from cc_match.git import Blobs, git, git_paths
from cc_match.system.cache_files import read_saved, save
from cc_match.system.files import as_text, read_file
from cc_match.system.limits import CheckFailed
from cc_rules.checkout import git_dir, git_root
from cc_rules.shapes import Json

_LARGEST_COPY = 1_000_000
_ALL_COPIES = 30_000_000
_UNFINISHED = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply")


def record_baseline(call: Call) -> None:
    state: Json = {}
    try:
        if root := git_root(call.cwd):
            dirty, room = {}, _ALL_COPIES
            for name in _dirty(root):
                stamp = _stamp(f"{root}/{name}")
                fits = not stamp or stamp[0] <= min(room, _LARGEST_COPY)
                room -= stamp[0] if stamp and fits else 0
                dirty[name] = (stamp, _text(f"{root}/{name}") if fits else None)
            state = {
                "root": root,
                "head": _head(root),
                "reflog": len(_reflog(root)),
                "dirty": dirty,
            }
    except CheckFailed:
        pass  # with no baseline nothing is blamed on the turn
    save(_path(call), state)


def changes_since_prompt(call: Call, only: list[str] | None = None) -> Iterator[list[Difference]]:
    """For each changed file, its difference from every state in which a line was not the turn's.

    That is the state at the prompt, and after a checkout or pull the commit that it led to.
    """
    state = read_saved(_path(call))
    if not state or any(os.path.exists(f"{git_dir(state['root'])}/{n}") for n in _UNFINISHED):
        return
    root, dirty = state["root"], state["dirty"]
    head = _head(root)
    base = _base(root, state, head)
    names = _changed_names(state, base, head, only or [])
    deleted = [name for name in names if not os.path.lexists(f"{root}/{name}")]
    with Blobs(root) as blobs:

        @cache
        def committed(commit: str, name: str) -> bytes | None:
            return blobs.read(f"{commit}:{name}") if commit else None

        def at_prompt(name: str) -> str | None:
            if name in dirty:
                return cast("str | None", dirty[name][1])
            return as_text(committed(state["head"], name) or b"")

        for name in names:
            path, before = f"{root}/{name}", at_prompt(name)
            if before is None or os.path.islink(path):
                continue
            was = dirty[name][0] if name in dirty else committed(state["head"], name)
            kind = "delete" if name in deleted else "create" if was is None else "modify"
            if kind == "create" and deleted:
                before = renamed_from(_text(path), list(map(at_prompt, deleted[:MOST_RENAMES])))
            befores = [before]
            if base != state["head"]:
                befores.append(as_text(committed(base, name) or b"") or "")
            after = partial(_text, path)
            yield [Difference(path, call, kind, partial(str, text), after) for text in befores]


def _changed_names(state: Json, base: str, head: str, only: list[str]) -> list[str]:
    """What is dirty now, was committed since or has vanished, unless it is as it was."""
    root, dirty = state["root"], state["dirty"]
    names = {*_dirty(root, only)}
    if head != base:
        listing = ("diff", "--no-renames", base) if base else ("ls-tree", "-r")
        names.update(git_paths(root, *listing, "--name-only", "-z", head, "--", *only))
    names.update(name for name in dirty if not only and not os.path.lexists(f"{root}/{name}"))
    return sorted(n for n in names if n not in dirty or dirty[n][0] != _stamp(f"{root}/{n}"))


def _base(root: str, state: Json, head: str) -> str:
    """The commit to compare with. The turn's own commits do not move it; anything else does."""
    entries = _reflog(root)[state["reflog"] :]
    base: str = state["head"] if entries else head
    for entry in entries:
        commits, _, action = entry.decode(errors="replace").partition("\t")
        old, new = commits.split()[:2]
        if old != new and (not action.startswith("commit") or action.startswith("commit (merge)")):
            base = new
    return base


def _reflog(root: str) -> list[bytes]:
    try:
        with open(f"{git_dir(root)}/logs/HEAD", "rb") as file:
            return file.readlines()
    except OSError:
        return []


def _dirty(root: str, only: list[str] | None = None) -> list[str]:
    options = ("--porcelain", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules")
    return [entry[3:] for entry in git_paths(root, "status", *options, "--", *(only or []))]


def _head(root: str) -> str:
    return git(root, "rev-parse", "--quiet", "--verify", "HEAD").decode().strip()


def _stamp(path: str) -> tuple[int, int] | None:
    try:
        status = os.lstat(path)
    except OSError:
        return None
    return status.st_size, status.st_ctime_ns


def _text(path: str) -> str | None:
    try:
        return read_file(path)
    except CheckFailed:
        return None


def _path(call: Call) -> str:
    return f"{cache_folder(log_path(call.payload))}/baseline"
