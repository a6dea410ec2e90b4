"""How a nested Claude Code finds the program and the login of the one that called the hook."""

import json
import os
import shlex
from contextlib import suppress

from cc_match.system.processes import program_of
from cc_rules.settings import project_settings

# Claude Code keeps CLAUDE_CODE_OAUTH_TOKEN from its hooks on purpose, so we do not dig it out.
NO_LOGIN = (
    "log in with `claude /login`, or set ANTHROPIC_API_KEY. "
    "Claude Code does not pass CLAUDE_CODE_OAUTH_TOKEN on to hooks"
)


def claude_program() -> str:
    from shutil import which  # slow to load, and only a question to a model needs it

    if not which("claude"):
        with suppress(OSError, KeyError, ValueError):
            if "claude" in (program := program_of(int(os.environ["CLAUDE_PID"]))).lower():
                return program
    return "claude"


def project_login() -> list[str]:
    """The project's `apiKeyHelper`, only under a session, which has run it already."""
    project = os.environ.get("CLAUDE_PID") and os.environ.get("CLAUDE_PROJECT_DIR")
    helpers = [s["apiKeyHelper"] for s in project_settings(project or "") if s.get("apiKeyHelper")]
    if not project or not helpers:
        return []
    return [
        "--settings",
        json.dumps({"apiKeyHelper": f"cd {shlex.quote(project)} && {helpers[-1]}"}),
    ]
