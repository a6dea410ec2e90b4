"""A call is one payload, in our own words, with everything that its events share."""

import os
import time
from copy import copy
from functools import cached_property

from cc_log.places import log_path
from cc_match.events.past import effects_elsewhere, fold
from cc_match.session import Session
from cc_match.session.history import Effect, History
from cc_match.session.transcript import calls_in
from cc_match.shell.mcp import command_of
from cc_match.shell.script import Script, parse
from cc_match.system.files import real
from cc_match.system.limits import CALL_SECONDS, CheckFailed, NotJudged, StandsDown
from cc_match.system.per_call import begin_call
from cc_rules.checkout import git_root
from cc_rules.discovery import cwd_of
from cc_rules.paths import absolute, is_inside, working_directory
from cc_rules.shapes import Json
from cc_rules.vocabulary import TOOL_EVENTS

_KINDS = {
    "UserPromptSubmit": "prompt",
    "Stop": "stop",
    "SessionStart": "start",
    "PostToolUse": "result",
    "PostToolUseFailure": "result",
}
_NOT_THE_USERS_WORDS = ("/cc-enforcer-", "/cc-enforcer:", "<task-notification>")
_REQUIRED_INPUT = {"Bash": "command", "Write": "content", "Edit": "new_string"}
_TRANSCRIPT_SECONDS = 1  # that Claude Code may take to write out the conversation of a fork
_SHELLS = [tool for tool, kind in TOOL_EVENTS.items() if kind == "bash"]
_NOT_LOGGED_OF_A_RESULT = ("tool_input", "tool_response", "error")


