"""The JSON that cc-match prints."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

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
    note: str  # what else Claude needs to act on the hit
    reason: str  # a model's reason for its answer
    failure: str  # why the check could not finish


class _Verdict(TypedDict):
    v: int
    event: str
    decision: str
    hits: list[Hit]
    problems: list[Problem]
    payload: Json


class Verdict(_Verdict, total=False):
    not_judged: list[Json]
    explanation: list[Json]
    questions: list[Json]  # for a model, to be asked once the call has run
    answers: Json
    effects: Sequence[Sequence[str]]  # what a successful call did
    inherited: Sequence[Sequence[str]]  # the same, from before the session was forked
    baselines: list[str]  # the checkouts that a snapshot was taken of
    ok: bool
    reply: Json


RuleKey = tuple[str, str, str]


def key_of(named: Mapping[str, Any]) -> RuleKey:
    return named["rule"], named["source"], named.get("defined_in", "")
