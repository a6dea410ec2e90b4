"""A rule made ready for testing: its checks, cheapest first, and the events that reach it."""

import os
from fnmatch import fnmatchcase
from functools import cached_property

from cc_match.events.call import Call
from cc_match.events.event import Event
from cc_match.rulebook.check import Check
from cc_rules.discovery import is_rule_name
from cc_rules.shapes import Rule
from cc_rules.vocabulary import CHANGESETS, Trait


class ReadyRule:
    def __init__(self, rule: Rule, has_namesake: bool = False) -> None:
        self.rule = rule
        self.name = {"rule": rule["name"], "source": rule["source"]}  # as a verdict gives it
        if has_namesake:
            self.name["defined_in"] = f"{rule['path']}:{rule['line']}"
        checks = [Check(condition, rule) for condition in rule["conditions"]]
        self.checks = sorted(checks, key=lambda check: check.cost)
        self.traits = {trait for trait in Trait for check in checks if trait in check.traits}
        self.fields = {check.name for check in checks}
        self.asks_model = any(check.asks_model for check in checks)
        self.has_views = self.has(Trait.PER_STEP) or bool(rule["scope"])
        self.needs_session = self.has(Trait.SESSION)
        self.may_lack = (
            self.needs_session or self.asks_model or rule["defer"] or rule["where"] == "agent"
        )

    def has(self, trait: Trait) -> bool:
        return trait in self.traits

    def covers(self, kind: str, tool: str, in_gate: bool = False) -> bool:
        rule = self.rule
        if rule["where"] == "gate" and not in_gate:
            return False
        if kind in CHANGESETS or rule["event"] in CHANGESETS:
            return rule["event"] == kind
        if rule["action"] == "ask" and kind in ("prompt", "stop"):
            return False
        if rule["tool_matcher"] in ([], ["*"]):
            return rule["event"] in (kind, "all") and bool(
                tool or rule["conditions"] or rule["event"] == kind
            )
        return any(_names_tool(name, tool) for name in rule["tool_matcher"])

    def passes_over(self, event: Event) -> str:
        """Why a file that is changed, or that a command reads, is no business of the rule."""
        rule, change, kind = self.rule, event.change, event.call.kind
        is_touched = event.kind != rule["event"] and kind in ("bash", "tool", "prompt")
        if is_touched and not (rule["event"] == "all" and self.has(Trait.OF_FILE)):
            return "it is not about the files that a command touches"
        if not change:
            return ""
        if event.call.in_gate and (not self.checks or "protected" in self.fields):
            return "it is about an agent's tools"
        if kind in ("stop", "result") and not self._looks_back_at(event.call):
            return "it is not judged after the write"
        if change.deletes:
            sees = "change" in self.fields if change.goes_with_folder else self.has(Trait.DELETION)
            return "" if sees else "a deletion reaches only rules that test `change`"
        holds_rule = event.path.endswith(".md") and (
            is_rule_name(os.path.basename(event.path)) or event.path == rule["path"]
        )
        return "a rule may name what it bans" if holds_rule and self.has(Trait.CONTENT) else ""

    @cached_property
    def looks_back(self) -> bool:
        """Path rules do not: `uv add` may change the uv.lock that the agent may not."""
        rule = self.rule
        if rule["defer"] or rule["event"] not in ("file", "all"):
            return rule["defer"]
        if "old_text" in self.fields or self.asks_model or rule["tool_matcher"] not in ([], ["*"]):
            return False
        reading = (check for check in self.checks if Trait.CONTENT in check.traits)
        return any(not check.negated or check.name == "file_content" for check in reading)

    def _looks_back_at(self, call: Call) -> bool:
        if self.rule["defer"]:
            return call.kind == "stop"
        was_unforeseen = call.kind == "result" or bool(call.session.turn_tools & {"bash", "tool"})
        return self.looks_back and was_unforeseen

    def lacks(self, event: Event) -> str:
        """What the rule needs and cannot have here, whatever its conditions say."""
        if event.call.in_gate:
            if self.needs_session or self.rule["where"] == "agent":
                return "a session" if self.needs_session else "an agent"
            return "--ask-model" if self.asks_model and not event.call.ask_model else ""
        waits = self.rule["defer"] and not (event.change and event.change.is_made)
        return "the end of the turn" if waits else ""


def _names_tool(name: str, tool: str) -> bool:
    return bool(tool) and fnmatchcase("agent" if tool == "Task" else tool.lower(), name.lower())
