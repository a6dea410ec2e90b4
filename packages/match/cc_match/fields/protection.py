"""The field behind protect-rules: what an action would change of the rules or their enforcement."""

from __future__ import annotations

import os

from cc_log.places import home
from cc_match.forms import Form
from cc_rules.checkout import is_inside
from cc_rules.discovery import (
    INSTRUCTIONS,
    LOCK_NAME,
    TAG,
    discover,
    has_tag,
    is_rule_name,
    personal_folder,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cc_match.events.event import Event, Forms
    from cc_match.shell.command import Command

# A command that holds none of these words names no protected path.
PATH_WORDS = [
    ["claude", "hookify", "agents.md", "enforcer", "settings", os.path.basename(home()).lower()]
]

_SETTINGS = ("settings.json", "settings.local.json", "managed-settings.json")
_INSTRUCTION_NAMES = [name.lower() for name in INSTRUCTIONS]
_COMMANDS = {
    "cc-rules": ("toggle", "lock", "add", "--write"),
    "claude": ("disable", "uninstall", "remove", "rm"),
}


def protected(event: Event) -> Forms:
    if event.change:
        what = _file(event.path, event) or _file(_real(event.path), event)
        return [Form(what)] if what else None
    text = event.call.screen.bare.text
    if "cc-cleanup" not in text and not any(
        program in text and any(word in text for word in words)
        for program, words in _COMMANDS.items()
    ):
        return None
    return [Form(" ".join(c.words)) for c in event.call.script.commands if _loosens(c)] or None


def _loosens(command: Command) -> bool:
    if command.arguments.has("--help", "--dry-run", "--version"):
        return False
    if command.program == "claude":
        names_us = "--all" in command.words or "cc-enforcer" in " ".join(command.words)
        return names_us and any(word in command.words for word in _COMMANDS["claude"])
    if command.program == "cc-rules":
        return command.arguments.subcommand in _COMMANDS["cc-rules"] or "--write" in command.words
    return command.program == "cc-cleanup"


def _file(path: str, event: Event) -> str | None:
    folder, name = os.path.split(path)
    name = name.lower()  # macOS opens a file under any letter case
    personal = personal_folder()
    if (
        os.path.basename(folder).lower() in (".claude", "claude-code", "claudecode")
        or folder == personal
    ):
        if is_rule_name(name) or name == LOCK_NAME:
            return "a rule file" if is_rule_name(name) else "the lock on the rules"
        if name in _SETTINGS:
            return "Claude Code's settings"
    if name in _INSTRUCTION_NAMES and event.call.live and _has_or_gains_tag(path, event):
        return "an instruction file with enforced lines"
    guarded = {home(): "the logs", f"{personal}/plugins/installed_plugins.json": "the plugin"}
    for variable in ("CLAUDE_PLUGIN_ROOT", "CLAUDE_PLUGIN_DATA"):
        guarded |= {os.environ[variable]: "the plugin"} if os.environ.get(variable) else {}
    if is_inside(path, f"{personal}/plugins") and "cc-enforcer" in path.removeprefix(personal):
        return "the plugin"
    removes = event.change is not None and event.change.deletes
    if event.call.live and (removes or name.endswith(".md")):
        guarded |= _rule_files(event, path if removes else "")
    hit = (
        what
        for own, what in guarded.items()
        if is_inside(path, own) or (removes and is_inside(own, path))
    )
    return next(hit, None)


def _has_or_gains_tag(path: str, event: Event) -> bool:
    added = event.forms("new_text") or ()
    return (os.path.isfile(path) and has_tag(path)) or any(TAG in form.folded for form in added)


def _rule_files(event: Event, removed: str) -> dict[str, str]:
    """The rule files in force and their targets, and those directly below a removed folder."""
    paths = [
        path
        for path, source, _ in discover(event.call.cwd)
        if (has_tag(path) if source == "instructions" else is_rule_name(os.path.basename(path)))
    ]
    files = dict.fromkeys([*paths, *map(_real, paths)], "a rule file")
    for folder in (removed, f"{removed}/.claude"):
        if os.path.basename(folder) == ".claude" and os.path.isdir(folder):
            names = (n for n in os.listdir(folder) if is_rule_name(n) or n in _SETTINGS)
            files |= {f"{folder}/{name}": "a folder of rules or settings" for name in names}
    return files


def _real(path: str) -> str:
    return os.path.realpath(path) if path.isprintable() else path
