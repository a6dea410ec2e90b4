"""The rules that govern a call, from a rule set however it arrived."""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from typing import Any

from cc_match.events.event import Event
from cc_match.rulebook.check import Check
from cc_match.rulebook.ready_rule import ReadyRule
from cc_match.system.per_call import per_call
from cc_rules.cache import rule_set_json
from cc_rules.checkout import other_worktree
from cc_rules.discovery import discover, place_of
from cc_rules.rule import new_rule, with_built_in
from cc_rules.shapes import Problem, Rule
from cc_rules.vocabulary import ACTIONS

_DEFAULTS = new_rule("unnamed", "project")


class Rulebook:
    def __init__(self, rule_set: Mapping[str, Any], place: str = "", piped: bool = False) -> None:
        if rule_set.get("v") != 1:
            raise ValueError("the rule set is not of version 1; use cc-rules of the same release")
        try:
            self.all_rules: list[Rule] = [_DEFAULTS | rule for rule in rule_set["rules"]]
            self.problems: list[Problem] = list(rule_set.get("problems", []))
            if any(rule["action"] not in ACTIONS for rule in self.all_rules):
                raise TypeError
            enabled = [
                rule for rule in with_built_in(self.all_rules, self.problems) if rule["enabled"]
            ]
            names = Counter((rule["name"], rule["source"]) for rule in enabled)
            self.rules = [ReadyRule(r, names[r["name"], r["source"]] > 1) for r in enabled]
        except (TypeError, KeyError):
            raise ValueError("not a rule set; give the output of `cc-rules parse`") from None
        # Rules that were named outright govern everything. Those in force at a place give way to
        # others elsewhere. Piped ones may be either, which shows on comparing them.
        self.place, self.piped = place, piped
        self._covering: dict[tuple[str, str, bool], list[ReadyRule]] = {}

    @classmethod
    def discovered(cls, place: str) -> Rulebook:
        place = os.path.realpath(place)
        return _read(rule_set_json(discover(place)), place)

    @cached_property
    def looks_back(self) -> bool:
        return any(ready.looks_back for ready in self.rules)

    @cached_property
    def since_edit_checks(self) -> list[Check]:
        return [c for ready in self.rules for c in ready.checks if c.name.endswith("_since_edit")]

    @cached_property
    def waivable(self) -> dict[str, str]:
        """By name, the message of each rule that a waiver could lift."""
        return {rule["name"]: rule["message"] for rule in self.all_rules if rule["waivable"]}

    def covering(self, kind: str, tool: str, in_gate: bool = False) -> list[ReadyRule]:
        if (key := (kind, tool, in_gate)) not in self._covering:
            self._covering[key] = [ready for ready in self.rules if ready.covers(*key)]
        return self._covering[key]

    def divide(self, events: list[Event]) -> list[tuple[Rulebook, list[Event]]]:
        """Group events by the rules that govern them: another worktree has its own."""
        if not (self.place or self.piped) or not any(e.change and e.call.live for e in events):
            return [(self, events)]
        here = self.place or place_of(events[0].call.payload)
        places: dict[str | None, list[Event]] = {None: []}
        for event in events:
            folder = os.path.dirname(event.path) if event.change else ""
            places.setdefault(_worktree(folder, here), []).append(event)
        if len(places) > 1 and self.piped and self.discovered(here).all_rules != self.all_rules:
            return [(self, events)]
        return [(self.discovered(p) if p else self, there) for p, there in places.items()]


@per_call
@cache
def _worktree(folder: str, here: str) -> str | None:
    return other_worktree(folder, here) if folder and folder.isprintable() else None


@lru_cache(maxsize=8)
def _read(text: bytes, place: str) -> Rulebook:
    return Rulebook(json.loads(text), place)


def is_rule_set(value: Mapping[str, Any]) -> bool:
    return "rules" in value and "hook_event_name" not in value
