"""Commands by which an agent would loosen the rules, or speak in the user's name."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress

from cc_match.code.waivers import trailers_in
from cc_match.events.commits import message_of
from cc_match.events.event import Event
from cc_match.session.transcript import texts_in
from cc_match.shell.command import Command
from cc_match.system.limits import NotJudged

# The subcommands that change something, by tool. Those of cc-rules change only the project's files,
# unless they say otherwise.
_CHANGING = {
    "cc-rules": ("toggle", "lock", "add", "trust", "init", "update", "remove", "uninstall"),
    "cc-log": ("allow", "append"),
}
_TAKES_PROMPTS = (
    "claude",
    "codex",
    "gemini",
    "copilot",
    "opencode",
    "cursor-agent",
    "claude-code",
    "tmux",
    "screen",
)
_WRITES_MESSAGES = ("commit", "commit-tree", "merge", "interpret-trailers")
_SLASH_COMMAND = re.compile(r"/(?:cc-enforcer:)?cc-enforcer-(?:allow|toggle|cleanup)")
_PLUGIN_SCRIPT = re.compile(
    r"(?:^|/)cc-enforcer-(?:allow|toggle|cleanup)$"
    r"|(?:enforcer|PLUGIN_ROOT).*/scripts/(?:hook|answer|answer\.py|keeper\.py|tools\.sh|kept\.sh)$"
)
_OUR_PACKAGES = re.compile(
    r"\bcc_(?:log\b.*\b(?:allow|append)|rules\b.*\b(?:toggle|trust|private))", re.S
)


def loosenings(event: Event) -> Iterator[tuple[str, bool]]:
    """Each with whether it reaches beyond the project's own files."""
    if event.kind == "tool":  # such as one that schedules a prompt
        texts = (text.strip() for text in texts_in(event.call.input))
        yield from ((text, True) for text in texts if _SLASH_COMMAND.match(text))
        return
    for command in event.call.script.commands:
        if command.is_git(*_WRITES_MESSAGES):
            yield from ((f"Waives: {words}", True) for words in _trailers(command, event))
        elif (
            command.program != "git"
            and _loosens(command)
            and not (command.inert_options or command.is_remote)
        ):
            yield " ".join(command.words), not _is_for_the_project(command)


def _loosens(command: Command) -> bool:
    program, words = command.program, command.words
    if program in _CHANGING:
        subcommand = command.arguments.subcommand
        only_proposes = subcommand in ("init", "trust") and not command.arguments.has("--yes", "-y")
        is_changing = subcommand in _CHANGING[program] and not (
            only_proposes and not command.piped_from
        )
        return is_changing or "--write" in words
    text = f"{' '.join(words)} {command.stdin or ''}"
    if program == "claude" and {"disable", "uninstall", "remove", "rm"}.intersection(words):
        return "--all" in words or "cc-enforcer" in text
    if program in _TAKES_PROMPTS:
        return bool(_SLASH_COMMAND.search(text))
    if program == "python" and _OUR_PACKAGES.search(text):
        return True
    return program in ("cc-cleanup", "cc-hook") or (
        ("/scripts/" in text or "cc-enforcer-" in text) and _runs_a_script(command)
    )


def _runs_a_script(command: Command) -> bool:
    is_interpreter = command.program in ("bash", "sh", "zsh", "python", "source", ".")
    script = command.arguments.subcommand if is_interpreter else command.words[0]
    own = os.environ.get("CLAUDE_PLUGIN_ROOT")
    return bool(_PLUGIN_SCRIPT.search(script.replace(own, "PLUGIN_ROOT") if own else script))


def _is_for_the_project(command: Command) -> bool:
    if command.program != "cc-rules" or "--personal" in command.words:
        return False
    subcommand = command.arguments.subcommand
    return subcommand != "trust" and (subcommand != "toggle" or command.words[-1] == "project")


def _trailers(command: Command, event: Event) -> set[str]:
    texts = [*(value for _, value, _ in command.arguments.options if value), command.stdin or ""]
    with suppress(NotJudged):
        texts.append(message_of(command, event.call) or "")
    return {trailer.words for text in [*texts, *command.words] for trailer in trailers_in(text)}
