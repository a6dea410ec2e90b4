"""A rule with every key at its default, and the built-in rule."""

import os

from cc_rules.private import project_of, trusted_commands
from cc_rules.shapes import Problem, Rule
from cc_rules.vocabulary import PROTECT_RULES

ALLOW_SHELL = "CC_ENFORCER_ALLOW_SHELL"
USERS_OWN = "not the project's: "  # starts a form of the field `protected`


def new_rule(name: str, source: str, path: str = "", root: str | None = None) -> Rule:
    return {
        "name": name,
        "enabled": True,
        "event": "all",
        "action": "warn",
        "conditions": [],
        "message": "",
        "source": source,
        "path": path,
        "line": 1,
        "root": root,
        "tool_matcher": [],
        "warn_once": False,
        "case_sensitive": False,
        "ignore_mentions": False,
        "defer": False,
        "where": "both",
        "waivable": True,
        "off_locally": False,
        "inherit": False,
        "scope": None,
        "from": "",
        "examples": {"hit": [], "miss": []},
        "prepared": {},
    }


def may_run_shell(rule: Rule, command: str) -> bool:
    """A cloned repository must not run code, so a project's shell_check needs the user's word."""
    if rule["source"] == "personal" or os.environ.get(ALLOW_SHELL) == "1":
        return True
    return command in trusted_commands().get(project_of(os.path.dirname(rule["path"])), [])


def protect_rules(source: str = "built-in", path: str = "") -> Rule:
    rule = new_rule(PROTECT_RULES, source, path)
    rule["action"], rule["waivable"] = "ask", False
    rule["conditions"] = [{"field": "protected", "operator": "starts_with", "pattern": ""}]
    rule["message"] = (
        "This changes the rules or what enforces them, so it needs the user's approval. "
        "Look twice: an agent that a rule has stopped may try to loosen the rule."
    )
    return rule


def with_built_in(rules: list[Rule], problems: list[Problem]) -> list[Rule]:
    """Add protect-rules while any rule exists, even a broken one, unless a file stands for it."""
    if all(rule["name"] == PROTECT_RULES for rule in rules) and not problems:
        return []
    stand_ins = [rule for rule in rules if rule["name"] == PROTECT_RULES]
    if not stand_ins:
        return [*rules, protect_rules()]
    if any(
        r["source"] == "personal" or r["off_locally"] or (r["enabled"] and r["action"] != "warn")
        for r in stand_ins
    ):
        return rules
    narrowed = protect_rules()  # a project may lift protection only from what is the project's
    narrowed["conditions"][0]["pattern"] = USERS_OWN
    return [*rules, narrowed]
