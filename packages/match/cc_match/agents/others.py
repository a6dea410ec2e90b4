"""Stand between another agent and the judging, which knows only Claude Code's words."""

import os
from collections.abc import Iterable
from contextlib import suppress

from cc_log.places import cache_folder, make_private_folder, session_name
from cc_match.agents import codex, copilot, cursor, gemini, opencode
from cc_match.agents.adapter import Answer
from cc_match.agents.claude import WAY_OUT, AnyHit, reply_to
from cc_match.events.call import Call
from cc_match.judgement.verdict import Verdict
from cc_match.system.files import discard, read_file
from cc_rules.problems import suggest
from cc_rules.shapes import Json

ADAPTERS = {
    "codex": codex.ADAPTER,
    "gemini": gemini.ADAPTER,
    "opencode": opencode.ADAPTER,
    "copilot": copilot.ADAPTER,
    "cursor": cursor.ADAPTER,
}
_ALLOW = "If that is wrong, `cc-log allow` in your own terminal lets it through once."
_CANNOT_ASK = (
    "This needs the user's approval, which cannot be asked for here. Stop and tell them: "
    "they can run `cc-log allow` in their own terminal, and you can then repeat the call."
)


class OtherAgent:
    def __init__(self, name: str) -> None:
        if name not in ADAPTERS:
            raise ValueError(f'no agent is named "{name}"; {suggest(name, [*ADAPTERS, "claude"])}')
        self.name, self.adapter = name, ADAPTERS[name]

    def read(self, given: Json) -> Json:
        try:
            return self.adapter.read(given) | {"agent": self.name}
        except (LookupError, TypeError, AttributeError) as error:
            raise ValueError(f"not a hook payload of {self.name} ({error!r})") from None

    def reply_to(self, verdict: Verdict, call: Call, undelivered: Iterable[AnyHit]) -> Json:
        event = call.payload["hook_event_name"]
        answer = Answer.of(event, reply_to(verdict, call.cwd, undelivered))
        answer = answer._replace(
            reason=_as_commands(answer.reason), notice=_as_commands(answer.notice)
        )
        if answer.decision == "ask" and not self.adapter.can_ask:
            reason = f"{answer.reason}\n\n{_CANNOT_ASK}"
            answer = Answer(event, "block", reason, "", f"{answer.notice}\n{_ALLOW}")
        if call.tool and call.log and not (self.adapter.warns_before or answer.decision):
            waiting = f"{cache_folder(call.log)}/warning-{session_name(call.id)}"
            answer = answer._replace(context=_after_the_call(answer.context, waiting, call.kind))
        return self.adapter.word(answer)


def _as_commands(text: str) -> str:
    """Only Claude Code has our slash commands."""
    return text.replace(WAY_OUT, _ALLOW).replace("off: /cc-enforcer-toggle", "off: cc-rules toggle")


def _after_the_call(warning: str, waiting: str, kind: str) -> str:
    if kind == "result":
        earlier = read_file(waiting)
        discard(waiting)
        return "\n\n".join(filter(None, (earlier, warning)))
    if warning:
        with suppress(OSError):  # then neither can the log be written, which the user is told
            make_private_folder(os.path.dirname(waiting))
            with open(waiting, "w", encoding="utf-8", errors="replace") as file:
                file.write(warning)
    return ""
