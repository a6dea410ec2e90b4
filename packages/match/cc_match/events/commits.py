"""The commit that a `git commit` is about to make."""

import os
import re
from functools import cache

from cc_match.code.waivers import trailers_in
from cc_match.events.call import Call
from cc_match.events.changeset import Added, Changeset
from cc_match.events.difference import added_in
from cc_match.events.staging import Index, index_for
from cc_match.git.diffs import Diff
from cc_match.git.repository import Repository
from cc_match.git.snapshots import Snapshot, differing, of_index, of_worktree
from cc_match.shell.command import Command, is_known, workplace
from cc_match.shell.files import touches
from cc_match.system.files import read_file, scratch_folder
from cc_match.system.per_call import per_call
from cc_rules.checkout import git_root
from cc_rules.paths import absolute


def commit_by(step: Command, call: Call) -> Changeset:
    return Changeset(
        lambda: _changed(step, call),
        lambda: _added(step, call),
        lambda: message_of(step, call),
        lambda: trailers_in(message_of(step, call) or ""),
    )


def message_of(step: Command, call: Call) -> str | None:
    arguments = step.arguments
    parts: list[str | None] = list(arguments.values("-m", "--message"))
    if not all(is_spelt_out(part) for part in parts if part):
        return None
    parts += [text_in(name, step, call) for name in arguments.values("-F", "--file")]
    if not parts or None in parts:
        return None
    trailers = (re.sub(r"\s*[:=]\s*", ": ", t, count=1) for t in arguments.values("--trailer"))
    return "\n\n".join(p.strip() for p in [*parts, "\n".join(trailers)] if p)


def is_spelt_out(word: str) -> bool:
    return is_known(word) or not word.startswith(("$", "`"))


def text_in(name: str, step: Command, call: Call) -> str | None:
    """What a file will hold when the step reads it."""
    if name in ("-", "/dev/stdin"):
        return step.stdin
    path = absolute(name, workplace(step))
    written = [
        t for earlier in call.script.before(step) for t in touches(earlier) if t.path == path
    ]
    if written:
        return written[-1].text
    call.need_disk()
    return read_file(path) or None


@per_call
@cache
def index_of(step: Command, call: Call) -> Index | None:
    call.need_disk()
    root = None if step.is_remote or step.is_lost else git_root(workplace(step))
    return index_for(step, call.script.before(step), root) if root else None


def _changed(step: Command, call: Call) -> dict[str, bool] | None:
    if not (index := index_of(step, call)):
        return None
    changed = dict.fromkeys(index.deleted, True) | dict.fromkeys(index.paths, False)
    if step.arguments.has("--amend"):
        repository = Repository(index.root, os.devnull)
        old, new = (Snapshot(repository.commit_of(name), {}) for name in ("HEAD~", "HEAD"))
        pairs = differing(repository, old, new)
        changed = {f"{index.root}/{name}": not pair[1] for name, pair in pairs.items()} | changed
    return changed


def _added(step: Command, call: Call) -> Added | None:
    if not (index := index_of(step, call)):
        return None
    with scratch_folder() as store, Repository(index.root, store) as repository:
        staged = of_index(repository)
        dirty = of_worktree(repository).files if index.added else {}
        files = {
            name: version
            for path in index.paths | index.deleted
            if (name := path.removeprefix(f"{index.root}/"))
            and (version := (dirty if path in index.added else staged.files).get(name))
        }
        base = repository.commit_of("HEAD~") if step.arguments.has("--amend") else staged.commit
        added = added_in(Diff(repository, Snapshot(base, {}), Snapshot(staged.commit, files)), call)
    for path in index.texts.keys() & index.added:
        added[path] = [*added.get(path, []), index.texts[path].removesuffix("\n")]
    return added
