"""A rule as enforce.jq reads it: every condition is a list of regexes on one field."""

import re

from cc_rules.export.regexes import for_command, for_jq, literal
from cc_rules.patterns import prepare
from cc_rules.shapes import Condition, Json, Rule
from cc_rules.vocabulary import FIELD_ALIASES, PROTECT_RULES

_EVENTS = ("bash", "file", "read", "prompt", "all")
_FIELDS = ("command", "file_path", "new_text", "old_text", "content", "user_prompt")
_LITERALS = {"contains": "{}", "equals": r"\A{}\z", "starts_with": r"\A{}", "ends_with": r"{}\z"}


class LeftOut(Exception):
    """With the reason why a rule cannot be exported."""


def translate(rule: Rule, project: str) -> tuple[Json, list[str]]:
    """With the ways in which it differs from the live rule."""
    _check_keys(rule, project)
    conditions = [_condition(c, rule) for c in rule["conditions"] if not _is_any_write(c)]
    tools = "|".join(literal(name).replace(r"\*", ".*") for name in rule["tool_matcher"])
    is_any_tool = rule["tool_matcher"] in ([], ["*"])
    return {
        "name": rule["name"],
        "action": rule["action"],
        "message": rule["message"],
        "event": rule["event"] if is_any_tool else "all",
        "tools": None if is_any_tool else rf"\A(?:{tools})\z",
        "conditions": conditions,
    }, _gaps(rule, conditions)


def _check_keys(rule: Rule, project: str) -> None:
    reasons = {
        "it is switched off": not rule["enabled"] and not rule["off_locally"],
        "it needs the live tools": rule["name"] == PROTECT_RULES,
        "it is personal": rule["root"] is None,
        "it belongs to another folder": rule["scope"] or rule["root"] != project,
        f"the {rule['event']} event is not covered": rule["event"] not in _EVENTS,
        "it is for the gate or the end of the turn": rule["defer"] or rule["where"] == "gate",
    }
    for reason in filter(reasons.get, reasons):
        raise LeftOut(reason)


def _is_any_write(condition: Condition) -> bool:
    """A file tool can only create or modify."""
    is_about_change = (condition["field"], condition["operator"]) == ("change", "regex_match")
    pattern = condition["pattern"]
    return (
        is_about_change
        and isinstance(pattern, str)
        and all(re.search(pattern, kind) for kind in ("create", "modify"))
    )


def _condition(condition: Condition, rule: Rule) -> Json:
    field = FIELD_ALIASES.get(condition["field"], condition["field"])
    operator, given = condition["operator"].removeprefix("not_"), condition["pattern"]
    items = given if isinstance(given, list) else [given]
    if field not in _FIELDS:
        raise LeftOut(f"the field {field} is not covered")
    if operator == "glob_match" and field == "file_path":
        field, patterns = "project_path", list(map(_glob, prepare(operator, given)))
    elif operator == "runs" and field == "command":
        field, patterns = "steps", [{"regex": for_command(prepare(operator, i))} for i in items]
    elif operator == "regex_match":
        patterns = [{"regex": "(?i)" * (not rule["case_sensitive"]) + for_jq(i)} for i in items]
    elif operator in _LITERALS:
        patterns = [{"regex": _LITERALS[operator].format(literal(item))} for item in items]
    else:
        raise LeftOut(f"{operator} on {field} is not covered")
    return {
        "field": "steps" if field == "command" and rule["ignore_mentions"] else field,
        "negated": operator != condition["operator"],
        "patterns": patterns,
    }


def _glob(glob: Json) -> Json:
    """A path outside the project keeps its leading slash, which only some globs may pass."""
    if glob["glob"].startswith("~/"):
        raise LeftOut("a glob from the home folder is not covered")
    regex = for_jq(glob["regex"]).removeprefix("^")
    return {
        "regex": ("^/?" if glob["outside"] else "^(?!/)") + regex,
        "excepts": not glob["include"],
    }


def _gaps(rule: Rule, conditions: list[Json]) -> list[str]:
    fields = {condition["field"] for condition in conditions}
    on_commands = (p["regex"] for c in conditions if c["field"] == "command" for p in c["patterns"])
    gaps = {
        "commands are split by a regex, not parsed": "steps" in fields,
        "it reads the command only as typed, with any cd, sudo, redirect or git option": any(
            re.search(r"(?<![\[\\])[$^]|\\[Az]|git", regex) for regex in on_commands
        ),
        "it sees the file tools, but not what a shell command reads or writes": not fields
        or bool(fields - {"command", "steps", "user_prompt"}),
        "it warns every time": rule["warn_once"],
    }
    return list(filter(gaps.get, gaps))
