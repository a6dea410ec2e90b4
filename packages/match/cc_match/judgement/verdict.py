"""The JSON that cc-match prints."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict, cast

from cc_log.secrets import masked
from cc_rules.shapes import Json, Problem


class _Hit(TypedDict):
    rule: str
    source: str
    action: str
    message: str
    matched: str


class Hit(_Hit, total=False):
    defined_in: str  # the rule's file and line, if another rule has its name and source
    path: str
    line: int
    commit: str  # in the gate, the commit that brought it
    subject: str  # of that commit
    predates: bool  # whether that commit is older than the rule's directive
    waiver: str  # what the user is asked to grant
    note: str  # what else Claude needs to act on the hit
    reason: str  # a model's reason for its answer
    failure: str  # why the check could not finish


class Waived(Hit):
    """A hit that does not count. Its `reason` is the exception's."""

    by: str  # "waiver", "trailer", "allow" or "approval"


class _Verdict(TypedDict):
    v: int
    event: str
    decision: str
    hits: list[Hit]
    problems: list[Problem]
    payload: Json


class Verdict(_Verdict, total=False):
    waived: list[Waived]
    head: str  # the commit that an approval would be given on
    slipped: list[str]  # waivers that came into a file without the user's word
    not_judged: list[Json]
    explanation: list[Json]
    questions: list[Json]  # for a model, to be asked once the call has run
    answers: Json
    effects: Sequence[Sequence[str]]  # what a successful call did
    inherited: Sequence[Sequence[str]]  # the same, from before the session was forked
    looks_back: bool  # whether a rule further down needs a snapshot of each turn
    baselines: list[str]  # the checkouts that a snapshot was taken of
    ok: bool
    reply: Json


RuleKey = tuple[str, str, str]


def key_of(named: Mapping[str, Any]) -> RuleKey:
    return named["rule"], named["source"], named.get("defined_in", "")


def waived(hit: Hit, by: str, reason: str) -> Waived:
    return cast("Waived", {**hit, "by": by, "reason": masked(reason)})
