"""The gate's ways out, beside waivers: a commit's trailer, and what the user approved."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from cc_log.json_lines import Json, load_object
from cc_log.query import Selection
from cc_match.code.waivers import Waiver, trailers_in
from cc_match.events.event import Event
from cc_match.git.repository import Repository
from cc_match.judgement import Hit, Judgement
from cc_match.judgement.waivers import flaw_of, misnamed
from cc_match.rulebook import Rulebook
from cc_match.system.limits import CheckFailed
from cc_rules.checkout import git_root
from cc_rules.paths import resolved

_MOST_LOGS = 20  # searched for approvals, newest first


def excuse_by_message(judgement: Judgement, message: str, rulebook: Rulebook) -> None:
    """For the hits of the one commit that has this message."""
    reasons = {w.rule: w.reason for w in trailers_in(message) if _counts(w, judgement, rulebook)}
    judgement.excuse("trailer", lambda hit: reasons.get(hit["rule"]))


def _counts(trailer: Waiver, judgement: Judgement, rulebook: Rulebook) -> bool:
    is_refused = any(r["name"] == trailer.rule and not r["waivable"] for r in rulebook.all_rules)
    flaw = flaw_of(trailer, not is_refused)
    if flaw and any(hit["rule"] == trailer.rule for hit in judgement.hits):
        judgement.notice(("", 1), f"in a commit message, {flaw[0]}", flaw[1])
    return not flaw


class Trailers:
    """Over a range, a hit is waived if each commit that brought it has a trailer for its rule."""

    def __init__(self, repository: Repository, base: str, end: str, dirty: set[str]) -> None:
        self.repository, self.range, self.dirty = repository, f"{base}..{end}", dirty

    @cached_property
    def by_commit(self) -> dict[str, list[Waiver]]:
        listing = self.repository.ask(
            "log", "-z", "--format=%H%n%B", "-i", "--grep=waives", self.range
        )
        return {entry.split()[0]: trailers_in(entry) for entry in listing.split("\0") if entry}

    def excuse(self, judgement: Judgement, event: Event, rulebook: Rulebook) -> None:
        def reason_for(hit: Hit) -> str | None:
            reasons = {
                commit: trailer.reason
                for commit, trailers in self.by_commit.items()
                for trailer in trailers
                if trailer.rule == hit["rule"] and _counts(trailer, judgement, rulebook)
            }
            commits = self._bringing(event.path, hit.get("line")) if reasons else []
            return reasons[commits[0]] if commits and reasons.keys() >= set(commits) else None

        judgement.excuse("trailer", reason_for)

    def _bringing(self, path: str, line: int | None) -> list[str]:
        name = path.removeprefix(f"{self.repository.root}/")
        if line:
            end = [] if name in self.dirty else [self.range]
            with suppress(CheckFailed):  # the file is not committed
                blame = ("blame", "--porcelain", "--ignore-revs-file=", f"-L{line},{line}")
                return self.repository.ask(*blame, *end, "--", name).split()[:1]
        if line or name in self.dirty:
            return []
        return self.repository.ask("rev-list", "--no-merges", self.range, "--", name).split()


class Approvals:
    """What the user said yes to in this checkout, until the file that it was about is committed."""

    def __init__(self, repository: Repository, head: str) -> None:
        self.repository, self.head = repository, head or "none"
        self._used: Counter[tuple[object, ...]] = Counter()

    def excuse(self, judgement: Judgement) -> None:
        judgement.excuse("approval", lambda hit: "you approved it" if self._has(hit) else None)

    def _has(self, hit: Hit) -> bool:
        if "path" in hit and hit["action"] != "ask":
            return False
        key = _key(hit)
        self._used[key] += "line" in hit
        given = [head for head, each in self._given if each == key and self._stands(head, hit)]
        return len(given) >= max(self._used[key], 1)

    def _stands(self, head: str, hit: Hit) -> bool:
        if head == self.head or "path" not in hit:
            return head == self.head
        with suppress(CheckFailed):
            return not self.repository.ask("diff-tree", "-r", head, self.head, "--", hit["path"])
        return False

    @cached_property
    def _given(self) -> list[tuple[str, tuple[object, ...]]]:
        records = (record for log in Selection().logs()[-_MOST_LOGS:] for record in _approved(log))
        return [
            (record["head"], _key(hit))
            for record in records
            if git_root(resolved(record["payload"].get("cwd", "/"))) == self.repository.root
            for hit in (*record["hits"], *record.get("waived", ()))
        ]


def _key(hit: Hit | Json) -> tuple[object, ...]:
    return hit["rule"], hit.get("path"), hit["matched"] if "line" in hit else None


def _approved(log: str) -> Iterator[Json]:
    """A call that asked has a result if the user said yes, or is the one that this hook runs in."""
    asked: dict[str, Json] = {}
    latest = None
    with open(log, "rb") as file:
        for line in file:
            record = load_object(line) if asked or b'"head":' in line else None
            if record and "payload" in record:
                call = str(record["payload"].get("tool_use_id"))
                if record["event"] == "result" and call in asked:
                    yield asked.pop(call)
                latest = record if "head" in record and record["decision"] != "block" else None
                asked |= {call: latest} if latest else {}
    if latest and latest["payload"].get("session_id") == os.environ.get("CLAUDE_CODE_SESSION_ID"):
        yield latest


def report_idle_waivers(judgement: Judgement, event: Event, rulebook: Rulebook) -> None:
    """In a file that was judged whole, name each waiver that does nothing."""
    rules = {r["name"]: r for book, _ in rulebook.divide([event]) for r in book.all_rules}
    unjudged = {entry["rule"] for entry in judgement.not_judged}
    for waiver in event.change.waivers if event.change else ():
        place = (event.path, waiver.line)
        used = (w.get("line", waiver.target) for w in judgement.waived if w["rule"] == waiver.rule)
        if flaw := misnamed(waiver, rules) or flaw_of(waiver, rules[waiver.rule]["waivable"]):
            judgement.notice(place, *flaw)
        elif (
            rules[waiver.rule]["enabled"]
            and waiver.rule not in unjudged
            and waiver.target not in used
        ):
            judgement.notice(place, f'the waiver for "{waiver.rule}" excuses nothing', "remove it")
