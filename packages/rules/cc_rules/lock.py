"""The lock: a digest of each of the project's rule files, as a person last reviewed it."""

import json
import os
from hashlib import sha256

from cc_rules.atomic import replace_file
from cc_rules.discovery import LOCK_NAME, SHARED_INSTRUCTIONS, TAG, candidates, is_rule_name
from cc_rules.frontmatter import split_lines
from cc_rules.problems import RuleError, problem, short_path
from cc_rules.reader import read_text
from cc_rules.shapes import Problem

_FIX = "review the change, then run `cc-rules lock`"


def write_lock(folder: str) -> str:
    """Returns what happened, for the user."""
    digests, path = _digests(folder), f"{folder}/{LOCK_NAME}"
    if not digests and not os.path.exists(path):
        raise ValueError(f"there are no project rules to lock; put them in {short_path(folder)}")
    os.makedirs(folder, exist_ok=True)
    replace_file(path, json.dumps({"v": 1, "files": digests}, indent=2).encode() + b"\n", 0o644)
    files = "1 file" if len(digests) == 1 else f"{len(digests)} files"
    return f"Locked {files} in {short_path(path)}. Commit it with the rules."


def lock_problems(path: str) -> list[Problem]:
    folder = os.path.dirname(path)
    try:
        locked = dict(json.loads(read_text(path).removeprefix("\ufeff"))["files"])
    except (RuleError, ValueError, KeyError, TypeError, RecursionError):
        return [problem("invalid", path, 1, "the lock cannot be read", _FIX)]
    now, problems = _digests(folder), []
    for name in sorted(locked.keys() | now.keys()):
        if locked.get(name) != now.get(name):
            verb = "added" if name not in locked else "changed" if name in now else "removed"
            what = (
                "this rule was" if is_rule_name(os.path.basename(name)) else "enforced lines were"
            )
            cause = f"{what} {verb} since the rules were locked"
            fix = _FIX if name in now else f"if git ignores it, use `git add -f`; else {_FIX}"
            problems.append(problem("invalid", f"{os.path.dirname(folder)}/{name}", 1, cause, fix))
    return problems


def _digests(folder: str) -> dict[str, str]:
    """By path from the project's root. Line ends do not count, since git may convert them."""
    root = os.path.dirname(folder)
    rules = [path for path in candidates(folder) if is_rule_name(os.path.basename(path))]
    texts = {os.path.relpath(path, root): _text(path) for path in rules}
    for name in SHARED_INSTRUCTIONS:
        if lines := _enforced_lines(_text(f"{root}/{name}")):
            texts[name] = lines
    return {name: sha256(text.encode()).hexdigest() for name, text in texts.items()}


def _text(path: str) -> str:
    try:
        lines = split_lines(read_text(path).removeprefix("\ufeff"))
    except RuleError as error:
        return error.cause
    return "".join(line.rstrip("\r\n") + "\n" for line in lines)


def _enforced_lines(text: str) -> str:
    """Each with all that bears on its meaning. The rest of the file is free to change."""
    if TAG not in text.lower():
        return ""
    from cc_rules.instructions.directives import directives_in  # which loads markdown-it

    enforced = (each for each in directives_in(text) if each.enforced)
    return "".join("\n".join((*each.above, each.source, *each.below, "\n")) for each in enforced)
