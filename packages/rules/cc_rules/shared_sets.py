"""Sets of rules copied from a git repository, and the record of where each came from."""

import json
import os
from collections.abc import Iterator
from typing import NamedTuple

from cc_rules.atomic import replace_file
from cc_rules.copies import Supply, digest, refresh, remove
from cc_rules.discovery import SETS_NAME, personal_folder, rule_path
from cc_rules.fetch import RULE_NAME, Fetched, Remote, fetch
from cc_rules.new_files import save_rule
from cc_rules.paths import absolute
from cc_rules.problems import RuleError, short_path
from cc_rules.reader import read_text


class SharedSet(NamedTuple):
    url: str
    rev: str
    path: str
    commit: str
    rules: dict[str, str]  # the digest of each as it was copied, by name


def is_url(argument: str) -> bool:
    """As against the name of a pack."""
    return any(mark in argument for mark in "/:@.")


def add_set(folder: str, remote: Remote) -> Iterator[str]:
    """Yields what happened, for the user. A set that is there already moves to this revision."""
    known = (s for s in _recorded(folder) if (s.url, s.path) == (remote.url, remote.path))
    old = next(known, SharedSet(*remote, "", {}))
    fetched = fetch(remote, folder == personal_folder())
    yield from _bring(folder, old._replace(rev=remote.rev), fetched)
    for name in sorted(old.rules.keys() & fetched.rules.keys()):
        if not os.path.lexists(rule_path(folder, name)):
            yield save_rule(folder, name, fetched.rules[name])
    yield f"recorded {remote.url} at {fetched.commit[:12]} in {short_path(_record(folder))}"


def update_sets(folder: str) -> Iterator[str]:
    """One that cannot be fetched does not hold up the rest."""
    failures = []
    for old in _recorded(folder):
        try:
            fetched = fetch(Remote(old.url, old.rev, old.path), folder == personal_folder())
        except (OSError, ValueError) as error:
            failures.append(str(error))
            continue
        yield from _bring(folder, old, fetched)
        if fetched.commit != old.commit:
            yield f"{old.url} is now at {fetched.commit[:12]}"
    if failures:
        raise OSError(". ".join(failures))


def remove_set(folder: str, remote: Remote) -> Iterator[str]:
    sets = _recorded(folder)
    named = [s for s in sets if _is_named(s, remote)]
    if not named:
        there = ", ".join(each.url for each in sets) or "none"
        raise ValueError(f"no set was added from {remote.url}; those here are: {there}")
    for each in named:
        yield from remove(folder, Supply({}, [each.rules]))
    _store(folder, [each for each in sets if each not in named])


def _is_named(shared: SharedSet, remote: Remote) -> bool:
    urls = (remote.url, absolute(remote.url))  # a local repository may be gone by now
    return shared.url in urls and remote.path in ("", shared.path)


def _bring(folder: str, old: SharedSet, fetched: Fetched) -> Iterator[str]:
    """The copy of a rule that is now left out stays as it is."""
    stay = {name: was for name, was in old.rules.items() if name in fetched.left_out}
    rest = {name: was for name, was in old.rules.items() if name not in stay}
    now = {name: digest(text) for name, text in fetched.rules.items()}
    lines = list(refresh(folder, Supply(fetched.rules, [rest])))
    lines += [save_rule(folder, name, fetched.rules[name]) for name in now if name not in old.rules]
    others = [s for s in _recorded(folder) if (s.url, s.path) != (old.url, old.path)]
    _store(folder, [*others, old._replace(commit=fetched.commit, rules=stay | now)])
    yield from lines
    yield from (f"left out {name}: {reason}" for name, reason in fetched.left_out.items())


def _record(folder: str) -> str:
    return f"{folder}/{SETS_NAME}"


def _recorded(folder: str) -> list[SharedSet]:
    if not os.path.lexists(path := _record(folder)):
        return []
    try:
        sets = [SharedSet(**s) for s in json.loads(read_text(path).removeprefix("\ufeff"))["sets"]]
        for each in sets:
            if not all(isinstance(text, str) for text in (*each[:4], *each.rules.values())):
                raise TypeError
            if not all(map(RULE_NAME.fullmatch, each.rules)):
                raise ValueError
    except (RuleError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        fix = "restore it from git, or delete it and add each set again"
        raise ValueError(f"{short_path(path)} cannot be read; {fix}") from None
    return sets


def _store(folder: str, sets: list[SharedSet]) -> None:
    if not sets:
        os.unlink(_record(folder))
        return
    rows = [each._asdict() for each in sorted(sets, key=lambda each: (each.url, each.path))]
    os.makedirs(folder, exist_ok=True)
    replace_file(
        _record(folder), json.dumps({"v": 1, "sets": rows}, indent=2).encode() + b"\n", 0o644
    )
