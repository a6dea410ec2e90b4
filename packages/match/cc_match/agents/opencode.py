"""OpenCode. Its plugin, cc_rules/agents/opencode.js, passes on each handler's arguments."""

from cc_match.agents.adapter import (
    Adapter,
    Answer,
    Tools,
    envelope,
    present,
    result_event,
    with_tool,
)
from cc_match.events.patches import PATCH_TOOL
from cc_rules.shapes import Json

_EVENTS = {"session.created": "SessionStart", "session.idle": "Stop"}
_FILE_KEYS = {
    "filePath": "file_path",
    "oldString": "old_string",
    "newString": "new_string",
    "replaceAll": "replace_all",
}
_TOOLS: Tools = {
    "bash": ("Bash", {"workdir": "cwd"}),
    "write": ("Write", _FILE_KEYS),
    "edit": ("Edit", _FILE_KEYS),
    "read": ("Read", _FILE_KEYS),
    "apply_patch": (PATCH_TOOL, {"patchText": "patch"}),
    "grep": ("Grep", {"include": "glob"}),
    "glob": ("Glob", {}),
    "webfetch": ("WebFetch", {}),
    "websearch": ("WebSearch", {}),
    "task": ("Agent", {}),
    "skill": ("Skill", {"name": "skill"}),
}


def read(given: Json) -> Json:
    cwd = given.get("cwd")
    if event := given.get("event"):
        name, session = _EVENTS.get(event["type"], "Other"), event["properties"].get("sessionID")
        of_stop = {key: given.get(key) for key in ("last_assistant_message", "stop_hook_active")}
        return envelope(name, session, cwd, **of_stop)
    call, output = given["input"], given["output"]
    if "tool" not in call:
        text = "\n".join(part["text"] for part in output["parts"] if part["type"] == "text")
        is_quoted = " " in text and text[0] == text[-1] == '"'  # by `opencode run`
        prompt = text[1:-1] if is_quoted else text
        return envelope("UserPromptSubmit", call.get("sessionID"), cwd, prompt=prompt)
    tool, name = call["tool"], "PreToolUse"
    if "args" in call:
        name = result_event(tool != "bash" or output.get("metadata", {}).get("exit") == 0)
    if "_" in tool and tool not in _TOOLS:
        tool = "mcp__" + tool.replace("_", "__", 1)
    payload = envelope(name, call.get("sessionID"), cwd)
    return with_tool(
        payload, _TOOLS, tool, call.get("args", output.get("args")), call.get("callID")
    )


def word(answer: Answer) -> Json:
    return present(
        decision=answer.decision and "deny",
        reason=answer.reason,
        context=answer.context,
        systemMessage=answer.notice,
    )


ADAPTER = Adapter(read, word, warns_before=False)
