"""The lock: a digest of each of the project's rule files, as a person last reviewed it."""

import json
import os
import re
from hashlib import sha256

from cc_rules.atomic import replace_file
from cc_rules.discovery import LOCK_NAME, Origin, candidates, is_rule_name
from cc_rules.frontmatter import split_lines
from cc_rules.instruction_files import SHARED_INSTRUCTIONS, has_tag
from cc_rules.paths import absolute, is_inside, relative
from cc_rules.problems import RuleError, problem, short_path
from cc_rules.reader import read_text
from cc_rules.shapes import Problem

_FIX = "review the change, then run `cc-rules lock`"


def write_lock(folder: str, origins: list[Origin]) -> str:
    """Returns what happened, for the user."""
    root, path = os.path.dirname(folder), f"{folder}/{LOCK_NAME}"
    digests = _digests(root, {*_top_names(folder), *_names(root, origins)})
    if not digests and not os.path.exists(path):
        raise ValueError(f"there are no project rules to lock; put them in {short_path(folder)}")
    os.makedirs(folder, exist_ok=True)
    replace_file(path, json.dumps({"v": 2, "files": digests}, indent=2).encode() + b"\n", 0o644)
    files = "1 file" if len(digests) == 1 else f"{len(digests)} files"
    return f"Locked {files} in {short_path(path)}. Commit it with the rules."


def lock_problems(path: str, origins: list[Origin]) -> list[Problem]:
    folder = os.path.dirname(path)
    root = os.path.dirname(folder)
    try:
        lock = json.loads(read_text(path).removeprefix("\ufeff"))
        locked = dict(lock["files"])
    except (RuleError, ValueError, KeyError, TypeError, RecursionError):
        return [problem("invalid", path, 1, "the lock cannot be read", _FIX)]
    top, problems = _top_names(folder), []
    further = _names(root, origins) - top
    if lock.get("v") == 1 and _digests(root, further):
        cause = "this lock is from 0.1.0, and leaves out nested rules and imported lines"
        problems.append(problem("notice", path, 1, cause, "review those, then run `cc-rules lock`"))
    now = _digests(root, top if lock.get("v") == 1 else {*top, *further, *locked})
    for name in sorted(locked.keys() | now.keys()):
        if locked.get(name) != now.get(name):
            verb = "added" if name not in locked else "changed" if name in now else "removed"
            what = (
                "this rule was" if is_rule_name(os.path.basename(name)) else "enforced lines were"
            )
            cause = f"{what} {verb} since the rules were locked"
            fix = _FIX if name in now else f"if git ignores it, use `git add -f`; else {_FIX}"
            problems.append(problem("invalid", f"{root}/{name}", 1, cause, fix))
    return problems


def _top_names(folder: str) -> set[str]:
    """All that a lock of version 1 covers."""
    rules = filter(is_rule_name, map(os.path.basename, candidates(folder)))
    return {*(f".claude/{name}" for name in rules), *SHARED_INSTRUCTIONS}


def _names(root: str, origins: list[Origin]) -> set[str]:
    """The files in force that the whole team has."""
    shared = (path for path, _, own in origins if own and is_inside(path, root))
    names = {relative(path, root) for path in shared}
    return {name for name in names if not name.endswith((LOCK_NAME, "CLAUDE.local.md"))}


def _digests(root: str, names: set[str]) -> dict[str, str]:
    """By path from the project's root. Line ends do not count, since git may convert them."""
    texts = {}
    for name in sorted(names):
        path = absolute(name, root)
        if is_inside(path, root) and os.path.lexists(path):
            is_rule = is_rule_name(os.path.basename(name))
            texts[name] = _text(path) if is_rule else _enforced_lines(path)
    return {name: sha256(text.encode()).hexdigest() for name, text in texts.items() if text}


def _text(path: str) -> str:
    try:
        lines = split_lines(read_text(path).removeprefix("\ufeff"))
    except RuleError as error:
        return error.cause
    return "".join(line.rstrip("\r\n") + "\n" for line in lines)


def _enforced_lines(path: str) -> str:
    """Each with all that bears on its meaning. The rest of the file is free to change."""
    if not has_tag(path):
        return ""
    from cc_rules.instructions.directives import directives_in  # which loads markdown-it

    text = _text(path)
    front = re.match(r"(?s)---\n.*?\n---\n", text) if "/.claude/rules/" in path else None
    enforced = (each for each in directives_in(text) if each.enforced)
    lines = "".join("\n".join((*each.above, each.source, *each.below, "\n")) for each in enforced)
    return front[0] + lines if front and lines else lines
