"""Codex, whose hooks are close to Claude Code's."""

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

_TOOLS: Tools = {"apply_patch": (PATCH_TOOL, {"command": "patch"})}
_KEPT = ("prompt", "source", "last_assistant_message", "stop_hook_active")


def read(given: Json) -> Json:
    event, tool = given["hook_event_name"], given.get("tool_name")
    if event == "PostToolUse" and tool == "Bash":
        event = result_event(_exit_code(given) == 0)
    payload = envelope(
        event, given.get("session_id"), given.get("cwd"), **{k: given.get(k) for k in _KEPT}
    )
    return with_tool(payload, _TOOLS, tool, given.get("tool_input"), given.get("tool_use_id"))


def _exit_code(given: Json) -> object:
    """Only the transcript has it. A command whose exit is not there has proved nothing."""
    for row in latest_rows(str(given.get("transcript_path"))):
        item = row.get("payload", {}).get("item", {})
        if item.get("id") == given.get("tool_use_id") and "exit_code" in item:
            return item["exit_code"]
    return None


def word(answer: Answer) -> Json:
    """Codex runs the call if the reply has a key that it does not know."""
    reply = present(systemMessage=answer.notice)
    if answer.decision and answer.event != "PreToolUse":
        return {"decision": "block", "reason": answer.reason} | reply
    specific = present(additionalContext=answer.context)
    if answer.decision:
        specific = {"permissionDecision": "deny", "permissionDecisionReason": answer.reason}
    name = {"hookEventName": answer.event.removesuffix("Failure")}
    return present(hookSpecificOutput=specific and name | specific) | reply


ADAPTER = Adapter(read, word)
