"""Write the rules as a plugin that needs only bash and jq."""

import json
import shlex
from collections.abc import Iterator
from pathlib import Path

from cc_rules import __version__
from cc_rules.export.translation import LeftOut, translate
from cc_rules.paths import absolute, is_inside, relative
from cc_rules.problems import describe, short_path
from cc_rules.shapes import Json, RuleSet

_NAME = "cc-enforcer-exported"
_MANIFEST = ".claude-plugin/plugin.json"


def export(rule_set: RuleSet, folder: str, project: str) -> Iterator[str]:
    """Yields how each rule fared, for the user."""
    target = Path(absolute(folder))
    manifest = target / _MANIFEST
    is_ours = manifest.is_file() and _NAME.encode() in manifest.read_bytes()
    if not is_ours and any(target.glob("*")):
        raise ValueError(f"{folder} holds other files; name a new or empty folder")
    rules, lines = [], [f"problem      {describe(found)}" for found in rule_set["problems"]]
    for rule in rule_set["rules"]:
        try:
            exported, gaps = translate(rule, project)
        except LeftOut as why:
            lines.append(f"left out     {rule['name']}: {why}")
            continue
        rules.append(exported)
        name, gap = rule["name"], "; ".join(gaps)
        lines.append(f"approximate  {name}: {gap}" if gap else f"exact        {name}")
    _write(target, rules, project)
    yield from lines
    yield f"Load it with: claude --plugin-dir {shlex.quote(short_path(target.as_posix()))}"
    yield f"Or copy the lines of {short_path(target.as_posix())}/settings.json into your settings."


def _write(target: Path, rules: list[Json], project: str) -> None:
    place = shlex.quote(target.as_posix())
    if is_inside(target.as_posix(), project):
        place = f'"$CLAUDE_PROJECT_DIR"/{shlex.quote(relative(target.as_posix(), project))}'
    about = {"name": _NAME, "version": __version__, "description": "Rules exported by cc-enforcer"}
    documents = {
        _MANIFEST: about,
        "rules.json": rules,
        "hooks/hooks.json": _hooks('"${CLAUDE_PLUGIN_ROOT}"'),
        "settings.json": _hooks(place),
    }
    for name, document in documents.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes(json.dumps(document, indent=2).encode() + b"\n")
    for name in ("enforce", "enforce.jq"):
        (target / name).write_bytes(Path(__file__).with_name(name).read_bytes())


def _hooks(place: str) -> Json:
    """If the script fails, a tool call is refused and a prompt goes through."""
    script = f"bash {place}/enforce"
    commands = {"PreToolUse": f"{script} || exit 2", "UserPromptSubmit": f"{script} || exit 1"}
    return {
        "hooks": {
            event: [{"hooks": [{"type": "command", "command": command}]}]
            for event, command in commands.items()
        }
    }
