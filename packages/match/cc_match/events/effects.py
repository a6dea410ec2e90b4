"""What a call adds to the session's history. It is worked out once, and stored with the result."""

from collections.abc import Iterable, Iterator

from cc_match.events.call import Call
from cc_match.events.patches import PATCH_TOOL, parts_of
from cc_match.session.history import Effect
from cc_match.shell.command import Command
from cc_match.shell.files import touches
from cc_match.shell.programs import PRINTERS
from cc_match.system.files import real
from cc_match.system.limits import CheckFailed
from cc_rules.paths import is_inside
from cc_rules.vocabulary import TOOL_EVENTS

WORD_BREAK = "\x1f"

_EDIT_VERBS = ("write", "edit", "replace", "insert", "create", "patch", "rename")
_SCRATCH = {".git", "__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".coverage"}
_LONGEST_WORD = 200
_HIDDEN = "its exit status was hidden by a pipe, `;`, `||` or `&`. Run it alone, or join with `&&`"
_BACKGROUND = "it ran in the background, so its result is unknown. Run it in the foreground"
_FAILED = "the call that ran it failed"


def effects_of(call: Call) -> list[Effect]:
    kind = TOOL_EVENTS.get(call.tool)
    effects = _shell_effects(call) if call.command is not None else []
    if call.ending == "failure":
        return effects
    if call.tool == PATCH_TOOL:
        parts = parts_of(str(call.input.get("patch")))
        return [
            effect for tool, given, _ in parts for effect in effects_of(call.as_tool(tool, given))
        ]
    if kind == "read":
        effects.append(("read", _from_root(call.named_path(), call.root)))
    elif kind == "file" and is_source(path := _from_root(call.named_path(), call.root), call.root):
        effects.append(("edited", path))
    elif call.tool.startswith("mcp__") and any(verb in call.tool.lower() for verb in _EDIT_VERBS):
        effects += [("edited", path) for path in call.named_files()]
    names = (call.tool, call.input.get("skill"), call.input.get("subagent_type"))
    for name in (name for name in names if name and isinstance(name, str)):
        effects += [("used", spelling) for spelling in {name: 0, name.rpartition(":")[2]: 0}]
    return effects


def effects_of_steps(
    steps: Iterable[Command], proven: Iterable[Command], root: str, why: str = _HIDDEN
) -> Iterator[Effect]:
    proven = set(proven)
    for step in steps:
        entry = WORD_BREAK.join(word[:_LONGEST_WORD] for word in step.words[:100])
        for touch in () if step.is_remote else touches(step):
            path = _from_root(touch.path, root)
            if touch.verb == "read":
                yield "read", path
            elif is_source(path, root) and not _is_saved_output(step, path):
                yield "edited", path
        if entry:
            yield ("ran", entry) if step in proven else ("unproven", entry, why)


def _is_saved_output(step: Command, path: str) -> bool:
    """`pytest | tee test.log` is no edit."""
    is_output = step.program == "tee" and step.stdin is None and path.endswith(".txt")
    return is_output or (path.endswith((".log", ".out")) and step.program not in PRINTERS)


def _from_root(path: str, root: str) -> str:
    """A path that leads into the project through a link, as the project knows it."""
    return real(path) if not is_inside(path, root) and is_inside(real(path), root) else path


def is_source(path: str, root: str) -> bool:
    return is_inside(path, root) and _SCRATCH.isdisjoint(path.removeprefix(root).split("/"))


def _shell_effects(call: Call) -> list[Effect]:
    try:
        script = call.script
    except CheckFailed:
        return []
    if call.ending == "failure":  # the steps before the last may still have changed files
        effects = list(effects_of_steps(script.commands[:-1], (), call.root, _FAILED))
        last = effects_of_steps(script.commands[-1:], (), call.root, _FAILED)
        return [e for e in effects if e[0] != "read"] + [e for e in last if e[0] == "unproven"]
    if call.ending == "excused":
        return list(effects_of_steps(script.commands, (), call.root, _FAILED))
    if call.ending == "background" or call.tool == "Monitor" or call.input.get("run_in_background"):
        return list(effects_of_steps(script.commands, (), call.root, _BACKGROUND))
    return list(effects_of_steps(script.commands, script.proven, call.root))
