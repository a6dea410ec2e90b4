"""What `cc-rules init` proposes for a project: packs that suit it, and the lines that compile."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cc_rules.citations import directive_of
from cc_rules.compile_report import text_of_file, with_citation
from cc_rules.discovery import Origin, rule_path
from cc_rules.instructions.enforced import split_paths
from cc_rules.instructions.rule_files import compile_text
from cc_rules.packs import PACKS, rules_of
from cc_rules.paths import resolved
from cc_rules.problems import short_path
from cc_rules.shapes import Rule

# A pack suits a project that has one of these at its top, or one folder down.
_SIGNS = {
    "git-safety": (".git",),
    "destructive": ("*",),
    "secrets": ("*",),
    "python": ("pyproject.toml", "setup.py", "requirements*.txt"),
    "javascript": ("package.json",),
    "generated": ("*.lock", "package-lock.json", "pnpm-lock.yaml", "go.sum"),
}


class Proposal(NamedTuple):
    what: str
    files: dict[str, str]  # each rule's name and text


def proposals(folder: str, origins: list[Origin], rules: list[Rule]) -> Iterator[Proposal]:
    """Only what is not there yet."""
    for what, files in (*_packs(folder), *_lines(os.path.dirname(folder), origins, rules)):
        names = {rule["name"] for rule in rules}
        new = {
            n: t
            for n, t in files.items()
            if n not in names and not os.path.exists(rule_path(folder, n))
        }
        if new:
            yield Proposal(what, new)


def _packs(folder: str) -> Iterator[Proposal]:
    root = Path(folder).parent
    for pack, signs in _SIGNS.items():
        found = (
            path for depth in range(2) for sign in signs for path in root.glob("*/" * depth + sign)
        )
        if any("node_modules" not in path.parts for path in found):
            yield Proposal(f"pack {pack}: {PACKS[pack]}", rules_of(pack))


def _lines(root: str, origins: list[Origin], rules: list[Rule]) -> Iterator[Proposal]:
    """Of the files that speak for the whole project. A line elsewhere takes a tag instead."""
    held = [citation for rule in rules if (citation := directive_of(rule, root))]
    for path in (o[0] for o in origins if o[1:] == ("instructions", root) and o[0].endswith(".md")):
        globs, text = split_paths(text_of_file(path))
        for directive, files, _ in compile_text(text, enforced_only=False) if not globs else ():
            is_held = any(c.path == resolved(path) and c.is_in(directive.source) for c in held)
            if not directive.enforced and not is_held and not path.endswith(".local.md"):
                cited = {
                    n: with_citation(t, path, root, directive.source) for n, t in files.items()
                }
                yield Proposal(f"{short_path(path)}:{directive.line}: {directive.source}", cited)
