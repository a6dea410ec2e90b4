"""Edits that no call showed: git compares the checkout with how it stood after the latest run."""

import os
import time
from functools import cache

from cc_log.places import cache_folder
from cc_match.events.call import Call
from cc_match.events.effects import is_source
from cc_match.git.repository import Repository
from cc_match.git.snapshots import Snapshot, differing, of_worktree
from cc_match.session.history import Effect
from cc_match.system.cache_files import read_saved, save
from cc_match.system.files import discard, paths_in
from cc_match.system.per_call import per_call
from cc_rules.checkout import git_root


@per_call
@cache
def unforeseen_edits(call: Call) -> list[Effect]:
    state = read_saved(call.history().snapshot) if call.log else None
    if not state or state["root"] != call.root:
        return []
    repository, then = _repository(call), Snapshot(*state["snapshot"])
    names = differing(repository, then, of_worktree(repository, then))
    paths = (f"{call.root}/{name}" for name in names if not name.endswith((".log", ".out")))
    return [("edited", path) for path in paths if is_source(path, call.root)]


def note_checkout(call: Call) -> list[Effect]:
    """Keep a snapshot for later calls to compare with. The effect names its file."""
    if not call.log or not git_root(call.root):
        return []
    repository, state = _repository(call), read_saved(call.history().snapshot)
    earlier = Snapshot(*state["snapshot"]) if state and state["root"] == call.root else None
    snapshot = of_worktree(repository, earlier)
    for old in paths_in(repository.store, "after-run-*"):
        discard(old)
    path = f"{repository.store}/after-run-{os.getpid()}-{time.monotonic_ns()}"
    save(path, {"root": call.root, "snapshot": tuple(snapshot)})
    return [("snapshot", path)]


def _repository(call: Call) -> Repository:
    return Repository(call.root, cache_folder(call.log or ""))