class Call:
    is_past = False  # in the gate, for a commit that is judged as it was
    lacks_parser = False  # and has needed it
    inherited: list[Effect] | None = None  # from the session that this one was forked from

    def __init__(
        self, payload: Json, live: bool = True, ask_model: bool = True, in_gate: bool = False
    ) -> None:
        if live and not in_gate:  # a replay or the gate judges all against one state of the disk
            begin_call()
        self.payload = payload
        self.live = live  # False in a replay, where today's disk and session prove nothing
        self.ask_model = ask_model and live
        self.in_gate = in_gate
        self.tool: str = payload.get("tool_name") or ""
        self.input: Json = payload.get("tool_input") or {}
        self.kind = self._kind()
        self.command = self._command()
        self.cwd = real(cwd_of(payload)) if live and not in_gate else cwd_of(payload)
        self.deadline = time.monotonic() + CALL_SECONDS
        self.given: dict[str, str] = {}  # what an example says that fields hold
        self._scripts: dict[str, Script | CheckFailed] = {}

    @property
    def id(self) -> str:
        return str(self.payload.get("tool_use_id", ""))

    @property
    def prompt(self) -> str:
        return str(self.payload.get("prompt", ""))

    @property
    def last_message(self) -> str:
        return str(self.payload.get("last_assistant_message") or self.payload.get("reason") or "")

    @property
    def transcript(self) -> str:
        return str(self.payload.get("transcript_path") or "")

    @property
    def follows_a_blocked_stop(self) -> bool:
        return bool(self.payload.get("stop_hook_active"))

    @property
    def ending(self) -> str:
        """Of a result: `success`, `failure`, `background`, or an exit that the client `excused`."""
        response = self.payload.get("tool_response")
        response = response if isinstance(response, dict) and self.tool in _SHELLS else {}
        if self.payload.get("hook_event_name") != "PostToolUse" or response.get("interrupted"):
            return "failure"
        if response.get("backgroundTaskId") or response.get("timedOutAfterMs"):
            return "background"
        return "excused" if response.get("returnCodeInterpretation") else "success"

    def as_tool(self, tool: str, tool_input: Json) -> "Call":
        """A part of this call, as if that tool had made it."""
        part = copy(self)
        part.tool, part.input, part.command = tool, tool_input, None
        return part

    def logged_payload(self) -> Json:
        """Of a result the log keeps only what ties it to its call."""
        if self.kind != "result":
            return self.payload
        return {k: v for k, v in self.payload.items() if k not in _NOT_LOGGED_OF_A_RESULT}

    def named_path(self) -> str:
        given = self.input
        name = given.get("file_path") or given.get("notebook_path") or given.get("path") or ""
        return absolute(str(name), self.cwd)

    def named_files(self) -> list[str]:
        """The project's files that any tool's input names."""
        keys = (key for key in self.input if "path" in key.lower() or "file" in key.lower())
        names = [n for n in map(self.input.get, keys) if isinstance(n, str) and n.isprintable()]
        paths = {absolute(name, base) for name in names for base in (self.cwd, self.root)}
        return sorted(path for path in paths if is_inside(path, self.root) and os.path.isfile(path))

    @property
    def script(self) -> Script:
        return self.parse(self.command or "")

    def _command(self) -> str | None:
        if self.tool not in _SHELLS:
            return command_of(self.tool, self.input) if isinstance(self.input, dict) else None
        return text if isinstance(text := self.input.get("command"), str) else None

    def parse(self, text: str) -> Script:
        if (script := self._scripts.get(text)) is None:
            try:
                script = parse(text, self.cwd, self.tool == "PowerShell", not self.live)
                self.lacks_parser |= script.is_rough
            except CheckFailed as error:
                script = error
            self._scripts[text] = script
        if isinstance(script, CheckFailed):
            raise script
        return script

    @cached_property
    def root(self) -> str:
        """The project folder, for rules that have none of their own."""
        launch = os.environ.get("CLAUDE_PROJECT_DIR")
        launch = launch and (real(launch) if self.live else absolute(launch))
        return git_root(self.cwd) or (
            launch if launch and is_inside(self.cwd, launch) else self.cwd
        )

    @cached_property
    def log(self) -> str | None:
        return log_path(self.payload) if self.live and self.payload.get("session_id") else None

    @cached_property
    def session(self) -> Session:
        return Session.load(self.log, fold) if self.log else Session(usable=self.live)

    def history(self) -> History:
        session = self.session
        if not self.live:
            raise NotJudged("the session's history")
        if not session.usable:
            cause = f"the log {self.log} cannot grow, so the session's history is unknown"
            fix = "free some disk space, or set CC_ENFORCER_HOME to a folder that can be written"
            raise StandsDown("the session's history", cause, fix)
        deadline = time.monotonic() + _TRANSCRIPT_SECONDS
        while (
            session.is_fork
            and self.tool
            and not calls_in(self.transcript)
            and time.monotonic() < deadline
        ):
            time.sleep(0.05)
        if session.may_be_forked and self.log and (calls := calls_in(self.transcript)):
            self.inherited = effects_elsewhere(calls - {self.id}, self.log)
            session.inherit(self.inherited)
        return session.history

    def need_disk(self) -> None:
        if not self.live:
            raise NotJudged("the files as they were")

    def allot(self, seconds: float) -> float:
        """That many seconds, or what is left of the call's own."""
        if (left := self.seconds_left()) <= 0:
            raise CheckFailed(f"the checks on this call took more than {CALL_SECONDS:g} s")
        return min(seconds, left)

    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def _kind(self) -> str:
        payload = self.payload
        name = payload.get("hook_event_name") or (
            "PreToolUse" if self.tool else "UserPromptSubmit" if "prompt" in payload else None
        )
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


def tool_payload(tool: str, **tool_input: object) -> Json:
    call = {"tool_name": tool, "tool_input": tool_input}
    return {"hook_event_name": "PreToolUse", "cwd": working_directory(), **call}


def prompt_payload(prompt: str) -> Json:
    return {"hook_event_name": "UserPromptSubmit", "cwd": working_directory(), "prompt": prompt}


def stop_payload(text: str) -> Json:
    return {"hook_event_name": "Stop", "cwd": working_directory(), "last_assistant_message": text}


def gate_payload(kind: str) -> Json:
    return {"hook_event_name": kind, "cwd": working_directory()}
