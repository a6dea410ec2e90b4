"""What `cc-rules check` finds in a rule set."""

from typing import NamedTuple

from cc_rules.coverage import stale_rules
from cc_rules.hints import hints_for
from cc_rules.reader import UNKNOWN_ACTION
from cc_rules.shapes import Problem, RuleSet


class Checkup(NamedTuple):
    problems: list[Problem]  # with the hints, in order of place
    valid: int
    invalid: int
    is_clean: bool  # nothing but hints


def check_up(rule_set: RuleSet, project: str) -> Checkup:
    files = [rule for rule in rule_set["rules"] if rule["source"] != "instructions"]
    faults = [*rule_set["problems"], *stale_rules(files, project)]
    problems = faults + [hint for rule in files for hint in hints_for(rule)]
    misread = sum(found["cause"].startswith(UNKNOWN_ACTION) for found in problems)
    return Checkup(
        problems=sorted(problems, key=lambda found: (found["path"], found["line"])),
        valid=len(rule_set["rules"]) - misread,
        invalid=sum(found["level"] == "invalid" for found in problems),
        is_clean=not faults,
    )
