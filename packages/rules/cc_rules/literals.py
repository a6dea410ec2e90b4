"""Work out text that every match of a regex must hold.

Most calls match no rule. Looking for a literal proves that without importing `re` or compiling
anything, so the literals are found once here and cached with the rule.
"""

import sys
from importlib import import_module
from typing import Any

# The standard library's regex parser, which moved in 3.11.
_parser = import_module("re._parser" if sys.version_info >= (3, 11) else "sre_parse")
_REPEATS = ("MAX_REPEAT", "MIN_REPEAT", "POSSESSIVE_REPEAT")
_MOST_GROUPS = 4


def required_literals(regex: str) -> list[list[str]]:
    """Groups of lower-case ASCII strings: a match holds at least one string of each group."""
    groups = _required(_parser.parse(regex))
    return sorted(groups, key=_strength, reverse=True)[:_MOST_GROUPS]


def _required(sequence: Any) -> list[list[str]]:
    groups: list[list[str]] = []
    run = ""
    for code, argument in sequence:
        if code.name == "LITERAL" and argument < 128:
            run += chr(argument).lower()
            continue
        if run:
            groups.append([run])
            run = ""
        if code.name == "SUBPATTERN" or (code.name in _REPEATS and argument[0] > 0):
            groups += _required(argument[-1])
        elif code.name == "BRANCH":
            branches = [_required(branch) for branch in argument[1]]
            if all(branches):
                best = (max(branch, key=_strength) for branch in branches)
                groups.append(sorted({literal for group in best for literal in group}))
    return [*groups, [run]] if run else groups


def _strength(group: list[str]) -> int:
    return min(map(len, group))
