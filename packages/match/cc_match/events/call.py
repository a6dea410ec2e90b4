"""A call is one payload, with everything that its events share."""

from __future__ import annotations

import os
import time

from cc_match.events.event import Event
from cc_match.lean import cached
from cc_match.limits import CALL_SECONDS, NotJudged
from cc_rules.checkout import git_root, is_inside
from cc_rules.discovery import working_directory
from cc_rules.vocabulary import TOOL_EVENTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cc_match.session import Session
    from cc_rules.shapes import Json

_KINDS = {
    "UserPromptSubmit": "prompt",
    "Stop": "stop",
    "SessionStart": "start",
    "PostToolUse": "result",
    "PostToolUseFailure": "result",
}
_NOT_THE_USERS_WORDS = ("/cc-enforcer-", "/cc-enforcer:", "<task-notification>")
_REQUIRED_INPUT = {"Bash": "command", "Write": "content", "Edit": "new_string"}


class Call:
    def __init__(self, payload: Json, live: bool = True, ask_model: bool = True) -> None:
        self.payload = payload
        self.live = live  # False in a replay, where today's disk and session prove nothing
        self.ask_model = ask_model and live
        self.tool: str = payload.get("tool_name") or ""
        self.input: Json = payload.get("tool_input") or {}
        self.kind = self._kind()
        cwd = payload.get("cwd")
        self.cwd = os.path.abspath(cwd) if cwd and isinstance(cwd, str) else working_directory()
        self.deadline = time.monotonic() + CALL_SECONDS

    @cached
    def event(self) -> Event:
        event = Event(self.kind, self)
        if self.kind in ("file", "read"):
            from cc_match.events.edit import ToolEdit

            keys = ("file_path", "notebook_path", "path")
            path = next((self.input[key] for key in keys if self.input.get(key)), "")
            event.path = absolute(str(path), self.cwd)
            event.change = ToolEdit(event.path, self) if self.kind == "file" else None
        return event

    @cached
    def root(self) -> str:
        """The project folder, for rules that have none of their own."""
        launch = os.environ.get("CLAUDE_PROJECT_DIR")
        return git_root(self.cwd) or (
            launch if launch and is_inside(self.cwd, launch) else self.cwd
        )

    @cached
    def session(self) -> Session:
        from cc_match.session import Session

        return Session.load(self.payload) if self.live else Session(usable=False)

    def history(self) -> Session:
        if not self.payload.get("session_id") or not self.session.usable:
            raise NotJudged("the session's history")
        return self.session

    def need_disk(self) -> None:
        if not self.live:
            raise NotJudged("the files as they were")

    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def _kind(self) -> str:
        payload = self.payload
        implied = "PreToolUse" if self.tool else "UserPromptSubmit" if "prompt" in payload else None
        name = payload.get("hook_event_name") or implied
        if not isinstance(name, str):
            raise ValueError("not a hook payload: it needs hook_event_name, or a tool_name")
        if name == "PreToolUse":
            self._check_tool_call()
            return TOOL_EVENTS.get(self.tool, "tool")
        if name == "UserPromptSubmit":
            if not isinstance(payload.get("prompt"), str):
                raise ValueError("not a hook payload: prompt must be text")
            if payload["prompt"].lstrip().startswith(_NOT_THE_USERS_WORDS):
                return "notice"
        return _KINDS.get(name, "other")

    def _check_tool_call(self) -> None:
        if not (self.tool and isinstance(self.tool, str) and isinstance(self.input, dict)):
            raise ValueError(
                "not a hook payload: it needs a tool_name, and an object as tool_input"
            )
        key = _REQUIRED_INPUT.get(self.tool)
        if key and not isinstance(self.input.get(key, ""), str):
            raise ValueError(f"not a hook payload: tool_input.{key} must be text")


def absolute(path: str, cwd: str) -> str:
    if path == "~" or path.startswith("~/"):
        path = os.path.expanduser("~") + path[1:]
    return os.path.normpath(os.path.join(cwd, path))
