"""Hints for rules that load, but cannot do what they seem to mean."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from cc_rules.frontmatter import Document, items_of
from cc_rules.instructions.lexicon import PROGRAMS
from cc_rules.languages import IMPORTS_READ_IN, LANGUAGES
from cc_rules.problems import problem
from cc_rules.reader import KEYS, PLACES, read_rule
from cc_rules.shapes import Condition, Problem, Rule
from cc_rules.vocabulary import FIELD_ALIASES, FIELDS

Hint = tuple[str, str]  # cause, fix

_LITERAL_OPERATORS = ("contains", "equals", "starts_with", "ends_with")
_REGEX_SYNTAX = re.compile(r"\w\|\w|\\[sdwb.(]|\.[*+]|^\^")
_PATH_LIKE = re.compile(r"\\\.(\w+|\([\w|?:]+\))\$|^\^?[\w\\.-]+/")
_ONE_A_LINE = 'write each command on its own line below "pattern:", after "- "'
_ABOUT_READING = re.compile(r"\bread(ing)?\b(?![- ]only| the| more)", re.IGNORECASE)


def hints_for(rule: Rule) -> list[Problem]:
    document = read_rule(rule["path"], rule["source"]).document
    if document is None:
        return []
    return [problem("hint", rule["path"], line, *hint) for line, hint in _hints(rule, document)]


def _hints(rule: Rule, document: Document) -> Iterator[tuple[int, Hint]]:
    entries = document.entries
    for key, entry in entries.items():
        if key not in KEYS:
            close = get_close_matches(key, KEYS, 1, cutoff=0.7)
            fix = f'did you mean "{close[0]}"?' if close else "remove it, or keep it as a note"
            yield entry.line, (f'unknown key "{key}" is ignored', fix)
    if "where" in entries and str(entries["where"].node.value).lower() not in PLACES:
        yield entries["where"].line, ("this `where` is ignored", 'write "agent" or "gate"')
    items = items_of(entries["conditions"]) if "conditions" in entries else []
    if items and "pattern" in entries:
        yield entries["pattern"].line, ("pattern is ignored beside conditions", "make it one")
    lines = [item.line for item in items] or [entries[k].line for k in entries if k == "pattern"]
    for line, condition in zip(lines, rule["conditions"], strict=False):
        yield from ((line, hint) for hint in _condition_hints(rule, condition, plain=not items))
    about = re.sub(r"[-_]", " ", rule["name"]) + "\n" + rule["message"]
    tests_only_path = {condition["field"] for condition in rule["conditions"]} == {"file_path"}
    if rule["event"] == "file" and tests_only_path and _ABOUT_READING.search(about):
        cause = "the rule speaks of reading, but a file rule sees only writes"
        yield entries["event"].line, (cause, 'add a rule with "event: read"')
    if rule["from"] and not re.match(r"[^:]+:\s*\S", rule["from"]):
        yield entries["from"].line, ("`from` names no directive", 'write "FILE: its words"')
    if foreign := _endings_without_imports(rule):
        cause = f"imports covers Python, JavaScript and TypeScript, but not {foreign} files"
        yield lines[0], (cause, "test file_content for the import line")
    if not rule["message"]:
        yield 1, ("the rule has no message", "say below the front matter what to do instead")


def _endings_without_imports(rule: Rule) -> str:
    fields = {condition["field"]: str(condition["pattern"]) for condition in rule["conditions"]}
    if "imports" not in fields:
        return ""
    named = {f".{end}" for end in re.findall(r"[.{,(|](\w+)", fields.get("file_path", ""))}
    named |= {".go"} if re.search(r"\w+\.(com|org|io|dev)/", fields["imports"]) else set()
    foreign = (end for end in named if LANGUAGES.get(end, "python") not in IMPORTS_READ_IN)
    return ", ".join(sorted(foreign))


def _condition_hints(rule: Rule, condition: Condition, plain: bool) -> Iterator[Hint]:
    field, given = condition["field"], condition["pattern"]
    for pattern in given if isinstance(given, list) else [given] * isinstance(given, str):
        yield from _pattern_hints(rule, condition, pattern, plain)
    if condition["operator"].endswith("ast_match") and not rule["examples"]["hit"]:
        yield "a malformed ast_match pattern would match nothing", "add an example that hits"
    known = field in FIELDS or field in FIELD_ALIASES or field.startswith("tool_input.")
    if not known and (close := get_close_matches(field, FIELDS, 1, cutoff=0.8)):
        yield f'"{field}" is read as a key of the tool\'s input', f'did you mean "{close[0]}"?'


def _pattern_hints(rule: Rule, condition: Condition, pattern: str, plain: bool) -> Iterator[Hint]:
    operator = condition["operator"].removeprefix("not_")
    if operator in _LITERAL_OPERATORS and _REGEX_SYNTAX.search(pattern):
        better = condition["operator"].replace(operator, "regex_match")
        yield f'{condition["operator"]} takes "{pattern}" literally', f"for a regex use {better}"
    if plain and rule["event"] == "file" and _PATH_LIKE.search(pattern):
        cause = "the pattern looks like a path, but a plain pattern reads the new text"
        yield cause, 'use a condition with "field: file_path"'
    if re.search(r"\s#\s", pattern) and operator in ("regex_match", "runs", "glob_match"):
        yield 'the "#" and what follows are part of the pattern', "put a comment on its own line"
    if operator == "regex_match" and re.search(r"(?<!\\)\\\\[sdwb.]", pattern):
        yield "a doubled backslash matches a real backslash", "write a single one"
    if pattern.startswith(("“", "‘")) and pattern.endswith(("”", "’")):
        yield "curly quotes are part of the pattern", "remove them"
    if operator == "runs" and set(re.findall(r" \S+\|(\S+) ", pattern)) & PROGRAMS - {"rm"}:
        yield '"|" joins single words, not whole commands', _ONE_A_LINE
    if operator == "runs" and re.search(r"\(\w+\|[\w|]+\)", pattern):
        yield "runs takes the brackets literally", "write a|b without them"
    if operator == "runs" and re.search(r"\w, \w", pattern):
        yield "runs takes the comma literally", _ONE_A_LINE
