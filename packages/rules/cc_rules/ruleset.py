"""Read many files into one rule set."""

import os
from collections.abc import Iterable

from cc_rules.discovery import LOCK_NAME, candidates, is_rule_name, personal_folder
from cc_rules.problems import problem
from cc_rules.reader import read_rule
from cc_rules.shapes import Problem, RuleSet

Origin = tuple[str, str, str | None]


def read_rule_set(origins: Iterable[Origin]) -> RuleSet:
    rule_set: RuleSet = {"v": 1, "rules": [], "problems": []}
    for path, source, root in origins:
        name = os.path.basename(path)
        if name == LOCK_NAME:
            continue
        if source != "given" and not is_rule_name(name):
            rule_set["problems"].append(_misnamed(path))
            continue
        reading = read_rule(path, _source_of(path) if source == "given" else source, root)
        if reading.problem:
            rule_set["problems"].append(reading.problem)
        else:
            rule_set["rules"].append(reading.rule)
    return rule_set


def origins_of(paths: Iterable[str]) -> list[Origin]:
    """What the files and folders on a command line stand for. A file may have any name."""
    origins: list[Origin] = []
    for path in map(os.path.abspath, paths):
        if os.path.isdir(path):
            files = candidates(path) or candidates(f"{path}/.claude")
            origins += [(file, _source_of(file), None) for file in files]
        elif os.path.lexists(path):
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
