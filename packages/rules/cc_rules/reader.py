"""Turn one rule file into a rule, or into the problem that keeps it from being one."""

import os
import re
import stat
import sys
from functools import cache
from typing import Literal, NamedTuple

from cc_rules.conditions import read_condition, read_pattern
from cc_rules.examples import read_examples
from cc_rules.frontmatter import Document, Entry, items_of, read_document, text_of
from cc_rules.problems import RuleError, close_to, suggest
from cc_rules.rule import new_rule, protect_rules
from cc_rules.shapes import Problem, Rule
from cc_rules.vocabulary import ACTIONS, EVENTS, PROTECT_RULES

MOST_BYTES = 1_000_000
UNKNOWN_ACTION = "unknown action"

Switch = Literal[
    "enabled", "warn_once", "case_sensitive", "ignore_mentions", "defer", "waivable", "inherit"
]
SWITCHES: tuple[Switch, ...] = (
    "enabled",
    "warn_once",
    "case_sensitive",
    "ignore_mentions",
    "defer",
    "waivable",
    "inherit",
)
KEYS = (
    "name",
    "event",
    "action",
    "pattern",
    "conditions",
    "tool_matcher",
    "examples",
    "where",
    "from",
    *SWITCHES,
)
PLACES = ("agent", "gate", "both")

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_MISTAKEN_EVENTS = {
    **dict.fromkeys(("command", "shell", "powershell"), 'write "event: bash"'),
    **dict.fromkeys(("write", "edit"), 'write "event: file"'),
    "pretooluse": 'write "event: bash", "file", "read" or "all"',
    "posttooluse": 'write "event: bash", "file", "read" or "all"',
    "userpromptsubmit": 'write "event: prompt"',
}


class Reading(NamedTuple):
    """What a file gave. With a problem, `rule` holds as much as was read before it."""

    rule: Rule
    problem: Problem | None
    document: Document | None


def read_text(path: str) -> str:
    """The text of a rule or instruction file, with any byte order mark."""
    try:
        content = _stdin() if path == "-" else _file(path)
        if len(content) > MOST_BYTES:
            raise RuleError(f"larger than {MOST_BYTES:,} bytes", "shorten it")
        text = content.decode()
    except OSError as error:
        fix = "mend or remove the link" if os.path.islink(path) else "check the path and its mode"
        raise RuleError(f"cannot be read ({error.strerror})", fix) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise RuleError("not UTF-8 text", "save the file as UTF-8", line) from None
    if "\0" in text:
        raise RuleError("holds NUL bytes, as UTF-16 does", "save the file as UTF-8")
    return text


def _file(path: str) -> bytes:
    if not stat.S_ISREG(os.stat(path).st_mode):
        raise RuleError("not a regular file", "replace it with a file, or remove it")
    with open(path, "rb") as file:
        return file.read(MOST_BYTES + 1)


@cache
def _stdin() -> bytes:
    return sys.stdin.buffer.read(MOST_BYTES + 1)


def read_rule(path: str, source: str, root: str | None = None) -> Reading:
    name = re.sub(r"^hookify\.|(\.local)?\.md$", "", os.path.basename(path))
    rule = new_rule(name, source, path, root)
    try:
        return read_rule_text(rule, read_text(path))
    except RuleError as error:
        return Reading(rule, error.as_problem("invalid", path), None)


def read_rule_text(rule: Rule, text: str) -> Reading:
    """Fill `rule`, which so far holds only defaults and its place."""
    document = None
    try:
        document = read_document(text)
        return _with_any_action(rule, document)
    except RuleError as error:
        # A rule that is switched off guards nothing, so its faults must not fail a build.
        found = error.as_problem("invalid" if rule["enabled"] else "notice", rule["path"])
        return Reading(rule, found, document)


def _with_any_action(rule: Rule, document: Document) -> Reading:
    """An unknown action is reported, and the rule warns, as it does under Hookify."""
    entries = dict(document.entries)
    if "action" not in entries or text_of(entries["action"]).lower() in ACTIONS:
        return Reading(_fill(rule, document), None, document)
    action = entries.pop("action")
    _fill(rule, document._replace(entries=entries))
    error = RuleError(
        f'{UNKNOWN_ACTION} "{text_of(action)}"',
        suggest(text_of(action).lower(), ACTIONS),
        action.line,
    )
    found = error.as_problem("invalid" if rule["enabled"] else "notice", rule["path"])
    return Reading(rule, found, document)


