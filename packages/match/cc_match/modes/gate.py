"""Judge whole files, or what a commit adds, as the hook would have judged the writes."""

import os
from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

from pathspec import GitIgnoreSpec

from cc_match.events.call import Call, tool_payload
from cc_match.events.difference import MOST_RENAMES, Difference, Text, renamed_from
from cc_match.events.event import Event
from cc_match.git import Blobs, git, git_paths
from cc_match.judgement import Judgement
from cc_match.rulebook import Rulebook
from cc_match.system.files import as_text, read_file
from cc_match.system.limits import CheckFailed
from cc_rules.checkout import git_root
from cc_rules.discovery import working_directory

_PLAIN_FILE = "100"  # the start of its mode in git, unlike a link's or a submodule's


class Entry(NamedTuple):
    path: str
    kind: str | None  # None for a whole file, which is no change
    before: Text
    after: Text


def judge_files(
    entries: Iterable[Entry], rulebook: Rulebook, ask_model: bool, explain: bool
) -> Iterator[Judgement]:
    for entry in entries:
        tool = "Write" if entry.kind in (None, "create") else "Edit"
        call = Call(tool_payload(tool, file_path=entry.path), ask_model=ask_model, in_gate=True)
        change = Difference(entry.path, call, entry.kind, entry.before, entry.after)
        judgement = Judgement(call, explain)
        judgement.judge_events([Event("file", call, entry.path, change)], rulebook)
        yield judgement


def whole_files(paths: list[str]) -> list[Entry]:
    files: dict[str, None] = {}
    for path in map(os.path.abspath, paths):
        if not os.path.lexists(path):
            raise ValueError(f"{path}: no such file or folder")
        files |= dict.fromkeys(_files_below(path) if os.path.isdir(path) else [path])
    return [Entry(file, None, str, partial(read_file, file)) for file in files]


def _files_below(folder: str) -> Iterator[str]:
    if git_root(folder):
        names = git_paths(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    else:
        ignored = GitIgnoreSpec.from_lines((read_file(f"{folder}/.gitignore") or "").splitlines())
        names = list(ignored.match_tree_files(folder, follow_links=False, negate=True))
    paths = (os.path.join(folder, name) for name in sorted(set(names)))
    return (path for path in paths if os.path.isfile(path) and not os.path.islink(path))


def changed_files(revision: str | None, paths: list[str]) -> Iterator[Entry]:
    """What is staged, or with a revision, how the working tree differs from its merge base."""
    root = git_root(working_directory())
    if root is None:
        raise ValueError("not in a git repository; name files or folders instead")
    limit = ["--", *map(os.path.abspath, paths)]
    target = ["--cached"] if revision is None else [_merge_base(root, revision)]
    for path in map(os.path.abspath, paths):
        if not os.path.lexists(path) and not git(root, "diff", "--name-only", *target, "--", path):
            raise ValueError(f"{path}: no such file or folder")
    deleted: list[Text] = []
    options = (
        "--raw",
        "-z",
        "--no-abbrev",
        "--find-renames",
        "--ignore-submodules",
        "--diff-filter=u",
    )
    fields = iter(git_paths(root, "diff", *options, *target, *limit))
    theirs = _merged_in(root) if revision is None else set()
    with Blobs(root) as blobs:
        for header in fields:
            old_mode, new_mode, old_id, new_id, status = header.removeprefix(":").split()
            old_name = next(fields)
            name = next(fields) if status.startswith("R") else old_name
            before: Text = (
                partial(_blob_text, blobs, old_id) if old_mode.startswith(_PLAIN_FILE) else str
            )
            after: Text = (
                partial(read_file, f"{root}/{name}")
                if revision
                else partial(_blob_text, blobs, new_id)
            )
            if name in theirs:
                continue
            if status[0] in "DR":
                deleted += [before] if status == "D" else []
                yield Entry(f"{root}/{old_name}", "delete", before, str)
            if status != "D":
                kind = "create" if status[0] in "AR" else "modify"
                is_file = new_mode.startswith(_PLAIN_FILE)
                yield Entry(f"{root}/{name}", kind, before, after if is_file else str)
        if revision:
            yield from _untracked(root, limit, deleted)


def _untracked(root: str, limit: list[str], deleted: list[Text]) -> Iterator[Entry]:
    """Git sees no rename until it is staged, so a new file is compared with the deleted ones."""
    old_texts = cache(lambda: [text() for text in deleted[:MOST_RENAMES]])
    for name in git_paths(root, "ls-files", "-z", "--others", "--exclude-standard", *limit):
        after = partial(read_file, f"{root}/{name}")
        before = partial(lambda text: renamed_from(text(), old_texts()), after) if deleted else str
        yield Entry(f"{root}/{name}", "create", before, after)


def _blob_text(blobs: Blobs, blob: str) -> str | None:
    return as_text(blobs.read(blob) or b"")


def _merged_in(root: str) -> set[str]:
    """During a merge, the staged files that come unchanged from the other side."""
    if not git(root, "rev-parse", "--quiet", "--verify", "MERGE_HEAD"):
        return set()
    listing = ("diff", "--cached", "--name-only", "--no-renames", "-z")
    return set(git_paths(root, *listing)) - set(git_paths(root, *listing, "MERGE_HEAD"))


def _merge_base(root: str, revision: str) -> str:
    try:
        base = git(root, "merge-base", "--end-of-options", revision, "HEAD").decode().strip()
    except CheckFailed:
        base = ""
    if base:
        return base
    if git(root, "rev-parse", "--is-shallow-repository").strip() == b"true":
        fix = "this clone is shallow, so run `git fetch --unshallow`, or set fetch-depth: 0"
    elif not git(root, "rev-parse", "--quiet", "--verify", "HEAD"):
        fix = "the repository has no commit yet, so use --staged"
    else:
        fix = "check its name, or fetch it"
    raise ValueError(f'no merge base with "{revision}": {fix}')
