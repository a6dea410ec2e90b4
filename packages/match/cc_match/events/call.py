"""A call is one payload, with everything that its events share."""

from __future__ import annotations

import os
import time

from cc_match.events.event import Event
from cc_match.lean import cached
from cc_match.limits import CALL_SECONDS, CheckFailed, NotJudged
from cc_rules.checkout import git_root, is_inside
from cc_rules.discovery import cwd_of
from cc_rules.vocabulary import TOOL_EVENTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cc_match.history import History
    from cc_match.session import Session
    from cc_match.shell.screen import Screen
    from cc_match.shell.script import Script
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
        self.cwd = cwd_of(payload)
        self.deadline = time.monotonic() + CALL_SECONDS
        self.given: dict[str, str] = {}  # what an example says that fields hold
        self._scripts: dict[str, Script | CheckFailed] = {}
        self._file_events: dict[tuple[str, bool], list[Event]] = {}

    @cached
    def event(self) -> Event:
        event = Event(self.kind, self)
        if self.kind in ("file", "read"):
            from cc_match.events.edit import ToolEdit

            event.path = self.named_path()
            event.change = ToolEdit(event.path, self) if self.kind == "file" else None
        return event

    def named_path(self) -> str:
        keys = ("file_path", "notebook_path", "path")
        return absolute(str(next(filter(None, map(self.input.get, keys)), "")), self.cwd)

    @cached
    def screen(self) -> Screen:
        from cc_match.shell.screen import Screen

        return Screen(str(self.input.get("command", "")), self.cwd)

    @property
    def script(self) -> Script:
        return self.parse(self.screen.text)

    def parse(self, text: str) -> Script:
        if text not in self._scripts:
            from cc_match.shell.script import parse

            try:
                self._scripts[text] = parse(text, self.cwd)
            except CheckFailed as error:
                self._scripts[text] = error
        if isinstance(script := self._scripts[text], CheckFailed):
            raise script
        return script

    def file_events(self, kind: str, whole_folders: bool) -> list[Event]:
        if (kind, whole_folders) not in self._file_events:
            from cc_match.events.shell import file_events

            self._file_events[kind, whole_folders] = list(file_events(self, kind, whole_folders))
        return self._file_events[kind, whole_folders]

    @cached
    def root(self) -> str:
        """The project folder, for rules that have none of their own."""
        launch = os.environ.get("CLAUDE_PROJECT_DIR")
        return git_root(self.cwd) or (
            launch if launch and is_inside(self.cwd, launch) else self.cwd
        )

    @cached
    def session(self) -> Session:
        from cc_match.in_flight import wait_for_results
        from cc_match.session import Session

        if not self.live:
            return Session(usable=False)
        if self.kind != "result":
            wait_for_results(str(self.payload.get("session_id")))
        return Session.load(self.payload)

    def history(self) -> History:
        if not self.session.usable:
            raise NotJudged("the session's history")
        return self.session.history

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
