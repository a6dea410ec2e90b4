"""Shell writes that land in another worktree, where that worktree's rules apply."""

from __future__ import annotations

import os

from cc_match.limits import CheckFailed
from cc_rules.checkout import git_root, main_checkout, other_worktree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cc_match.events.call import Call


def worktrees_written(call: Call) -> dict[str, str]:
    """For each such path, the root of its worktree."""
    root = git_root(call.cwd) if call.screen.may_write else None
    if not root or not os.path.isdir(f"{main_checkout(root)}/.git/worktrees"):
        return {}
    try:
        paths = [event.path for event in call.file_events("file", whole_folders=False)]
    except CheckFailed:
        return {}  # the rules that needed the parse report it
    return {p: other for p in paths if p.isprintable() and (other := other_worktree(p, call.cwd))}
