"""Judge commits that have been made, each as it was, without a checkout."""

from collections.abc import Iterator
from typing import NamedTuple

from cc_log.secrets import masked
from cc_match.code.waivers import trailers_in
from cc_match.events.changeset import Changeset
from cc_match.git.diffs import Diff
from cc_match.git.repository import Repository
from cc_match.git.snapshots import Snapshot
from cc_match.judgement import Hit, Judgement
from cc_match.judgement.verdict import key_of
from cc_match.modes.gate import Gate
from cc_match.modes.gate_exceptions import excuse_by_message
from cc_rules.citations import directive_of
from cc_rules.paths import relative


class Commit(NamedTuple):
    id: str
    parent: str
    message: str


def commits(repository: Repository, *which: str) -> list[Commit]:
    """Newest first, without merges, and without the first of a shallow clone, which has no past."""
    listing = repository.ask(
        "log", "-z", "--no-merges", "--no-show-signature", "--format=%H %P%n%B", *which, "--"
    )
    is_shallow = repository.ask("rev-parse", "--is-shallow-repository").strip() == "true"
    found = []
    for ids, _, message in (entry.partition("\n") for entry in listing.split("\0") if entry):
        own, _, parent = ids.partition(" ")
        found += [Commit(own, parent, message.strip())] if parent or not is_shallow else []
    return found


def judge_commit(
    gate: Gate, repository: Repository, commit: Commit, with_files: bool
) -> Iterator[Judgement]:
    """In a range the files are judged together, so only the commit's own rules are left."""
    diff = Diff(repository, Snapshot(commit.parent, {}), Snapshot(commit.id, {}))
    judgements = [each for each, _ in gate.changes(diff, diff if with_files else (), is_past=True)]
    for judgement in judgements:
        excuse_by_message(judgement, commit.message, gate.project)
    if gate.has_rules_on("commit") or with_files:
        changeset = Changeset(
            message=lambda: commit.message, trailers=lambda: trailers_in(commit.message)
        )
        judgements.append(gate.whole("commit", diff, changeset, is_past=with_files))
    for judgement in judgements:
        for hit in (*judgement.hits, *judgement.waived):
            hit["commit"], hit["subject"] = (
                commit.id[:10],
                masked(commit.message.partition("\n")[0]),
            )
            if with_files and _predates_its_directive(hit, gate, repository, commit):
                hit["predates"] = True
        yield judgement


def _predates_its_directive(hit: Hit, gate: Gate, repository: Repository, commit: Commit) -> bool:
    rule = next((r.rule for r in gate.project.rules if key_of(r.name)[:2] == key_of(hit)[:2]), None)
    if not rule or not (citation := directive_of(rule, repository.root)):
        return False
    name = relative(citation.path, repository.root)
    texts = (
        repository.blobs.read(f"{each}:{name}") or b""
        for each in ("HEAD", commit.id)
        if not name.startswith("..")
    )
    return [citation.is_in(text.decode(errors="replace")) for text in texts] == [True, False]
