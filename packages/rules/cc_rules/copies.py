"""Rule files that were copied from somewhere else: bring them up to date, or take them out."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import unified_diff
from hashlib import sha256
from typing import NamedTuple

from cc_rules.atomic import replace_file
from cc_rules.discovery import rule_path
from cc_rules.new_files import save_rule
from cc_rules.packs import earlier_editions, rules_of
from cc_rules.paths import resolved
from cc_rules.problems import RuleError, short_path
from cc_rules.reader import read_text

_USERS_KEYS = re.compile(r"""(?im)^["']?(enabled|action)["']?[ \t]*:.*\n""")


class Supply(NamedTuple):
    """A pack, or a shared set."""

    rules: dict[str, str]  # the text of each as it is now, by name
    editions: list[dict[str, str]]  # the digest of each rule that it has had, oldest edition first


def digest(text: str) -> str:
    """Without the keys that are the user's, and what an editor or a formatter may change."""
    front, body = _parts(text)
    return sha256(
        re.sub(r"""[\s"']""", "", _USERS_KEYS.sub("", front) + body).encode()
    ).hexdigest()[:16]


def update(folder: str, supply: Supply) -> Iterator[str]:
    """Yields what happened, for the user. A rule that they deleted does not come back."""
    known = [edition for _, _, _, edition in _copies(folder, supply) if edition is not None]
    yield from refresh(folder, supply)
    had = supply.editions[max(known)] if known else supply.rules
    for name in sorted(supply.rules.keys() - had.keys()):
        if not os.path.lexists(rule_path(folder, name)):
            yield save_rule(folder, name, supply.rules[name])


def refresh(folder: str, supply: Supply) -> Iterator[str]:
    """Only the copies that are there."""
    for name, path, text, edition in _copies(folder, supply):
        if edition is None:
            yield f"kept {short_path(path)}, which was edited"
        elif name not in supply.rules:
            os.unlink(path)
            yield f"removed {short_path(path)}, which its source no longer has"
        elif digest(text) != digest(supply.rules[name]):
            new = _with_users_keys(supply.rules[name], text)
            replace_file(resolved(path), new.encode(), 0o644)
            yield f"updated {short_path(path)}"
            yield from list(unified_diff(text.splitlines(), new.splitlines(), lineterm="", n=1))[2:]


def remove(folder: str, supply: Supply) -> Iterator[str]:
    for _, path, _, edition in _copies(folder, supply):
        if edition is None:
            yield f"kept {short_path(path)}, which was edited"
        else:
            os.unlink(path)
            yield f"removed {short_path(path)}"


def _copies(folder: str, supply: Supply) -> Iterator[tuple[str, str, str, int | None]]:
    """Each file's rule, path and text, with the first edition that had it so, if any did."""
    for name in sorted({name for edition in supply.editions for name in edition}):
        if os.path.lexists(path := rule_path(folder, name)):
            text = ""
            with suppress(RuleError):
                text = read_text(path)
            editions = (
                n for n, edition in enumerate(supply.editions) if edition.get(name) == digest(text)
            )
            yield name, path, text, next(editions, None)


def _with_users_keys(new: str, old: str) -> str:
    front, body = _parts(new)
    own = {line[1].lower(): line[0] for line in _USERS_KEYS.finditer(_parts(old)[0])}
    front = _USERS_KEYS.sub(lambda line: own.pop(line[1].lower(), line[0]), front)
    return front.replace("---\n", "---\n" + "".join(own.values()), 1) + body


def _parts(text: str) -> tuple[str, str]:
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    end = text.find("\n---", 1) + 1
    return text[:end], text[end:]


def pack_supply(pack: str) -> Supply:
    rules = rules_of(pack)
    return Supply(rules, [*earlier_editions(pack), {name: digest(rules[name]) for name in rules}])
