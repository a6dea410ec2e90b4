"""The field behind protect-rules: what an action would change of the rules or their enforcement."""

import os
from functools import cache

from cc_match.events.event import Event
from cc_match.events.forms import Form, Forms
from cc_match.fields.loosening import loosenings
from cc_match.system.files import real
from cc_match.system.per_call import per_call
from cc_rules.agents import SETTINGS_ENDINGS
from cc_rules.discovery import (
    LOCK_NAME,
    SETS_NAME,
    candidates,
    discover,
    is_rule_name,
    launch_folder,
    personal_folder,
)
from cc_rules.instruction_files import INSTRUCTIONS, TAG, has_tag, with_imports
from cc_rules.nested import folders_above, origins_in
from cc_rules.paths import absolute, is_inside
from cc_rules.private import home
from cc_rules.rule import USERS_OWN

_SETTINGS = ("settings.json", "settings.local.json", "managed-settings.json")
_SETTINGS_FOLDERS = (".claude", "claude-code", "claudecode")
_INSTRUCTION_NAMES = [name.lower() for name in INSTRUCTIONS]
_PLUGIN_FOLDERS = ("CLAUDE_PLUGIN_ROOT", "CLAUDE_PLUGIN_DATA")
_PERSONAL = personal_folder()
_PLACES = {
    home(): "the logs",
    f"{_PERSONAL}/plugins/installed_plugins.json": "the plugin",
    **dict.fromkeys(
        map(absolute, filter(None, map(os.environ.get, _PLUGIN_FOLDERS))), "the plugin"
    ),
}


def protected(event: Event) -> Forms:
    if event.is_remote:
        return None
    if event.change:
        if event.change.source and _is_backup(event, event.change.source):
            return None
        things = [
            (what, _is_users_own(path, what, event))
            for path in dict.fromkeys(
                (event.path, real(event.path) if event.call.live else event.path)
            )
            if (what := _by_name(path, event) or _by_place(path, event))
        ]
    else:
        things = list(loosenings(event))
    if not things:
        return None
    texts = [what for what, _ in things] + [f"{USERS_OWN}{what}" for what, own in things if own]
    return list(map(Form, texts))


def _is_users_own(path: str, what: str, event: Event) -> bool:
    """Even a project's settings can switch all hooks off, and with them the user's rules."""
    if "settings" in what and (path.endswith(".local.json") or candidates(_PERSONAL)):
        return True
    return is_inside(path, _PERSONAL) or not _is_the_projects(path, event)


def _is_the_projects(path: str, event: Event) -> bool:
    root = event.call.root
    holds_the_users = any(is_inside(path, own) or is_inside(own, path) for own in _PLACES)
    return is_inside(path, root) and not holds_the_users


def _is_backup(event: Event, source: str) -> bool:
    """Whether the project's `.claude` is only being copied to a new place outside it."""
    root = event.call.root
    is_new_elsewhere = not is_inside(event.path, root) and not is_inside(event.path, _PERSONAL)
    is_same_file = is_inside(source, root) and event.path.endswith(source.removeprefix(root))
    return is_new_elsewhere and is_same_file and not os.path.lexists(event.path)


def _by_name(path: str, event: Event) -> str | None:
    folder, _, name = path.lower().rpartition("/")  # macOS opens a file under any letter case
    if folder.rpartition("/")[2] in _SETTINGS_FOLDERS or folder == _PERSONAL.lower():
        if is_rule_name(name) or name == LOCK_NAME:
            return "a rule file" if is_rule_name(name) else "the lock on the rules"
        if name == SETS_NAME:
            return "the record of shared rule sets"
        if name in _SETTINGS:
            return "Claude Code's settings"
    if path.lower().endswith(SETTINGS_ENDINGS):
        return "an agent's settings"
    is_instructions = name in _INSTRUCTION_NAMES or "/.claude/rules/" in f"{folder}/"
    if event.call.live and (
        is_instructions or (name.endswith(".md") and _is_imported(path, event))
    ):
        written = "\n".join(form.text for form in (event.change and event.change.new_text()) or ())
        if TAG in written.lower() or any(
            map(has_tag, {*with_imports(path), *with_imports(path, written)})
        ):
            return "an instruction file with enforced lines"
    if is_inside(path, f"{_PERSONAL}/plugins") and "cc-enforcer" in path.removeprefix(_PERSONAL):
        return "the plugin"
    return None


def _by_place(path: str, event: Event) -> str | None:
    """What the path lies in, or would take with it if it were removed."""
    removes = event.change is not None and event.change.deletes
    places = _PLACES
    if event.call.live and (removes or path.endswith(".md")):
        places = places | _files_in_force(event) | (_files_below(path) if removes else {})
    for own, what in places.items():
        if is_inside(path, own) or (removes and is_inside(own, path)):
            return what
    return None


def _is_imported(path: str, event: Event) -> bool:
    folders = folders_above(os.path.dirname(path), launch_folder(event.call.cwd))
    origins = [*_origins(event.call.cwd), *(o for folder in folders for o in origins_in(folder))]
    return any(path == own for own, source, _ in origins if source.startswith("instructions"))


def _files_in_force(event: Event) -> dict[str, str]:
    paths = [
        path
        for path, source, _ in _origins(event.call.cwd)
        if (has_tag(path) if source == "instructions" else is_rule_name(os.path.basename(path)))
    ]
    return dict.fromkeys([*paths, *map(real, paths)], "a rule file")


_origins = per_call(cache(discover))


def _files_below(removed: str) -> dict[str, str]:
    folder = removed if os.path.basename(removed) == ".claude" else f"{removed}/.claude"
    names = os.listdir(folder) if os.path.isdir(folder) else []
    kept = (name for name in names if is_rule_name(name) or name in _SETTINGS)
    return {f"{folder}/{name}": "a folder of rules or settings" for name in kept}
