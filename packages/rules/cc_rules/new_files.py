"""Save a new rule file, never over an old one."""

import os

from cc_rules.problems import short_path


def save_rule(folder: str, name: str, text: str) -> str:
    """Returns what happened, for the user."""
    path = f"{folder}/hookify.{name}.local.md"
    os.makedirs(folder, exist_ok=True)
    try:
        with open(path, "x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        return f"kept {short_path(path)}, which already exists"
    return f"wrote {short_path(path)}"
