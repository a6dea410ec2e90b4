"""Which two states of the repository the gate compares."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cc_log.json_lines import Json, load_object
from cc_match.code.waivers import trailers_in
from cc_match.events.changeset import Changeset
from cc_match.git import git
from cc_match.git.diffs import Delta, Diff
from cc_match.git.repository import Repository
from cc_match.git.snapshots import Snapshot, differing, of_index, of_worktree
from cc_match.judgement import Judgement
from cc_match.modes.gate import Gate
from cc_match.modes.gate_exceptions import Approvals, Trailers, excuse_by_message
from cc_match.modes.past_commits import commits, judge_commit
from cc_match.reports.progress import with_progress
from cc_match.system.files import in_real_folder
from cc_match.system.limits import GATE_GIT_SECONDS, CheckFailed, NotJudged
from cc_rules.paths import absolute, is_inside, resolved, working_directory


def judge_staged(gate: Gate, paths: list[str], message: str | None) -> Iterator[Judgement]:
    with _repository() as repository:
        index = of_index(repository)
        diff = Diff(repository, Snapshot(index.commit, {}), index)
        yield from _staged(gate, diff, index, _within(diff, paths), message, whole=not paths)


def judge_since(gate: Gate, revision: str, paths: list[str], pr: Changeset) -> Iterator[Judgement]:
    """How the working tree differs from its merge base with the revision."""
    with _repository() as repository:
        base, now = _merge_base(repository, revision, "HEAD"), of_worktree(repository)
        diff = Diff(repository, Snapshot(base, {}), now)
        yield from _range(gate, diff, base, now, _within(diff, paths), None if paths else pr)


def judge_for_pre_commit(gate: Gate, files: list[str]) -> Iterator[Judgement]:
    """pre-commit names the files, but says only of a range of commits why it chose them."""
    start, end = (os.environ.get(f"PRE_COMMIT_{end}_REF") for end in ("FROM", "TO"))
    chosen = set(files)
    with _repository() as repository:
        new = Snapshot(repository.commit_of(end), {}) if start and end else of_index(repository)
        base = _merge_base(repository, start, end) if start and end else new.commit
        diff = Diff(repository, Snapshot(base, {}), new)
        deltas = [delta for delta in diff if delta.name in chosen or not delta.new]
        if start and end:
            yield from _range(gate, diff, base, new, deltas, Changeset())
        elif chosen <= new.files.keys() - repository.ask("diff", "--name-only", "-z").split("\0"):
            yield from _staged(gate, diff, new, deltas, None, whole=True)
        else:
            yield from gate.whole_files(files)


def _staged(
    gate: Gate, diff: Diff, index: Snapshot, deltas: list[Delta], message: str | None, whole: bool
) -> Iterator[Judgement]:
    theirs, approvals = _merged_in(diff.repository, index), Approvals(diff.repository, index.commit)
    for judgement, _ in gate.changes(diff, (delta for delta in deltas if delta.name not in theirs)):
        excuse_by_message(judgement, message or "", gate.project)
        approvals.excuse(judgement)
        yield judgement

    def known_message() -> str:
        if message is None:
            raise NotJudged("--message-file")
        return message

    is_a_commit = whole and (diff.pairs or message is not None)
    if is_a_commit and gate.has_rules_on("commit") and not diff.repository.commit_of("MERGE_HEAD"):
        changeset = Changeset(message=known_message, trailers=lambda: trailers_in(message or ""))
        approvals.excuse(judgement := gate.whole("commit", diff, changeset))
        yield judgement


def _range(
    gate: Gate, diff: Diff, base: str, end: Snapshot, deltas: list[Delta], pr: Changeset | None
) -> Iterator[Judgement]:
    trailers = Trailers(diff.repository, base, end.commit, set(end.files))
    for judgement, event in gate.changes(diff, deltas):
        trailers.excuse(judgement, event, gate.project)
        yield judgement
    if pr and gate.has_rules_on("commit"):
        for commit in reversed(commits(diff.repository, trailers.range)):
            yield from judge_commit(gate, diff.repository, commit, with_files=False)
    if pr and gate.has_rules_on("pr"):
        pr.trailers = lambda: [each for own in trailers.by_commit.values() for each in own]
        yield gate.whole("pr", diff, pr)


def judge_last(gate: Gate, count: int) -> Iterator[Judgement]:
    with _repository() as repository:
        if not repository.commit_of("HEAD"):
            raise ValueError("the repository has no commit yet")
        for commit in with_progress(commits(repository, f"-{count}", "HEAD"), "commits"):
            yield from judge_commit(gate, repository, commit, with_files=True)


def pull_request(title: str | None, body: str | None) -> Changeset:
    """What the flags leave unsaid comes from GitHub's event file, if there is one."""
    known: Json = {}
    if path := os.environ.get("GITHUB_EVENT_PATH"):
        known = (load_object(Path(path).read_bytes()) or {}).get("pull_request") or {}
    pr = Changeset()
    pr.title = known.get("title") if title is None else title
    pr.body = (known.get("body") or "") if known and body is None else body
    return pr


def message_in(path: str) -> str:
    """As git will store it: without comments, or the diff that `commit -v` puts below."""
    text = Path(path).read_text("utf-8-sig", "replace")
    text = re.split(r"(?m)^. -{24} >8 -{24}$", text)[0]
    return re.sub(r"(?m)^#.*\n?", "", text).strip()


@contextmanager
def _repository() -> Iterator[Repository]:
    try:
        top = git(working_directory(), "rev-parse", "--show-toplevel")
    except CheckFailed as error:
        if "not a git repository" not in str(error):
            raise
        raise ValueError("not in a git repository; name files or folders instead") from None
    root = absolute(os.fsdecode(top).rstrip("\n"))
    if not os.path.exists(f"{root}/.git"):  # as with core.worktree: git would not find its way back
        found = git(working_directory(), "rev-parse", "--absolute-git-dir")
        os.environ["GIT_DIR"] = os.fsdecode(found).rstrip("\n")
    with (
        tempfile.TemporaryDirectory() as store,
        Repository(root, store, GATE_GIT_SECONDS) as opened,
    ):
        yield opened


def _within(diff: Diff, paths: list[str]) -> list[Delta]:
    """The whole diff is made first, so that what moved into these paths is known to be old."""
    root = diff.repository.root
    chosen: dict[Delta, None] = {}
    for path in map(absolute, paths):
        path = resolved(path) if os.path.isdir(path) else in_real_folder(path)
        inside = [d for d in diff if is_inside(f"{root}/{d.name}", path)]
        if not inside and not os.path.lexists(path):
            raise ValueError(f"{path}: no such file or folder")
        chosen |= dict.fromkeys(inside)
    return list(chosen if paths else diff)


def _merged_in(repository: Repository, index: Snapshot) -> set[str]:
    """During a merge, the staged files that come unchanged from the other side."""
    if not (theirs := repository.commit_of("MERGE_HEAD")):
        return set()
    return index.files.keys() - differing(repository, Snapshot(theirs, {}), index).keys()


def _merge_base(repository: Repository, revision: str, head: str) -> str:
    with suppress(CheckFailed):
        if base := repository.ask("merge-base", "--end-of-options", revision, head).strip():
            return base
    if repository.ask("rev-parse", "--is-shallow-repository").strip() == "true":
        fix = "this clone is shallow, so run `git fetch --unshallow`, or set fetch-depth: 0"
    elif not repository.commit_of("HEAD"):
        fix = "the repository has no commit yet, so use --staged"
    else:
        fix = "check its name, or fetch it"
    raise ValueError(f'no merge base with "{revision}": {fix}')
