"""Packs of ready-made rules: a folder each, of ordinary rule files.

They are stored as NAME.md, since a `*.local.md` entry in .gitignore would drop them from the wheel.
editions.json has the digest of each rule in earlier releases, so that an unedited copy is known.
"""

import json
from pathlib import Path

from cc_rules.problems import suggest

PACKS = {
    "git-safety": "keep history, hooks and uncommitted work",
    "destructive": "commands that cannot be undone",
    "secrets": "keep keys out of code, commits and the conversation",
    "python": "Python hygiene",
    "javascript": "JavaScript and TypeScript hygiene",
    "tests": "existing tests are read-only, and tests run before a commit",
    "generated": "files that a tool writes, known by their names",
    "scope": "keep writes inside the project, or its worktree",
    "checks": "satisfy a linter, type checker, test or CI step, rather than silence it",
}


def rules_of(pack: str) -> dict[str, str]:
    """Each rule's name and text."""
    if pack not in PACKS:
        raise ValueError(f'no pack is named "{pack}"; {suggest(pack, PACKS)}')
    files = sorted(Path(__file__).with_name(pack).glob("*.md"))
    return {file.stem: file.read_text("utf-8") for file in files}


def earlier_editions(pack: str) -> list[dict[str, str]]:
    releases = json.loads(Path(__file__).with_name("editions.json").read_bytes())
    return [release[pack] for release in releases.values() if pack in release]
