"""What one user has decided about one repository. It is kept outside it, beside the logs."""

import json
import os
from pathlib import Path
from zlib import crc32

from cc_rules.atomic import replace_file
from cc_rules.checkout import git_root, main_checkout
from cc_rules.shapes import Json


def home() -> Path:
    return Path(os.environ.get("CC_ENFORCER_HOME") or os.path.expanduser("~/.cc-enforcer"))


def store_privately(path: Path, content: bytes) -> None:
    """For a file in a folder directly below the home."""
    for folder in (path.parent.parent, path.parent):
        folder.mkdir(0o700, parents=True, exist_ok=True)
    replace_file(str(path), content, 0o600)


def project_of(place: str) -> str:
    """The same for a repository and all its worktrees."""
    return os.path.realpath(main_checkout(root) if (root := git_root(place)) else place)


def trust_file() -> Path:
    return home() / "local/trusted.json"


def trusted_commands() -> dict[str, list[str]]:
    """By project. A damaged file trusts nothing, and `cc-rules trust` writes it anew."""
    try:
        return {k: list(v) for k, v in json.loads(trust_file().read_bytes())["commands"].items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def choices_file(place: str) -> Path:
    project = project_of(place)
    name = f"{os.path.basename(project)[:100]}-{crc32(os.fsencode(project)):08x}"
    return home().absolute() / f"local/{name}.json"


def read_choices(path: Path) -> Json:
    """`off` lists the names of rules."""
    try:
        choices: Json = json.loads(path.read_bytes()) if path.exists() else {}
        return {"v": 1} | choices | {"off": list(map(str, choices.get("off", [])))}
    except (OSError, ValueError, TypeError, AttributeError):
        raise ValueError(
            f"{path} is damaged; delete it, and set your local switches again"
        ) from None


def write_choices(path: Path, choices: Json) -> None:
    store_privately(path, json.dumps(choices, indent=2).encode() + b"\n")
