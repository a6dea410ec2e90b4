"""The snapshot of each checkout that a turn works in, from before the turn changed it."""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from zlib import crc32

from cc_log.places import cache_folder
from cc_match.events.call import Call
from cc_match.events.changeset import Changeset
from cc_match.events.difference import added_in, changed_in
from cc_match.events.event import Event
from cc_match.git.arrivals import arrived_since, latest_move
from cc_match.git.diffs import Diff
from cc_match.git.repository import Repository
from cc_match.git.snapshots import Snapshot, of_worktree
from cc_match.system.cache_files import read_saved, save
from cc_match.system.files import real
from cc_match.system.limits import CheckFailed
from cc_rules.checkout import git_root, main_checkout
from cc_rules.paths import is_inside


class Baseline(Repository):
    def __init__(self, root: str, call: Call) -> None:
        super().__init__(root, cache_folder(call.log or ""))
        self.file = f"{self.store}/baselines/{crc32(os.fsencode(root)):08x}"

    def take(self, is_new: bool = False) -> None:
        """All that is uncommitted in a checkout which the turn made is the turn's."""
        state = read_saved(self.file)
        with suppress(FileNotFoundError):
            os.unlink(self.file)
        snapshot = of_worktree(self, (state and Snapshot(*state["snapshot"])) or None)
        move = latest_move(self) if snapshot.commit else ""
        save(
            self.file,
            {"snapshot": (snapshot.commit, {} if is_new else snapshot.files), "move": move},
        )

    def diffs(self, paths: list[str]) -> list[Diff]:
        """From the baseline to now, then from each commit that a pull or a checkout brought."""
        if not (state := read_saved(self.file)):
            raise CheckFailed("the snapshot from its start could not be kept")
        then = Snapshot(*state["snapshot"])
        now = of_worktree(self, then, paths)
        if paths:
            then = Snapshot(then.commit, {n: then.files[n] for n in paths if n in then.files})
        arrived = arrived_since(self, state["move"], then.commit, now.commit)
        return [Diff(self, old, now, paths) for old in (then, *(Snapshot(c, {}) for c in arrived))]


def checkouts_of(call: Call, events: list[Event]) -> set[str]:
    """Those of the project that a call runs or writes in: its worktrees and submodules too."""
    folders = {
        call.cwd,
        *(os.path.dirname(event.path) for event in events if event.change and not event.is_remote),
    }
    if call.command:
        with suppress(CheckFailed):
            folders.update(command.cwd for command in call.script.commands if not command.is_remote)
    roots = set(filter(None, (git_root(real(folder)) for folder in folders)))
    launch = real(os.environ.get("CLAUDE_PROJECT_DIR") or call.cwd)
    project = main_checkout(git_root(launch) or launch)
    return {root for root in roots if root == call.root or is_inside(main_checkout(root), project)}


def turn_so_far(call: Call) -> Changeset:
    """Only what differs from every state in which it was not the turn's."""

    def gather(read: Callable[[Diff], dict[str, Any]]) -> dict[str, Any] | None:
        call.history()  # which stands down if the log cannot be trusted
        found: dict[str, Any] = {}
        for root in sorted(call.session.baselines) if call.session.turn_tools else ():
            with Baseline(root, call) as baseline:
                own, *others = map(read, baseline.diffs([]))
            for path in (path for path in own if all(path in other for other in others)):
                found[path] = own[path]
                if isinstance(own[path], list):  # its runs of added lines
                    found[path] = [r for r in own[path] if all(r in o[path] for o in others)]
        return found if call.session.baselines else None

    return Changeset(lambda: gather(changed_in), lambda: gather(lambda diff: added_in(diff, call)))
