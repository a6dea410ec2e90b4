"""Read many files into one rule set."""

import os
from collections.abc import Iterable

from cc_rules.discovery import (
    ABOVE,
    BELOW,
    LOCK_NAME,
    Origin,
    candidates,
    is_rule_name,
    personal_folder,
)
from cc_rules.instruction_files import INSTRUCTIONS, has_tag
from cc_rules.lock import lock_problems
from cc_rules.paths import absolute
from cc_rules.private import read_choices
from cc_rules.problems import RuleError, problem
from cc_rules.reader import UNKNOWN_ACTION, read_rule, read_text
from cc_rules.rule import protect_rules
from cc_rules.shapes import Problem, Rule, RuleSet
from cc_rules.vocabulary import PROTECT_RULES


def read_rule_set(origins: Iterable[Origin]) -> RuleSet:
    rule_set: RuleSet = {"v": 1, "rules": [], "problems": []}
    for path, source, root in (origins := list(origins)):
        if source == "local":
            _switch_off(rule_set, path)
        elif os.path.basename(path) == LOCK_NAME:
            rule_set["problems"] += lock_problems(path, origins)
        else:
            rules, problems = _read(path, source.split()[0], root)
            if source.endswith(ABOVE):
                rules, problems = [rule for rule in rules if rule["inherit"]], []
            elif source.endswith(BELOW):
                rules = [r | {"scope": root} for r in rules if r["name"] != PROTECT_RULES]
            rule_set["rules"] += rules
            rule_set["problems"] += problems
    return rule_set


def _switch_off(rule_set: RuleSet, path: str) -> None:
    try:
        names = read_choices(path)["off"]
    except ValueError:
        fix = "delete it, and set them again"
        rule_set["problems"].append(
            problem("notice", path, 1, "your local switches are damaged", fix)
        )
        return
    rules = rule_set["rules"]
    if PROTECT_RULES in names and all(rule["name"] != PROTECT_RULES for rule in rules):
        rules.append(protect_rules())
    for rule in (rule for rule in rules if rule["name"] in names):
        rule["enabled"], rule["off_locally"] = False, True


def _read(path: str, source: str, root: str | None) -> tuple[list[Rule], list[Problem]]:
    name = os.path.basename(path)
    if source == "instructions" or name in INSTRUCTIONS:
        return _read_instructions(path, root)
    if source != "given" and not is_rule_name(name):
        return [], [_misnamed(path)]
    reading = read_rule(path, _source_of(path) if source == "given" else source, root)
    if not reading.problem:
        return [reading.rule], []
    still_warns = reading.problem["cause"].startswith(UNKNOWN_ACTION)
    return [reading.rule] * still_warns, [reading.problem]


def _read_instructions(path: str, root: str | None) -> tuple[list[Rule], list[Problem]]:
    if not has_tag(path, "@en") and not has_tag(path, "@inforc"):  # or a tag that is mistyped
        return [], []
    from cc_rules.instructions.enforced import enforced_rules  # which loads markdown-it

    try:
        return enforced_rules(read_text(path), path, root)
    except RuleError as error:
        return [], [error.as_problem("invalid", path)]


def origins_of(paths: Iterable[str]) -> list[Origin]:
    """What the files and folders on a command line stand for. A file may have any name."""
    origins: list[Origin] = []
    for path in (path if path == "-" else absolute(path) for path in paths):
        if os.path.isdir(path):
            files = candidates(path) or candidates(f"{path}/.claude")
            origins += [(file, _source_of(file), None) for file in files]
        elif path == "-" or os.path.lexists(path):
            origins.append((path, "given", None))
        else:
            raise ValueError(f"{path}: no such file or folder; name a rule file or its folder")
    return origins


def _source_of(path: str) -> str:
    return "personal" if os.path.dirname(path) == personal_folder() else "project"


def _misnamed(path: str) -> Problem:
    stem = os.path.basename(path).lower().removesuffix(".txt").removesuffix(".md")
    stem = stem.removeprefix("hookify").removesuffix("local").strip("._-") or "NAME"
    fix = f"rename it to hookify.{stem}.local.md"
    return problem("notice", path, 1, "not loaded, because of its name", fix)
