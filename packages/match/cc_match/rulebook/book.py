"""The rules that govern a call, from a rule set however it arrived."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Mapping
from copy import copy
from functools import cache, cached_property, lru_cache
from typing import Any

from cc_match.events.event import Event
from cc_match.git.state import ignored
from cc_match.rulebook.check import Check
from cc_match.rulebook.ready_rule import ReadyRule
from cc_match.system.files import real
from cc_match.system.per_call import per_call
from cc_rules.cache import rule_set_json
from cc_rules.checkout import other_worktree
from cc_rules.discovery import discover, launch_folder, place_of, with_switches
from cc_rules.nested import discover_all, folders_above, origins_in
from cc_rules.paths import resolved
from cc_rules.rule import new_rule, with_built_in
from cc_rules.ruleset import read_rule_set
from cc_rules.shapes import Problem, Rule
from cc_rules.vocabulary import ACTIONS, PROTECT_RULES, Trait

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
        place = resolved(place)
        return _read(rule_set_json(discover(place)), place)

    @classmethod
    def of_project(cls, place: str) -> Rulebook:
        """Every rule that governs any part of the project."""
        return cls(read_rule_set(discover_all(resolved(place))))

    @cached_property
    def looks_back(self) -> bool:
        """Whether a turn needs a snapshot."""
        at_stop = (ready for ready in self.rules if ready.rule["event"] in ("stop", "all"))
        return any(r.looks_back for r in self.rules) or any(r.has(Trait.OF_TURN) for r in at_stop)

    @cached_property
    def since_edit_checks(self) -> list[Check]:
        return [c for ready in self.rules for c in ready.checks if Trait.SINCE_EDIT in c.traits]

    @cached_property
    def waivable(self) -> dict[str, str]:
        """By name, the message of each rule that a waiver could lift."""
        return {rule["name"]: rule["message"] for rule in self.all_rules if rule["waivable"]}

    @cached_property
    def without_protection(self) -> Rulebook:
        book = copy(self)
        book.rules, book._covering = [r for r in self.rules if r.rule["name"] != PROTECT_RULES], {}
        return book

    def covering(self, kind: str, tool: str, in_gate: bool = False) -> list[ReadyRule]:
        if (key := (kind, tool, in_gate)) not in self._covering:
            self._covering[key] = [ready for ready in self.rules if ready.covers(*key)]
        return self._covering[key]

    def divide(self, events: list[Event]) -> list[tuple[Rulebook, list[Event]]]:
        """Group events by the rules that govern them.

        Another worktree has its own, and a folder further down adds its own to these.
        """
        if not (self.place or self.piped) or not events:
            return [(self, events)]
        call = events[0].call
        here = self.place or place_of(call.payload)
        books: dict[Rulebook, list[Event]] = {self: []}
        for event in events:
            places = event.places()
            worktree = _worktree(places[0], here) if event.change and call.live else None
            book = self.discovered(worktree) if worktree else self
            books.setdefault(book, []).append(event)
            for folder in places:
                for below in _below(folder, worktree or here, book):
                    if event not in (governed := books.setdefault(below, []))[-1:]:
                        governed.append(event)
        if len(books) > 1 and self.piped and self.discovered(here).all_rules != self.all_rules:
            return [(self, events)]
        return list(books.items())


@per_call
@lru_cache(maxsize=4096)
def _below(folder: str, here: str, top: Rulebook) -> list[Rulebook]:
    """The rules of the folders between the session's and this one. Ignored folders bring none."""
    above = folders_above(real(folder), _launch(here)) if folder.isprintable() else []
    return [
        book for each in reversed(above) if (book := _rules_in(each, here, bool(top.all_rules)))
    ]


@per_call
@lru_cache(maxsize=4096)
def _rules_in(folder: str, here: str, is_protected: bool) -> Rulebook | None:
    origins = origins_in(folder)
    book = _read(rule_set_json(with_switches(origins, here)), "") if origins else None
    if not book or not (book.all_rules or book.problems) or ignored([folder]):
        return None
    return book.without_protection if is_protected else book


_launch = per_call(cache(launch_folder))


@per_call
@lru_cache(maxsize=4096)
def _worktree(folder: str, here: str) -> str | None:
    return other_worktree(folder, here) if folder and folder.isprintable() else None


@lru_cache(maxsize=32)
def _read(text: bytes, place: str) -> Rulebook:
    return Rulebook(json.loads(text), place)


def is_rule_set(value: Mapping[str, Any]) -> bool:
    return "rules" in value and "hook_event_name" not in value
