"""Settle the rules whose other conditions hold, and that wait only for a model."""

from cc_match.judgement import Judgement
from cc_match.operators.llm_evaluate import Question, key_of, llm_evaluate
from cc_rules.shapes import Json


def settle(judgement: Judgement, pending: list[Json]) -> None:
    """Each pending entry holds a rule's `hits`, which count if all that it `asks` holds."""
    known = judgement.call.session.answers
    asked = {key_of(_question(ask)): _question(ask) for entry in pending for ask in entry["asks"]}
    new = [key for key in asked if key not in known]
    fresh = dict(zip(new, llm_evaluate([asked[key] for key in new], judgement.call), strict=True))
    judgement.answers |= {key: answer for key, answer in fresh.items() if "yes" in answer}
    known = known | fresh
    for entry in pending:
        answers = [known[key_of(_question(ask))] for ask in entry["asks"]]
        pairs = zip(answers, entry["asks"], strict=True)
        if any(answer.get("yes") == ask["negated"] for answer, ask in pairs):
            continue
        if failures := [answer["failure"] for answer in answers if "failure" in answer]:
            judgement.fail(entry["hits"][0], entry["place"], failures[0])
        else:
            reason = " ".join(answer["reason"] for answer in answers)
            judgement.add([hit | {"reason": reason} for hit in entry["hits"]])


def _question(ask: Json) -> Question:
    return ask["question"], ask["text"]
