"""Copilot CLI. Its payloads name no event, unless the hook uses Claude Code's event names."""

import os
import re
import time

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
from cc_match.session.transcript import latest_rows
from cc_rules.shapes import Json

_FILE_KEYS = {
    "path": "file_path",
    "file_text": "content",
    "old_str": "old_string",
    "new_str": "new_string",
}
_TOOLS: Tools = {
    "bash": ("Bash", {}),
    "powershell": ("PowerShell", {}),
    **dict.fromkeys(("create", "Write"), ("Write", _FILE_KEYS)),
    **dict.fromkeys(("edit", "Edit"), ("Edit", _FILE_KEYS)),
    **dict.fromkeys(("view", "Read"), ("Read", _FILE_KEYS)),
    "apply_patch": (PATCH_TOOL, {}),
    **dict.fromkeys(("grep", "rg"), ("Grep", {})),
    "glob": ("Glob", {}),
    "web_fetch": ("WebFetch", {}),
    "task": ("Agent", {"agent_type": "subagent_type"}),
    "skill": ("Skill", {}),
}
# The first of these keys that a payload has gives its event.
_EVENTS = {
    "tool_result": "PostToolUse",
    "error": "PostToolUseFailure",
    "tool_name": "PreToolUse",
    "stop_reason": "Stop",
    "source": "SessionStart",
    "prompt": "UserPromptSubmit",
}
_MESSAGES = ("user.message", "assistant.message")
_TRANSCRIPT_SECONDS = 2


def read(given: Json) -> Json:
    given = _snake_case(given)
    event = given.get("hook_event_name") or next(
        (_EVENTS[k] for k in _EVENTS if k in given), "Other"
    )
    tool, arguments = given.get("tool_name"), given.get("tool_args", given.get("tool_input"))
    if event == "PostToolUse":
        result = _snake_case(given.get("tool_result", {}))
        has_ended = str(result.get("text_result_for_llm")).rstrip().endswith("exit code 0>")
        is_shell = str(tool).lower() in ("bash", "powershell")
        event = result_event(has_ended if is_shell else result.get("result_type") == "success")
    if tool == "Edit" and isinstance(arguments, str):
        tool = "apply_patch"
    elif tool and "-" in tool:
        tool = "mcp__" + "__".join(tool.rsplit("-", 1))
    payload = envelope(
        event,
        given.get("session_id"),
        given.get("cwd"),
        prompt=given.get("prompt"),
        last_assistant_message=_last_message(given) if event == "Stop" else None,
        stop_hook_active=given.get("stop_hook_active"),
    )
    return with_tool(payload, _TOOLS, tool, arguments, None)


def _snake_case(given: Json) -> Json:
    return {re.sub("(?=[A-Z])", "_", key).lower(): value for key, value in given.items()}


def _last_message(given: Json) -> str:
    """Copilot writes it to the transcript a moment after it has called the hook."""
    path, deadline = str(given.get("transcript_path")), time.monotonic() + _TRANSCRIPT_SECONDS
    while os.path.isfile(path) and time.monotonic() < deadline:
        last = next((row for row in latest_rows(path) if row.get("type") in _MESSAGES), None)
        if last and last["type"] == "assistant.message" and not last["data"].get("toolRequests"):
            return str(last["data"].get("content", ""))
        time.sleep(0.05)
    return ""


def word(answer: Answer) -> Json:
    reply = present(additionalContext=answer.context, systemMessage=answer.notice)
    if answer.decision and answer.event == "PreToolUse":
        decision = answer.decision.replace("block", "deny")
        return {"permissionDecision": decision, "permissionDecisionReason": answer.reason}
    return present(decision=answer.decision, reason=answer.reason) | reply


ADAPTER = Adapter(read, word, can_ask=True)