def _fill(rule: Rule, document: Document) -> Rule:
    entries = document.entries
    if "name" in entries:
        rule["name"] = text_of(entries["name"]) or rule["name"]
    for switch in SWITCHES:
        if switch in entries:
            rule[switch] = _TRUTH[_choice(switch, entries[switch], ("true", "false"))]
    if "action" in entries:
        rule["action"] = _choice("action", entries["action"], ACTIONS)
    if rule["name"] == PROTECT_RULES:
        built_in = protect_rules(rule["source"], rule["path"])
        built_in["enabled"] = rule["enabled"]
        built_in["action"] = rule["action"] if "action" in entries else built_in["action"]
        return built_in
    if "event" in entries:
        rule["event"] = _choice("event", entries["event"], tuple(EVENTS))
    if "from" in entries and entries["from"].is_text:
        rule["from"] = text_of(entries["from"])
    # Other words stay the note that they were before this key had a meaning.
    if "where" in entries and close_to(str(entries["where"].node.value).lower(), PLACES):
        rule["where"] = _choice("where", entries["where"], PLACES)
    if "tool_matcher" in entries:
        rule["tool_matcher"] = _tools(entries["tool_matcher"])
    rule["message"] = document.body
    _refuse_mismatches(rule, entries)
    _fill_conditions(rule, entries)
    if "examples" in entries:
        rule["examples"] |= read_examples(entries["examples"], rule)
    return rule


def _choice(key: str, entry: Entry, choices: tuple[str, ...]) -> str:
    word = text_of(entry).lower()
    if word in choices or (key in SWITCHES and word in _TRUTH):
        return word
    cause = f'"{key}" cannot be "{text_of(entry)}"' if key in SWITCHES else None
    fix = (key == "event" and _MISTAKEN_EVENTS.get(word)) or suggest(word, choices)
    raise RuleError(cause or f'unknown {key} "{text_of(entry)}"', fix, entry.line)


def _tools(entry: Entry) -> list[str]:
    text = "|".join(map(text_of, items_of(entry))) if entry.is_list else text_of(entry)
    names = [name.replace(".*", "*") for name in re.split(r"[|,\s]+", text.strip("[]^$()")) if name]
    for name in names:
        if not re.fullmatch(r"[\w*.:-]+", name):
            raise RuleError(f'"{name}" is no tool name', "write names as A|B", entry.line)
    return ["Agent" if name.lower() == "task" else name for name in names]


def _refuse_mismatches(rule: Rule, entries: dict[str, Entry]) -> None:
    event = rule["event"]
    if event in ("prompt", "stop"):
        if rule["action"] == "ask":
            fix = "use block or warn"
            raise RuleError(f"a {event} rule cannot ask", fix, entries["action"].line)
        if rule["tool_matcher"] not in ([], ["*"]):
            fix = "remove tool_matcher, or change the event"
            raise RuleError(f"a {event} event has no tool", fix, entries["tool_matcher"].line)
        rule["tool_matcher"] = []
    if rule["defer"] and event != "file":
        raise RuleError("only a file rule can defer", 'write "event: file"', entries["defer"].line)


def _fill_conditions(rule: Rule, entries: dict[str, Entry]) -> None:
    if "conditions" in entries:
        rule["conditions"] = [read_condition(i, rule) for i in items_of(entries["conditions"])]
    if not rule["conditions"] and "pattern" in entries:
        rule["conditions"] = [
            {
                "field": EVENTS["all" if rule["tool_matcher"] else rule["event"]],
                "operator": "regex_match",
                "pattern": read_pattern(entries["pattern"], "regex_match", rule),
            }
        ]
    stray = [key for key in entries if key not in KEYS and key != "description"]
    if not rule["conditions"] and not rule["tool_matcher"] and rule["event"] != "stop":
        cause, fix = "the rule has no pattern or conditions", 'add "pattern:" or "conditions:"'
        if stray:
            cause = f'{cause}, but has the unknown key "{stray[0]}"'
            raise RuleError(cause, suggest(stray[0], KEYS), entries[stray[0]].line)
        raise RuleError(cause, fix)
