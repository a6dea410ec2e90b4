"""A rule made ready for testing: its checks, cheapest first, and the events that it covers."""

from __future__ import annotations

from cc_match.checks import Check
from cc_match.lean import cached
from cc_rules.vocabulary import FIELDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cc_rules.shapes import Rule

_SESSION = {"transcript", *(name for name, row in FIELDS.items() if row[0] == "history")}


class ReadyRule:
    def __init__(self, rule: Rule) -> None:
        self.rule = rule

    @cached
    def checks(self) -> list[Check]:
        checks = [Check(condition, self.rule) for condition in self.rule["conditions"]]
        return sorted(checks, key=lambda check: check.cost)

    @cached
    def fields(self) -> set[str]:
        return {check.name for check in self.checks}

    @cached
    def tests_content(self) -> bool:
        return any(check.reads_content for check in self.checks)

    @cached
    def asks_model(self) -> bool:
        return any(check.asks_model for check in self.checks)

    @cached
    def needs_session(self) -> bool:
        return not self.fields.isdisjoint(_SESSION)

    def is_about(self, kind: str) -> bool:
        """Whether the rule concerns the files that a shell command writes or reads."""
        if self.rule["event"] != "all":
            return self.rule["event"] == kind
        return any(FIELDS[name][0] in ("file", "imports") for name in self.fields & FIELDS.keys())

    def covers(self, kind: str, tool: str) -> bool:
        rule = self.rule
        if rule["action"] == "ask" and kind in ("prompt", "stop"):
            return False
        if rule["tool_matcher"] in ([], ["*"]):
            return rule["event"] in (kind, "all") and bool(
                tool or rule["conditions"] or rule["event"] == kind
            )
        return any(_names_tool(name, tool) for name in rule["tool_matcher"])


def _names_tool(name: str, tool: str) -> bool:
    name, tool = name.lower(), "agent" if tool == "Task" else tool.lower()
    if "*" not in name:
        return name == tool
    from fnmatch import fnmatchcase

    return bool(tool) and fnmatchcase(tool, name)
