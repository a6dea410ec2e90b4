"""Put our hooks into an agent's settings, beside whatever is there, or take them out."""

import json
import os
import shlex
from collections.abc import Callable
from pathlib import Path

from cc_rules.agents import AGENTS
from cc_rules.atomic import replace_file
from cc_rules.discovery import personal_folder
from cc_rules.paths import absolute, resolved
from cc_rules.problems import RuleError, short_path, suggest
from cc_rules.reader import read_text
from cc_rules.shapes import Json

_OURS = "exec cc-hook "
_SECONDS = 60  # the pipeline gives up well before
_MISSING = (
    "[cc-enforcer] The rules cannot be checked, as cc-hook is not on PATH. "
    "Install cc-enforcer with uv tool or pipx, then restart the agent."
)


def _group(command: str, timeout: int) -> Json:
    return {"hooks": [{"type": "command", "command": command, "timeout": timeout}]}


# One event's entry, from its command and whether it comes before a tool call.
SHAPES: dict[str, Callable[[str, bool], Json]] = {
    "claude": lambda command, _: _group(command, _SECONDS),
    "codex": lambda command, _: _group(command, _SECONDS),
    "gemini": lambda command, _: _group(command, 1000 * _SECONDS),
    "copilot": lambda command, _: {"type": "command", "bash": command, "timeoutSec": _SECONDS},
    "cursor": lambda command, guards: {
        "command": command,
        "timeout": _SECONDS,
        "failClosed": guards,
    },
}
_VERSIONED = ("copilot", "cursor")


def install(name: str, project: str | None) -> str:
    """For a project, or else for the user. Returns what happened, and what is left to do."""
    path, agent = _file(name, project), AGENTS[name]
    if agent.shape == "script":
        text = Path(__file__).with_name(f"{name}.js").read_text("utf-8")
    else:
        settings = _without_ours(_settings(path))
        settings = {"version": 1} | settings if agent.shape in _VERSIONED else settings
        for event, moment in agent.events.items():
            entry = SHAPES[agent.shape](_command(name, moment, project), moment == "tool")
            settings.setdefault("hooks", {}).setdefault(event, []).append(entry)
        text = _as_text(settings)
    _save(path, text)
    commit = " Commit it, and each teammate needs cc-enforcer on their PATH." * bool(project)
    return f"Wrote the hooks to {short_path(path)}.{commit}\n{agent.left_to_do}"


def uninstall(name: str, project: str | None) -> str:
    path = _file(name, project)
    is_script = AGENTS[name].shape == "script"
    settings = {} if is_script else _settings(path)
    rest = _without_ours(settings)
    if not os.path.lexists(path) or (rest == settings and not is_script):
        return f"There are no hooks of ours in {short_path(path)}."
    if rest.keys() - {"version"} or os.path.islink(path):
        _save(path, _as_text(rest))
    else:
        os.unlink(path)
    return f"Took the hooks out of {short_path(path)}."


def _file(name: str, project: str | None) -> str:
    if name not in AGENTS:
        raise ValueError(f'no agent is named "{name}"; {suggest(name, AGENTS)}')
    if project:
        return f"{project}/{AGENTS[name].project_file}"
    if name == "claude":
        return f"{personal_folder()}/settings.json"
    return absolute(f"~/{AGENTS[name].personal_file}")


def _command(name: str, moment: str, project: str | None) -> str:
    """It names no path of this machine. Without the tools, a call is refused with the cause."""
    refusal = f"echo {shlex.quote(_MISSING)} >&2; exit {2 if moment == 'tool' else 1}"
    if moment not in ("tool", "start"):
        refusal = "exit 0"
    elif moment == "tool" and name == "copilot":  # which passes on no stderr
        reply = {"permissionDecision": "deny", "permissionDecisionReason": _MISSING}
        refusal = f"echo {shlex.quote(json.dumps(reply))}; exit 0"
    command = f"command -v cc-hook >/dev/null || {{ {refusal}; }}; {_OURS}{name} {moment}"
    # The agent runs personal hooks too, and one judging is enough.
    return f"{command} {AGENTS[name].personal_file}" if project else command


def _settings(path: str) -> Json:
    if not os.path.lexists(path):
        return {}
    try:
        settings: Json = json.loads(read_text(path).removeprefix("\ufeff").strip() or "{}")
        if not all(isinstance(entries, list) for entries in settings.get("hooks", {}).values()):
            raise AttributeError
    except (RuleError, ValueError, AttributeError, RecursionError) as error:
        cause = "its hooks are not lists by event" if isinstance(error, AttributeError) else error
        raise ValueError(
            f"{short_path(path)} cannot be read ({cause}), so it was left alone; "
            "make it plain JSON, without comments"
        ) from None
    return settings


def _without_ours(settings: Json) -> Json:
    if _OURS not in json.dumps(settings.get("hooks")):
        return settings
    theirs = {event: _theirs(entries) for event, entries in settings["hooks"].items()}
    hooks = {event: left for event, left in theirs.items() if left or not settings["hooks"][event]}
    return {k: v for k, v in (settings | {"hooks": hooks}).items() if k != "hooks" or hooks}


def _theirs(entries: list[Json]) -> list[Json]:
    """A user may have put a hook of their own into one of our groups."""
    kept = []
    for entry in entries:
        if _OURS not in json.dumps(entry):
            kept.append(entry)
        elif isinstance(entry, dict) and (inner := _theirs(entry.get("hooks", []))):
            kept.append(entry | {"hooks": inner})
    return kept


def _as_text(settings: Json) -> str:
    return json.dumps(settings, indent=2, ensure_ascii=False) + "\n"


def _save(path: str, text: str) -> None:
    mode = os.stat(path).st_mode & 0o777 if os.path.exists(path) else 0o644
    os.makedirs(os.path.dirname(path), exist_ok=True)
    replace_file(resolved(path), text.encode(), mode)
