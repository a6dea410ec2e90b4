"""The ways out that a session has: what the user allowed, and waivers that they have yet to see."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

from cc_log.allowances import call_key, describe, in_force
from cc_match.code.waivers import Waiver, waivers_in
from cc_match.events.baselines import Baseline
from cc_match.events.call import Call
from cc_match.events.difference import event_of
from cc_match.git import git, git_paths
from cc_match.git.diffs import Diff
from cc_match.judgement import Judgement
from cc_match.judgement.waivers import added_by, request
from cc_match.rulebook import Rulebook
from cc_match.system.files import read_file
from cc_match.system.limits import CheckFailed, NotJudged


def apply_allowances(judgement: Judgement) -> None:
    call = judgement.call
    allowances = in_force(call.session.allowances) if judgement.hits or judgement.questions else []
    key = call_key(call.payload) if allowances else ""
    reasons = {r: describe(a) for a in allowances if a.get("call", key) == key for r in a["rules"]}
    judgement.excuse("allow", lambda hit: reasons.get(hit["rule"]))
    judgement.questions = [q for q in judgement.questions if q["hits"][0]["rule"] not in reasons]


def head_for_approval(judgement: Judgement) -> str:
    """The git hook honours an approval until the file is next committed, so the commit is noted."""
    hits = (*judgement.hits, *(each for each in judgement.waived if each["by"] == "allow"))
    if judgement.call.log and any(hit["action"] == "ask" or "by" in hit for hit in hits):
        with suppress(CheckFailed, NotJudged):
            return (
                git(judgement.call.cwd, "rev-parse", "--quiet", "--verify", "HEAD").decode().strip()
                or "none"
            )
    return ""


def slipped_in(diffs: list[Diff], call: Call, rulebook: Rulebook) -> dict[str, tuple[str, Waiver]]:
    """By their words, the waivers that the turn added beyond those that the user granted."""
    found: dict[str, tuple[str, Waiver]] = {}
    surplus: Counter[str] | None = None
    for diff in diffs:
        added: Counter[str] = Counter()
        for delta in (delta for delta in diff if delta.new and call.seconds_left() > 0):
            event = event_of(diff, delta, call)
            books = rulebook.divide([event]) if event.change and event.change.waivers else []
            for waiver in (
                w for book, _ in books if event.change for w in added_by(event.change, book)
            ):
                added[waiver.words] += 1
                found[waiver.words] = event.path, waiver
        added -= Counter(_removed(diff, call) if added else ())
        if not (
            surplus := added - Counter(call.session.granted) if surplus is None else surplus & added
        ):
            break
    return {words: found[words] for words in surplus or ()}


def ask_before_committing(judgement: Judgement, rulebook: Rulebook) -> None:
    """A commit would carry a script's waiver to the gate, which believes it."""
    call = judgement.call
    with suppress(CheckFailed, NotJudged):  # the end of the turn meets the same, and tells of it
        if call.kind != "bash" or not any(step.is_git("commit") for step in call.script.commands):
            return
        unseen = dict(_still_uncommitted(call))
        for root in sorted(call.session.baselines):
            with Baseline(root, call) as baseline:
                unseen |= slipped_in(baseline.diffs([]), call, rulebook)
        for path, waiver in unseen.values():
            message = rulebook.waivable.get(waiver.rule, "")
            judgement.add([request(waiver, path.removeprefix(f"{call.root}/"), message)])


def _removed(diff: Diff, call: Call) -> Iterable[str]:
    """A waiver that only moves to another file is not new."""
    for delta in diff.losing():
        if change := event_of(diff, delta, call).change:
            old, new = (
                Counter(w.words for w in side) for side in (change.old_waivers, change.waivers)
            )
            yield from (old - new).elements()


def _still_uncommitted(call: Call) -> Iterator[tuple[str, tuple[str, Waiver]]]:
    """Of the waivers that earlier turns slipped in."""
    listing = ("status", "--porcelain", "-z", "-uall", "--no-renames")
    for row in git_paths(call.root, *listing) if call.session.slipped else ():
        with suppress(CheckFailed, NotJudged):
            for waiver in waivers_in(read_file(path := f"{call.root}/{row[3:]}")):
                if waiver.words in call.session.slipped:
                    yield waiver.words, (path, waiver)
