"""The hook's middle stage: judge a payload in the light of its session, and add the reply."""

import signal
import sys

from cc_log.json_lines import dumps
from cc_match.agents.claude import reply_to
from cc_match.agents.others import OtherAgent
from cc_match.events.call import Call
from cc_match.events.of_call import events_of
from cc_match.judgement import Judgement, Verdict
from cc_match.modes import session_effects
from cc_match.modes.background import ask_what_is_due, is_only_asking
from cc_match.modes.end_of_turn import look_back, take_baselines
from cc_match.modes.exceptions import apply_allowances, ask_before_committing, head_for_approval
from cc_match.modes.stop_limits import bound_stop
from cc_match.modes.stream import calls_in
from cc_match.rulebook import Rulebook
from cc_match.rulebook.ready_rule import ReadyRule
from cc_match.session import problem_key
from cc_match.system.processes import end_with_children
from cc_rules.rule import protect_rules
from cc_rules.settings import settings_problems
from cc_rules.shapes import Problem
from cc_rules.stream import Stream

_PROTECTION = Rulebook({"v": 1, "rules": []})
_PROTECTION.rules.append(ReadyRule(protect_rules()))


def hook(given: Rulebook | None = None, agent: str = "claude") -> int:
    other = None if agent == "claude" else OtherAgent(agent)
    signal.signal(signal.SIGTERM, end_with_children)
    stream, answered = Stream("cc-match", sys.stdin.buffer), False
    for call, rulebook in calls_in(stream, given, other.read if other else None):
        sys.stdout.buffer.write(dumps(answer(call, rulebook, other)) + b"\n")
        sys.stdout.buffer.flush()
        answered = True
    if not answered and not stream.refused:
        raise ValueError("no payload arrived, so an earlier stage of the pipeline failed")
    return 2 if stream.refused else 0


def answer(call: Call, rulebook: Rulebook, other: OtherAgent | None = None) -> Verdict:
    judgement, is_first_sight = Judgement(call), not is_only_asking()
    events, baselines = events_of(call), []
    if is_first_sight:
        judgement.judge_events(events, rulebook)
        if not rulebook.all_rules and call.tool and call.session.hit:  # of a rule further down
            judgement.judge_events(events, _PROTECTION)
        baselines = take_baselines(judgement, rulebook, events)
        look_back(judgement, rulebook)
        ask_before_committing(judgement, rulebook)
    apply_allowances(judgement)  # before a model is asked in vain, and after it has answered
    ask_what_is_due(judgement, rulebook)
    apply_allowances(judgement)
    _drop_repeated_warnings(judgement, rulebook)
    if call.kind == "stop" and judgement.hits:
        bound_stop(judgement, rulebook)
    effects = None
    if call.kind == "result" and is_first_sight:
        effects = session_effects.of_result(call, rulebook)
    elif call.kind == "prompt" and all(hit["action"] != "block" for hit in judgement.hits):
        effects = session_effects.of_prompt(judgement, rulebook) or None
    is_in_force = call.kind == "start" and call.live and bool(rulebook.place or rulebook.piped)
    project = Rulebook.of_project(call.cwd) if is_in_force else rulebook
    judgement.problems = _news(judgement, rulebook, project)
    verdict = judgement.verdict()
    verdict["payload"] = call.logged_payload()
    if call.kind == "result" and is_first_sight:
        verdict["ok"] = call.ending == "success"
    if effects is not None:
        verdict["effects"] = effects
    if judgement.slipped:
        verdict["slipped"] = sorted(judgement.slipped)
    if head := head_for_approval(judgement):
        verdict["head"] = head
    if project.looks_back and not rulebook.looks_back:
        verdict["looks_back"] = True
    if baselines:
        verdict["baselines"] = baselines
    undelivered = call.session.undelivered if call.kind == "prompt" else []
    verdict["reply"] = (
        other.reply_to(verdict, call, undelivered)
        if other
        else reply_to(verdict, call.cwd, undelivered)
    )
    return verdict


def _drop_repeated_warnings(judgement: Judgement, rulebook: Rulebook) -> None:
    if not judgement.hits:
        return
    rules = (ready.rule for book in (rulebook, *judgement.rulebooks) for ready in book.rules)
    once = {(r["name"], r["source"]) for r in rules if r["warn_once"] and r["action"] == "warn"}
    if once:
        given = once & judgement.call.session.hit
        judgement.hits = [h for h in judgement.hits if (h["rule"], h["source"]) not in given]


def _news(judgement: Judgement, rulebook: Rulebook, project: Rulebook) -> list[Problem]:
    """All problems at session start; later, each new one once."""
    call = judgement.call
    if call.kind == "start":
        further = [found for found in project.problems if found not in rulebook.problems]
        return rulebook.problems + further + settings_problems(call.cwd)
    found = judgement.problems + ([] if call.kind in ("result", "other") else rulebook.problems)
    return [each for each in found if problem_key(dict(each)) not in call.session.reported]
