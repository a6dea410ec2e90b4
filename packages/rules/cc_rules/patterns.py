"""Validate each operator's pattern, and prepare it so that the hook need not.

What is prepared is plain JSON. It travels and is cached with the rule.
"""

import re
import shlex
import warnings
from collections.abc import Callable
from typing import Any

from cc_rules.languages import line_count, search_for
from cc_rules.literals import required_literals
from cc_rules.paths import has_drive
from cc_rules.problems import RuleError

_BRACES = re.compile(r"\{([^{}]*,[^{}]*)\}")
_WINDOWS_GLOB = re.compile(r"^[^/]+\\(?:[\w*][^/]*)?$")  # elsewhere a backslash only escapes
_MOST_GLOBS = 1000


def prepare(operator: str, pattern: Any) -> Any:
    if isinstance(pattern, dict):
        if operator != "ast_match":
            raise RuleError(f"{operator} takes no keys as its pattern", "write it on one line")
        return search_for(pattern)
    if isinstance(pattern, list):
        if operator in ("shell_check", "llm_evaluate", "longer_than"):
            raise RuleError(f"{operator} takes one pattern, not a list", "write one rule for each")
        if not all(item and isinstance(item, str) for item in pattern):
            raise RuleError(
                "an item of the list is empty, or is no text", "write one pattern a line"
            )
        is_globs = operator == "glob_match"
        return _globs("\n".join(pattern)) if is_globs else [prepare(operator, i) for i in pattern]
    preparer = _PREPARERS.get(operator)
    return preparer(pattern) if preparer else None


def split_globs(pattern: str) -> list[str]:
    """Expand `{a,b}` and split at the commas and line breaks outside braces."""
    listed = re.split(r"\n|,(?![^{}]*\})", pattern)
    pending = [glob.strip().strip("\"'") for glob in reversed(listed)]
    globs: list[str] = []
    while pending:
        glob = pending.pop().strip()
        if braces := _BRACES.search(glob):
            head, tail = glob[: braces.start()], glob[braces.end() :]
            pending += [head + choice.strip() + tail for choice in braces[1].split(",")][::-1]
        elif glob:
            glob = glob.replace("\\", "/") if _WINDOWS_GLOB.search(glob) else glob
            globs.append(re.sub(r"^(!?)\./", r"\1/", glob))
        if len(globs) > _MOST_GLOBS:
            raise RuleError(f"more than {_MOST_GLOBS} globs in one pattern", "use * or **")
    return globs


def _regex(pattern: str) -> list[list[str]]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            re.compile(pattern)
            return required_literals(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        looks_like_glob = pattern.startswith("*") or "**" in pattern
        fix = "for a glob, use the glob_match operator" if looks_like_glob else "correct it"
        raise RuleError(f"invalid regex ({error})", f"{fix}, or escape it with \\") from None


def _globs(pattern: str) -> list[dict[str, Any]]:
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

    prepared = []
    for glob in split_globs(pattern):
        try:
            regex, include = GitIgnoreSpecPattern.pattern_to_regex(glob)
            _regex(regex or "")
        except (ValueError, RuleError):
            regex = None
        if not regex:
            is_list = pattern.startswith("[") and pattern.endswith("]")
            fix = "drop the brackets around the list" if is_list else "write it as in .gitignore"
            raise RuleError(f'invalid glob "{glob}"', fix)
        bare = glob.removeprefix("!")
        outside = bare.startswith(("/", "~/", "**/")) or "/" not in bare.rstrip("/")
        outside = outside or has_drive(bare)
        prepared.append(
            {
                "glob": bare,
                "regex": regex,
                "literals": required_literals(regex),
                "include": include,
                "outside": outside,  # whether it can mean a path outside the project
            }
        )
    if not any(glob["include"] for glob in prepared):
        raise RuleError("the globs only make exceptions", 'start with what to match, such as "**"')
    return prepared


def _command(pattern: str) -> list[list[str]]:
    """The words of a command, each as its alternatives."""
    try:
        words = shlex.split(pattern)
    except ValueError as error:
        raise RuleError(f"unreadable command ({error})", "balance its quotes") from None
    if not words or words[0].startswith("-"):
        raise RuleError("runs needs a program first", 'name it, or start with "*" for any')
    if re.search(r"\\[sbdw]|^\^", pattern):
        raise RuleError("runs takes a command, not a regex", 'write it like "git push --force|-f"')
    if any("" in word.split("|") or word in ("&&", ";", ">", ">>") for word in words):
        raise RuleError(
            "runs takes one simple command", "write alternatives as a|b, with no spaces"
        )
    return [word.split("|") for word in words]


_PREPARERS: dict[str, Callable[[str], Any]] = {
    "regex_match": _regex,
    "glob_match": _globs,
    "runs": _command,
    "longer_than": line_count,
}
