"""What in Claude Code's own settings gets in the way of the rules."""

import json
import os
import re
import sys
from glob import glob

from cc_rules.discovery import personal_folder
from cc_rules.problems import problem
from cc_rules.shapes import Json, Problem

MANAGED_FOLDER = {
    "darwin": "/Library/Application Support/ClaudeCode",
    "win32": "C:/Program Files/ClaudeCode",
}.get(sys.platform, "/etc/claude-code")

_OUR_HOOK = re.compile(r"cc-match[^|]* --hook|cc-hook claude|cc-enforcer.*scripts/hook")


def project_settings(project: str) -> list[Json]:
    return [_read(path) for path in _project_files(project)]


def settings_problems(place: str) -> list[Problem]:
    managed = [
        f"{personal_folder()}/remote-settings.json",
        f"{MANAGED_FOLDER}/managed-settings.json",
    ]
    managed += sorted(glob(f"{MANAGED_FOLDER}/managed-settings.d/*.json"))
    project = _project_files(os.environ.get("CLAUDE_PROJECT_DIR") or place)
    merged: dict[str, tuple[str, object]] = {}  # later files override earlier ones
    for path in (f"{personal_folder()}/settings.json", *project, *managed):
        settings = _read(path)
        for section in ("enabledPlugins", "env"):
            if isinstance(entries := settings.get(section), dict):
                merged |= {key: (path, value) for key, value in entries.items()}
        if "disableAllHooks" in settings:
            merged["disableAllHooks"] = path, settings["disableAllHooks"]
        if path in managed and "allowManagedHooksOnly" in settings:
            merged["allowManagedHooksOnly"] = path, settings["allowManagedHooksOnly"]
        if path in managed and _OUR_HOOK.search(json.dumps(settings.get("hooks"))):
            merged["our hook"] = path, True
    set_in = {key: path for key, (path, value) in merged.items() if value}
    ours = [path for key, path in set_in.items() if key.startswith("cc-enforcer@")]
    if "allowManagedHooksOnly" in set_in and ("our hook" in set_in or set(ours) & set(managed)):
        set_in.pop("allowManagedHooksOnly")  # the administrator has let us in
        ours = []
    found = [(key, _trouble(key, bool(ours))) for key in set_in]
    return [
        problem("notice", set_in[key], 1, cause, _who(set_in[key] in managed) + fix)
        for key, (cause, fix) in found
        if cause
    ]


def _trouble(key: str, plugin_is_on: bool) -> tuple[str, str]:
    if key.startswith("hookify@"):
        return "Hookify is enabled too, so every rule applies twice", f"run /plugin disable {key}"
    if key in ("disableAllHooks", "CC_ENFORCER_NESTED"):
        return f"{key} is set, so no rule applies", "remove that setting"
    if key == "allowManagedHooksOnly":
        return f"{key} is set, so no rule applies", "list cc-enforcer in its enabledPlugins"
    if key == "our hook" and plugin_is_on:
        return "a managed hook runs cc-match too, so every rule applies twice", "remove one of them"
    return "", ""


def _who(is_managed: bool) -> str:
    return "your administrator manages this file, and can " if is_managed else ""


def _project_files(project: str) -> list[str]:
    return [f"{project}/.claude/settings.json", f"{project}/.claude/settings.local.json"]


def _read(path: str) -> Json:
    try:
        with open(path, "rb") as file:
            settings = json.load(file)
    except (OSError, ValueError):
        return {}  # Claude Code reports its own unreadable settings
    return settings if isinstance(settings, dict) else {}
