"""What one user has decided about one repository. It is kept outside it, beside the logs."""

import json
import os
from zlib import crc32

from cc_rules.atomic import replace_file
from cc_rules.checkout import git_root, main_checkout
from cc_rules.paths import absolute, resolved
from cc_rules.shapes import Json


def home() -> str:
    return absolute(os.environ.get("CC_ENFORCER_HOME") or "~/.cc-enforcer")


def store_privately(path: str, content: bytes) -> None:
    """For a file in a folder directly below the home."""
    for folder in (home(), os.path.dirname(path)):
        os.makedirs(folder, 0o700, exist_ok=True)
    replace_file(path, content, 0o600)


def project_of(place: str) -> str:
    """The same for a repository and all its worktrees."""
    return resolved(main_checkout(root) if (root := git_root(place)) else place)


def trust_file() -> str:
    return f"{home()}/local/trusted.json"


def trusted_commands() -> dict[str, list[str]]:
    """By project. A damaged file trusts nothing, and `cc-rules trust` writes it anew."""
    try:
        return {k: list(v) for k, v in _read(trust_file())["commands"].items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def choices_file(place: str) -> str:
    project = project_of(place)
    name = f"{os.path.basename(project)[:100]}-{crc32(os.fsencode(project)):08x}"
    return f"{home()}/local/{name}.json"


def read_choices(path: str) -> Json:
    """`off` lists the names of rules."""
    try:
        choices = _read(path) if os.path.exists(path) else {}
        return {"v": 1} | choices | {"off": list(map(str, choices.get("off", [])))}
    except (OSError, ValueError, TypeError, AttributeError):
        raise ValueError(
            f"{path} is damaged; delete it, and set your local switches again"
        ) from None


def write_choices(path: str, choices: Json) -> None:
    store_privately(path, json.dumps(choices, indent=2).encode() + b"\n")


def _read(path: str) -> Json:
    with open(path, "rb") as file:
        content: Json = json.load(file)
    return content
