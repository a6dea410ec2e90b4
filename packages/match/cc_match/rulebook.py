"""The rules that govern a call, from a rule set however it arrived."""

from __future__ import annotations

from cc_match.ready_rule import ReadyRule
from cc_match.shortlist import Shortlist
from cc_rules.cache import rule_set_json
from cc_rules.discovery import discover
from cc_rules.lean import loads
from cc_rules.rule import new_rule, with_built_in
from cc_rules.vocabulary import ACTIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from cc_match.events.call import Call
    from cc_rules.shapes import Problem, Rule

_DEFAULTS = new_rule("unnamed", "project")


class Rulebook:
    def __init__(self, rule_set: Mapping[str, Any]) -> None:
        if rule_set.get("v") != 1:
            raise ValueError("the rule set is not of version 1; use cc-rules of the same release")
        try:
            rules = [_DEFAULTS | rule for rule in rule_set["rules"]]
            self.problems: list[Problem] = list(rule_set.get("problems", []))
            if any(rule["action"] not in ACTIONS for rule in rules):
                raise TypeError
        except TypeError:
            raise ValueError("not a rule set; give the output of `cc-rules parse`") from None
        self.all_rules: list[Rule] = rules
        self.rules = [ReadyRule(rule) for rule in with_built_in(rules) if rule["enabled"]]
        self._covering: dict[tuple[str, str], list[ReadyRule]] = {}
        self._shortlists: dict[tuple[str, str], Shortlist] = {}

    @classmethod
    def discovered(cls, place: str) -> Rulebook:
        return cls(loads(rule_set_json(discover(place)).decode()))

    def covering(self, kind: str, tool: str) -> list[ReadyRule]:
        if (kind, tool) not in self._covering:
            self._covering[kind, tool] = [rule for rule in self.rules if rule.covers(kind, tool)]
        return self._covering[kind, tool]

    def that_may_hit(self, call: Call) -> list[ReadyRule]:
        """Of the rules that cover the call itself, those worth testing."""
        key = (call.kind, call.tool)
        if key not in self._shortlists:
            self._shortlists[key] = Shortlist(self.covering(*key), call.kind)
        return self._shortlists[key].of(call.event)


def is_rule_set(value: Mapping[str, Any]) -> bool:
    return "rules" in value and "hook_event_name" not in value
