"""Cursor, as its documentation has it. It lets a call run if `preToolUse` answers with an ask."""

from cc_log.json_lines import load_object
from cc_match.agents.adapter import (
    Adapter,
    Answer,
    Tools,
    envelope,
    present,
    result_event,
    with_tool,
)
from cc_rules.shapes import Json

_EVENTS = {
    "sessionStart": "SessionStart",
    "beforeSubmitPrompt": "UserPromptSubmit",
    "preToolUse": "PreToolUse",
    "postToolUse": "PostToolUse",
    "postToolUseFailure": "PostToolUseFailure",
    "stop": "Stop",
}
_TOOLS: Tools = {
    "Shell": ("Bash", {"working_directory": "cwd"}),
    **{name: (name, {"path": "file_path"}) for name in ("Write", "Edit", "Read")},
    "Delete": ("mcp__cursor__delete_file", {}),  # Claude Code has no tool of its own for that
}


def read(given: Json) -> Json:
    event = _EVENTS.get(given["hook_event_name"], "Other")
    tool, arguments = given.get("tool_name"), given.get("tool_input")
    if event == "PostToolUse" and tool == "Shell":
        output = load_object(str(given.get("tool_output")).encode()) or {}
        event = result_event(output.get("exitCode") == 0)
    if tool == "Write" and "new_string" in (arguments or {}):
        tool = "Edit"
    elif tool and tool.startswith("MCP:"):
        tool = f"mcp__cursor__{tool.removeprefix('MCP:')}"
    payload = envelope(
        event,
        given.get("conversation_id"),
        given.get("cwd") or next(iter(given.get("workspace_roots", ())), None),
        prompt=given.get("prompt"),
        stop_hook_active=bool(given.get("loop_count")) or None,
    )
    return with_tool(payload, _TOOLS, tool, arguments, given.get("tool_use_id"))


def word(answer: Answer) -> Json:
    if answer.decision and answer.event == "PreToolUse":
        return {"permission": "deny", "user_message": answer.reason, "agent_message": answer.reason}
    if answer.event == "UserPromptSubmit":
        return {"continue": not answer.decision} | present(user_message=answer.reason)
    if answer.event == "Stop":
        return present(followup_message=answer.reason)
    return present(additional_context=answer.reason or answer.context)


ADAPTER = Adapter(read, word, warns_before=False)
