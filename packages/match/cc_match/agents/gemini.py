"""Gemini CLI. Headless, it hangs on an ask, and nothing says when it is headless."""

import re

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
    "SessionStart": "SessionStart",
    "BeforeAgent": "UserPromptSubmit",
    "BeforeTool": "PreToolUse",
    "AfterTool": "PostToolUse",
    "AfterAgent": "Stop",
}
_TOOLS: Tools = {
    "run_shell_command": ("Bash", {"dir_path": "cwd", "is_background": "run_in_background"}),
    "write_file": ("Write", {}),
    "replace": ("Edit", {"allow_multiple": "replace_all"}),
    "read_file": ("Read", {}),
    "grep_search": ("Grep", {"dir_path": "path", "include_pattern": "glob"}),
    "glob": ("Glob", {"dir_path": "path"}),
    "web_fetch": ("WebFetch", {}),
    "google_web_search": ("WebSearch", {}),
    "activate_skill": ("Skill", {"name": "skill"}),
}
_FAILED = re.compile(r"^(?:Exit Code: -?[1-9]|Signal: |Command was .*cancelled)", re.MULTILINE)


def read(given: Json) -> Json:
    event, tool = _EVENTS.get(given["hook_event_name"], "Other"), given.get("tool_name")
    if event == "PostToolUse":
        response = given.get("tool_response", {})
        failed = tool == "run_shell_command" and _FAILED.search(str(response.get("llmContent")))
        event = result_event(not failed and not response.get("error"))
    if mcp := given.get("mcp_context"):
        tool = f"mcp__{mcp['server_name']}__{mcp['tool_name']}"
    payload = envelope(
        event,
        given.get("session_id"),
        given.get("cwd"),
        prompt=given.get("prompt") if event == "UserPromptSubmit" else None,
        last_assistant_message=given.get("prompt_response"),
        stop_hook_active=given.get("stop_hook_active"),
    )
    return with_tool(payload, _TOOLS, tool, given.get("tool_input"), None)


def word(answer: Answer) -> Json:
    reply = present(systemMessage=answer.notice)
    if answer.decision:
        decision = "deny" if answer.event == "PreToolUse" else "block"
        return {"decision": decision, "reason": answer.reason} | reply
    return present(hookSpecificOutput=present(additionalContext=answer.context)) | reply


ADAPTER = Adapter(read, word, warns_before=False)
