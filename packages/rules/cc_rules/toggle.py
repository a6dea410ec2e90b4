"""Switch a rule on or off by rewriting its `enabled` line and no other byte."""

import os
import re
import stat

from cc_rules.atomic import replace_file
from cc_rules.discovery import (
    ABOVE,
    default_project_folder,
    is_rule_name,
    launch_folder,
    personal_folder,
    rule_path,
)
from cc_rules.frontmatter import fences, split_lines
from cc_rules.nested import discover_all
from cc_rules.paths import resolved
from cc_rules.private import choices_file, read_choices, write_choices
from cc_rules.problems import RuleError, short_path, suggest
from cc_rules.reader import read_rule, read_text
from cc_rules.ruleset import read_rule_set
from cc_rules.shapes import Rule
from cc_rules.vocabulary import PROTECT_RULES

_ENABLED = re.compile(r"""(\s*["']?enabled["']?\s*:[ \t]*["']?)(\w*)""", re.IGNORECASE)
_OPPOSITES = {"true": "false", "yes": "no", "on": "off"}


def toggle(name: str, enabled: bool, source: str | None, place: str) -> str:
    """Returns what happened, for the user."""
    if source == "local":
        return _toggle_locally(name, enabled, place)
    rule = _find(name, source, place)
    state = "on" if enabled else "off"
    where = f"{rule['source']}, {short_path(rule['path'])}"
    if enabled and rule["name"] in read_choices(choices_file(launch_folder(place)))["off"]:
        where += "; but your local switch has it off"
    try:
        before = read_text(rule["path"])
        after = with_enabled(before, enabled)
        if after == before:
            return f"{rule['name']} is already {state} ({where})"
        replace_unless_edited(rule["path"], before, after)
    except RuleError as error:
        raise ValueError(f"{short_path(rule['path'])}:{error.line}: {error}") from None
    return f"{rule['name']} is now {state} ({where})"


def _toggle_locally(name: str, enabled: bool, place: str) -> str:
    path = choices_file(launch_folder(place))
    choices = read_choices(path)
    rules = read_rule_set(o for o in discover_all(place) if o[1] != "local")["rules"]
    names = {PROTECT_RULES, *choices["off"], *(rule["name"] for rule in rules)}
    if name not in names:
        raise ValueError(f'no rule is named "{name}"; {suggest(name, sorted(names))}')
    choices["off"] = sorted({*choices["off"], name} - {name if enabled else None})
    write_choices(path, choices)
    if not enabled:
        return f"{name} is now off for you in this repository (local). CI still applies it"
    if any(rule["name"] == name and not rule["enabled"] for rule in rules):
        return f"{name} has no local switch now, but its file has it off"
    return f"{name} is now on (local)"


def with_enabled(text: str, enabled: bool) -> str:
    """`text` with the switch set. Off and then on gives back the same bytes."""
    lines = split_lines(text)
    start, end = fences(lines)
    ending = lines[start][len(lines[start].rstrip("\r\n")) :]
    margin = min(
        (re.findall(r"^[ \t]*", x)[0] for x in lines[start + 1 : end] if ":" in x), default=""
    )
    added = f"{margin}enabled: false  # set by cc-rules toggle{ending}"
    found = [i for i in range(start + 1, end) if _ENABLED.match(lines[i])]
    found = [i for i in found if not lines[i].removeprefix(margin)[0].isspace()]
    for index in found:
        if enabled and lines[index] == added:
            lines[index] = ""
        else:
            lines[index] = _ENABLED.sub(
                lambda m: m[1] + _spell(m[2], enabled), lines[index], count=1
            )
    if not found and not enabled:
        lines.insert(start + 1, added)
    return "".join(lines)


def replace_unless_edited(path: str, before: str, after: str) -> None:
    target = resolved(path)
    if read_text(target) != before:
        raise RuleError("edited since it was read, so nothing changed", "try again")
    replace_file(target, after.encode(), stat.S_IMODE(os.stat(target).st_mode))


def _spell(old: str, enabled: bool) -> str:
    """The new value in the old one's style: yes and no, True and False."""
    pairs = (pair for pair in _OPPOSITES.items() if old.lower() in pair)
    new = next(pairs, ("true", "false"))[0 if enabled else 1]
    return new.upper() if old.isupper() else new.title() if old.istitle() else new


def _find(name: str, source: str | None, place: str) -> Rule:
    files = [origin for origin in discover_all(place) if is_rule_name(os.path.basename(origin[0]))]
    read = [(read_rule(path, kind.split()[0], root).rule, kind) for path, kind, root in files]
    rules = [rule for rule, kind in read if rule["inherit"] or not kind.endswith(ABOVE)]
    named = [rule for rule in rules if rule["name"] == name] or [
        rule for rule in rules if os.path.basename(rule["path"]) == f"hookify.{name}.local.md"
    ]
    if not named:
        raise ValueError(_why_no_file(name, rules, place))
    chosen = [rule for rule in named if source in (None, rule["source"])]
    if not chosen:
        raise ValueError(f'"{name}" is not a {source} rule; say {named[0]["source"]}')
    if len({rule["source"] for rule in chosen}) > 1:
        raise ValueError(f'"{name}" is both a project and a personal rule; add which you mean')
    if len(chosen) > 1:
        paths = " and ".join(short_path(rule["path"]) for rule in chosen)
        raise ValueError(f'{paths} are all named "{name}"; rename one')
    return chosen[0]


def _why_no_file(name: str, rules: list[Rule], place: str) -> str:
    if name == PROTECT_RULES:
        path = short_path(rule_path(default_project_folder(place), name))
        return f'"{name}" is built in; to switch it off, create {path} with "enabled: false"'
    for rule in read_rule_set(discover_all(place))["rules"]:
        if rule["name"] == name:
            line = f"{short_path(rule['path'])}:{rule['line']}"
            fix = "remove its @enforced tag, or add `local` to switch it off for you"
            return f'"{name}" comes from {line}; {fix}'
    if rules:
        return f'no rule is named "{name}"; {suggest(name, sorted({r["name"] for r in rules}))}'
    folders = f"{default_project_folder(place)} or {personal_folder()}"
    return f'no rule is named "{name}"; there are no rule files in {folders}'
