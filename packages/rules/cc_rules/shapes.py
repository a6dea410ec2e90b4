"""The JSON that cc-rules prints."""

from typing import Any, Literal, TypedDict

Json = dict[str, Any]

# invalid: fails `check` and the gate. notice: told at session start. hint: shown by `check` alone.
Level = Literal["invalid", "notice", "hint"]


class Condition(TypedDict):
    field: str
    operator: str
    pattern: Any  # text, or the mapping of an ast-grep rule


_From = TypedDict("_From", {"from": str})  # "FILE: words" of the directive that a rule holds


class Rule(_From):
    name: str
    enabled: bool
    event: str
    action: str
    conditions: list[Condition]
    message: str
    source: str
    path: str
    line: int
    root: str | None  # the folder that the rule's relative paths start from
    tool_matcher: list[str]
    warn_once: bool
    case_sensitive: bool
    ignore_mentions: bool
    defer: bool
    where: str  # "agent", "gate" or "both"
    waivable: bool
    off_locally: bool
    inherit: bool
    scope: str | None  # the folder that it governs, if not everything
    examples: dict[str, list[Json]]
    prepared: Json  # what cc_rules.patterns worked out, by "operator pattern"


class Problem(TypedDict):
    level: Level
    path: str
    line: int
    cause: str
    fix: str


class RuleSet(TypedDict):
    v: int
    rules: list[Rule]
    problems: list[Problem]
