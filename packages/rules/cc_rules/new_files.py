"""Save a new rule file, never over an old one."""

import os

from cc_rules.atomic import replace_file
from cc_rules.discovery import rule_path
from cc_rules.problems import short_path


def save_rule(folder: str, name: str, text: str) -> str:
    """Returns what happened, for the user."""
    path = rule_path(folder, name)
    os.makedirs(folder, exist_ok=True)
    # An empty file is what an interrupted copy leaves, and holds nothing to lose.
    if os.path.islink(path) or (os.path.exists(path) and os.path.getsize(path)):
        return f"kept {short_path(path)}, which already exists"
    replace_file(path, text.encode(), 0o644)
    return f"wrote {short_path(path)}"
