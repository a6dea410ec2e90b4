"""What an adapter is, and the parts that adapters share.

An adapter translates and decides nothing. It turns an agent's payload into Claude Code's, and
Claude Code's reply into the agent's.
"""

from collections.abc import Callable, Mapping
from hashlib import sha256
from typing import NamedTuple

from cc_log.json_lines import dumps
from cc_match.events.patches import PATCH_TOOL
from cc_match.session.transcript import MARK
from cc_rules.checkout import git_root
from cc_rules.discovery import cwd_of
from cc_rules.paths import absolute
from cc_rules.shapes import Json

# An agent's tool: its name in Claude Code, and the input keys that are named otherwise there.
Tools = Mapping[str, tuple[str, Mapping[str, str]]]


class Answer(NamedTuple):
    event: str  # by Claude Code's name
    decision: str  # "block", "ask" or ""
    reason: str
    context: str  # for the model
    notice: str  # for the user

    @classmethod
    def of(cls, event: str, reply: Json) -> "Answer":
        specific = reply.get("hookSpecificOutput", {})
        decision = specific.get("permissionDecision") or reply.get("decision", "")
        reason = specific.get("permissionDecisionReason") or reply.get("reason", "")
        context, notice = specific.get("additionalContext", ""), reply.get("systemMessage", "")
        return cls(event, decision.replace("deny", "block"), reason, context, notice)


class Adapter(NamedTuple):
    read: Callable[[Json], Json]
    word: Callable[[Answer], Json]
    can_ask: bool = False
    warns_before: bool = True  # or else the model can be told only once the tool has run


def envelope(event: str, session: object, cwd: object, **more: object) -> Json:
    cwd = cwd_of({"cwd": cwd})
    is_our_feedback = str(more.get("prompt", "")).lstrip().startswith(MARK)  # on a blocked stop
    return {
        "hook_event_name": "Feedback" if event == "UserPromptSubmit" and is_our_feedback else event,
        "session_id": session,
        "cwd": cwd,
        "project": git_root(cwd) or cwd,
        **{key: value for key, value in more.items() if value is not None},
    }


def with_tool(payload: Json, tools: Tools, name: object, given: object, call_id: object) -> Json:
    """A key that is renamed to `cwd` says where the call runs."""
    if not isinstance(name, str):
        return payload
    tool, keys = tools.get(name, (name, {}))
    if tool == PATCH_TOOL and isinstance(given, str):
        given = {"patch": given}
    if isinstance(given, dict):
        given = {keys.get(key, key): value for key, value in given.items()}
        if "cwd" in keys.values() and (folder := given.pop("cwd", None)):
            payload["cwd"] = absolute(str(folder), payload["cwd"])
    call_id = call_id or sha256(dumps([tool, given])).hexdigest()[:24]
    return payload | {"tool_name": tool, "tool_input": given, "tool_use_id": call_id}


def result_event(succeeded: object) -> str:
    return "PostToolUse" if succeeded else "PostToolUseFailure"


def present(**keys: object) -> Json:
    return {key: value for key, value in keys.items() if value}
