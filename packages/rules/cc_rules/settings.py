"""What in Claude Code's own settings gets in the way of the rules."""

import json
import os

from cc_rules.discovery import personal_folder
from cc_rules.problems import problem
from cc_rules.shapes import Json, Problem


def settings_problems(place: str) -> list[Problem]:
    project = os.environ.get("CLAUDE_PROJECT_DIR") or place
    paths = [  # later files override earlier ones
        f"{personal_folder()}/settings.json",
        f"{project}/.claude/settings.json",
        f"{project}/.claude/settings.local.json",
    ]
    hookify: dict[str, tuple[str, object]] = {}
    hooks_off_in = None
    for path in paths:
        settings = _read(path)
        if isinstance(plugins := settings.get("enabledPlugins"), dict):
            hookify |= {k: (path, on) for k, on in plugins.items() if k.startswith("hookify@")}
        if "disableAllHooks" in settings:
            hooks_off_in = path if settings["disableAllHooks"] else None
    cause = "Hookify is enabled too, so every rule applies twice"
    problems = [
        problem("notice", path, 1, cause, f"run /plugin disable {plugin}")
        for plugin, (path, on) in hookify.items()
        if on
    ]
    if hooks_off_in:
        cause = "disableAllHooks is set, so no rule applies"
        problems.append(problem("notice", hooks_off_in, 1, cause, "remove that setting"))
    return problems


def _read(path: str) -> Json:
    try:
        with open(path, "rb") as file:
            settings = json.load(file)
    except (OSError, ValueError):
        return {}  # Claude Code reports its own unreadable settings
    return settings if isinstance(settings, dict) else {}
