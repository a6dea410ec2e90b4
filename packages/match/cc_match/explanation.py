"""Say, for each rule, which condition decided it and what text that condition saw."""

from itertools import islice

from cc_match.checks import Check
from cc_match.judge import Outcome
from cc_match.judgement import Judgement
from cc_match.limits import CheckFailed, NotJudged
from cc_match.operators.llm_evaluate import key_of
from cc_match.rulebook import Rulebook
from cc_rules.shapes import Json, Rule

_MOST_FORMS = 5
_MOST_CHARACTERS = 300


def explanation(judgement: Judgement, rulebook: Rulebook) -> list[Json]:
    outcomes = judgement.outcomes or []
    tested = {id(outcome.rule) for outcome in outcomes}
    entries = [_explain(outcome, judgement) for outcome in outcomes]
    for rule in rulebook.all_rules:
        if id(rule) not in tested:
            scope = "|".join(rule["tool_matcher"]) or f"{rule['event']} events"
            why = f"it covers {scope}, and there is none here"
            entries.append(_entry(rule, "skipped", why if rule["enabled"] else "it is off"))
    return [entry for index, entry in enumerate(entries) if entry not in entries[:index]]


def _explain(outcome: Outcome, judgement: Judgement) -> Json:
    rule = outcome.rule
    if outcome.unmet:
        return _entry(rule, "no hit", "this condition fails") | _seen(outcome.unmet, outcome)
    if outcome.obstacle:
        check, error = outcome.obstacle
        if isinstance(error, NotJudged):
            return _entry(rule, "not judged", f"it needs {error}") | _seen(check, outcome)
        return _entry(rule, "failed", str(error)) | _seen(check, outcome)
    for check in outcome.for_model:
        ask = check.question_about(outcome.event)
        answers = judgement.call.session.answers | judgement.answers
        answer = answers.get(key_of((ask["question"], ask["text"])))
        if answer is None:
            return _entry(rule, "failed", "the model gave no answer") | _seen(check, outcome)
        if answer["yes"] == check.negated:
            return _entry(rule, "no hit", f"the model said: {answer['reason']}") | _seen(
                check, outcome
            )
    if not outcome.held:
        return _entry(rule, "hit", "it has no condition")
    return _entry(rule, "hit", "every condition holds") | _seen(outcome.held[-1][0], outcome)


def _entry(rule: Rule, result: str, why: str) -> Json:
    return {"rule": rule["name"], "source": rule["source"], "result": result, "why": why}


def _seen(check: Check, outcome: Outcome) -> Json:
    try:
        forms = outcome.event.forms(check.field, outcome.rule["root"])
        if outcome.rule["ignore_mentions"]:
            forms = check.forms(outcome.event)
    except (CheckFailed, NotJudged):
        forms = []
    if forms is None:
        return {"condition": check.condition, "saw": [], "why": f"the event has no {check.field}"}
    texts = [form.text for form in islice(forms, _MOST_FORMS)]
    saw = [t if len(t) <= _MOST_CHARACTERS else f"{t[:_MOST_CHARACTERS]}…" for t in texts]
    return {"condition": check.condition, "saw": saw}
