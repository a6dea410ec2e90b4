"""Where each agent keeps its hooks, and in what shape."""

from typing import NamedTuple


class Agent(NamedTuple):
    project_file: str
    personal_file: str  # from the home folder
    shape: str  # a key of cc_rules.agents.install.SHAPES
    events: dict[str, str]  # the moment that cc-hook is told, by the agent's name for it
    left_to_do: str
    switches: tuple[str, ...] = ()  # other files in which hooks can be switched off


_AS_CLAUDE = {
    "SessionStart": "start",
    "UserPromptSubmit": "prompt",
    "PreToolUse": "tool",
    "PostToolUse": "result",
    "Stop": "stop",
}

AGENTS = {
    "claude": Agent(
        ".claude/settings.json",
        ".claude/settings.json",
        "claude",
        _AS_CLAUDE | {"PostToolUseFailure": "result", "SessionEnd": "end"},
        "Start a new session. Do not use the plugin as well, or each call is judged twice.",
    ),
    "codex": Agent(
        ".codex/hooks.json",
        ".codex/hooks.json",
        "codex",
        _AS_CLAUDE,
        "Start codex, trust the folder, and accept each hook. Until then it skips them.",
        (".codex/config.toml",),
    ),
    "gemini": Agent(
        ".gemini/settings.json",
        ".gemini/settings.json",
        "gemini",
        {
            "SessionStart": "start",
            "BeforeAgent": "prompt",
            "BeforeTool": "tool",
            "AfterTool": "result",
            "AfterAgent": "stop",
        },
        "Trust the folder, and start gemini at its top: in a subfolder it finds no hooks.",
        (".gemini/trustedFolders.json",),
    ),
    "opencode": Agent(
        ".opencode/plugins/cc-enforcer.js",
        ".config/opencode/plugins/cc-enforcer.js",
        "script",
        {},
        "Restart opencode.",
    ),
    "copilot": Agent(
        ".github/hooks/cc-enforcer.json",
        ".copilot/hooks/cc-enforcer.json",
        "copilot",
        {
            "sessionStart": "start",
            "userPromptSubmitted": "prompt",
            "preToolUse": "tool",
            "postToolUse": "result",
            "postToolUseFailure": "result",
            "agentStop": "stop",
        },
        "Start copilot and trust the folder. Until then it skips project hooks.",
        (".copilot/config.json", ".copilot/settings.json"),
    ),
    "cursor": Agent(
        ".cursor/hooks.json",
        ".cursor/hooks.json",
        "cursor",
        {
            "sessionStart": "start",
            "beforeSubmitPrompt": "prompt",
            "preToolUse": "tool",
            "postToolUse": "result",
            "postToolUseFailure": "result",
            "stop": "stop",
        },
        "Trust the workspace. These hooks follow Cursor's documentation, and are untested.",
    ),
}

SETTINGS_ENDINGS = tuple(
    f"/{file}".lower()
    for agent in AGENTS.values()
    for file in (agent.project_file, agent.personal_file, *agent.switches)
)
