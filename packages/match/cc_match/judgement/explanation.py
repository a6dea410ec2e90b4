"""Say, for each rule, which condition decided it and what text that condition saw."""

from itertools import islice

from cc_log.secrets import masked
from cc_match.events.event import Event
from cc_match.fields import forms_of
from cc_match.judgement.loop import Judgement
from cc_match.judgement.outcome import Outcome
from cc_match.model.questions import key_of
from cc_match.rulebook import Rulebook
from cc_match.rulebook.check import Check
from cc_match.system.limits import CheckFailed, NotJudged
from cc_rules.shapes import Json, Rule

_MOST_FORMS = 5
_MOST_CHARACTERS = 300


def explanation(judgement: Judgement, rulebook: Rulebook) -> list[Json]:
    outcomes = judgement.outcomes or []
    tested = {outcome.ready for outcome in outcomes if not outcome.skipped}
    telling = [o for o in outcomes if not o.skipped or o.ready not in tested]
    entries = [_explain(outcome, judgement) for outcome in telling]
    met = [outcome.ready.rule for outcome in outcomes]
    for rule in (rule for rule in rulebook.all_rules if rule not in met):
        scope = "|".join(rule["tool_matcher"]) or f"{rule['event']} events"
        why = f"it covers {scope}, and there is none here"
        why = (
            "it applies only in the gate"
            if rule["where"] == "gate" and not judgement.call.in_gate
            else why
        )
        entries.append(_entry(rule, "skipped", why if rule["enabled"] else "it is off"))
    return [entry for index, entry in enumerate(entries) if entry not in entries[:index]]


def _explain(outcome: Outcome, judgement: Judgement) -> Json:
    ready, event, held, decider, obstacle, skipped = outcome
    rule = ready.rule
    if skipped:
        return _entry(rule, "skipped", skipped)
    if isinstance(obstacle, NotJudged):
        return _entry(rule, "not judged", f"it needs {obstacle}") | _seen(decider, event)
    if obstacle:
        return _entry(rule, "failed", masked(str(obstacle))) | _seen(decider, event)
    if decider:
        return _entry(rule, "no hit", "this condition fails") | _seen(decider, event)
    for check in (check for check in ready.checks if check.asks_model):
        answers = judgement.call.session.answers | judgement.answers
        answer = answers.get(key_of(check.question_about(event)))
        if answer is None:
            return _entry(rule, "failed", "the model gave no answer") | _seen(check, event)
        if answer["yes"] == check.negated:
            why = f"the model said: {answer['reason']}"
            return _entry(rule, "no hit", why) | _seen(check, event)
    reasons = [each["reason"] for each in judgement.waived if each["rule"] == rule["name"]]
    if reasons and all(hit["rule"] != rule["name"] for hit in judgement.hits):
        return _entry(rule, "waived", reasons[0])
    if not held:
        return _entry(rule, "hit", "it has no condition")
    return _entry(rule, "hit", "every condition holds") | _seen(held[-1][0], event)


def _entry(rule: Rule, result: str, why: str) -> Json:
    return {"rule": rule["name"], "source": rule["source"], "result": result, "why": why}


def _seen(check: Check | None, event: Event) -> Json:
    if check is None:
        return {}
    try:
        forms = forms_of(event, check.field, check.rule["root"])
        if check.rule["ignore_mentions"]:
            forms = check.forms(event)
    except (CheckFailed, NotJudged):
        forms = []
    if forms is None:
        return {"condition": check.condition, "saw": [], "why": f"the event has no {check.field}"}
    texts = [masked(form.text[: 10 * _MOST_CHARACTERS]) for form in islice(forms, _MOST_FORMS)]
    saw = [t if len(t) <= _MOST_CHARACTERS else f"{t[:_MOST_CHARACTERS]}…" for t in texts]
    return {"condition": check.condition, "saw": saw}
