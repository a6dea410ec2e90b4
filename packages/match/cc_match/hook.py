"""The hook's middle stage: judge a payload in the light of its session, and add the reply."""

from __future__ import annotations

import sys

from cc_log.lean import dumps
from cc_match.events.call import Call
from cc_match.events.worktrees import worktrees_written
from cc_match.judgement import Judgement
from cc_match.reports.hook import reply_to
from cc_match.rulebook import Rulebook
from cc_match.stream import governed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cc_match.shapes import Verdict
    from cc_rules.shapes import Json, Problem

_NOT_LOGGED_OF_A_RESULT = ("tool_input", "tool_response", "error")


def hook(given: Rulebook | None = None) -> None:
    answered = False
    for payload, _, rulebook in governed(sys.stdin.buffer, given):
        sys.stdout.buffer.write(dumps(answer(payload, rulebook)) + b"\n")
        sys.stdout.buffer.flush()
        answered = True
    if not answered:
        raise ValueError("no payload arrived, so an earlier stage of the pipeline failed")


def answer(payload: Json, rulebook: Rulebook) -> Verdict:
    call = Call(payload)
    judgement = Judgement(call)
    elsewhere = worktrees_written(call) if call.kind == "bash" else {}
    judgement.judge_call(rulebook, leaving_out=elsewhere)
    for root in sorted(set(elsewhere.values())):
        judgement.judge_writes(
            Rulebook.discovered(root), [p for p in elsewhere if elsewhere[p] == root]
        )
    if call.kind in ("prompt", "stop", "result"):
        from cc_match.afterwards import look_back

        look_back(judgement, rulebook)
    _ask_model(judgement, rulebook)
    _drop_repeated_warnings(judgement, rulebook)
    if call.kind == "stop" and judgement.hits:
        from cc_match.stops import bound_stop

        bound_stop(judgement, rulebook)
    if call.kind == "result" and any(ready.needs_session for ready in rulebook.rules):
        _ = call.session  # fold the log now, while nobody waits
    judgement.problems += _news(call, rulebook)
    verdict = judgement.verdict()
    if call.kind == "result":
        from cc_match.effects import effects_of

        verdict["ok"] = payload["hook_event_name"] == "PostToolUse"
        verdict["effects"] = effects_of(call, verdict["ok"])
        verdict["payload"] = {k: v for k, v in payload.items() if k not in _NOT_LOGGED_OF_A_RESULT}
    elif call.kind == "prompt" and payload["prompt"].startswith("/") and not judgement.hits:
        skill = payload["prompt"][1:].split(maxsplit=1)[:1]
        verdict["effects"] = [("used", name.rpartition(":")[2]) for name in skill]
    verdict["reply"] = reply_to(verdict, call.session.undelivered if call.kind == "prompt" else [])
    return verdict


def _ask_model(judgement: Judgement, rulebook: Rulebook) -> None:
    """A warning is not worth a wait, so on a tool call its question is asked after the call."""
    call = judgement.call
    if call.kind == "result" and any(ready.asks_model for ready in rulebook.rules):
        judgement.questions += call.session.questions.get(call.payload.get("tool_use_id", ""), [])
    if not call.tool or call.kind == "result":
        judgement.ask_model()
        return
    judgement.ask_model(("ask", "block"))
    if any(hit["action"] == "block" for hit in judgement.hits):
        judgement.questions = []


def _drop_repeated_warnings(judgement: Judgement, rulebook: Rulebook) -> None:
    if not judgement.hits:
        return
    rules = (ready.rule for ready in rulebook.rules)
    once = {(r["name"], r["source"]) for r in rules if r["warn_once"] and r["action"] == "warn"}
    if once:
        given = once & judgement.call.session.hit
        judgement.hits = [h for h in judgement.hits if (h["rule"], h["source"]) not in given]


def _news(call: Call, rulebook: Rulebook) -> list[Problem]:
    """All problems at session start; later, each new one once."""
    if call.kind == "start":
        from cc_rules.settings import settings_problems

        return rulebook.problems + settings_problems(call.cwd)
    if not rulebook.problems or call.kind in ("result", "other"):
        return []
    from cc_match.session import problem_key

    reported = call.session.reported
    return [found for found in rulebook.problems if problem_key(dict(found)) not in reported]
