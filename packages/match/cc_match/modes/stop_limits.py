"""Keep stop rules from holding Claude in a loop."""

from cc_match.judgement import Judgement
from cc_match.operators.regex import compiled
from cc_match.rulebook import Rulebook
from cc_rules.shapes import Rule

MOST_BLOCKS = 3


def bound_stop(judgement: Judgement, rulebook: Rulebook) -> None:
    """Drop or soften the blocks that this turn has had enough of."""
    if not judgement.call.follows_a_blocked_stop:
        return
    session = judgement.call.session
    rules = (ready.rule for ready in rulebook.rules)
    checklists = {(rule["name"], rule["source"]) for rule in rules if _never_satisfied(rule)}
    # With no earlier stop on record the log is not working, and only the client's flag is left.
    counted = session.usable and session.stops > 0
    done = checklists & session.blocked_by if counted else checklists
    judgement.hits = [h for h in judgement.hits if (h["rule"], h["source"]) not in done]
    if counted and session.blocked_stops < MOST_BLOCKS:
        return
    for hit in judgement.hits:
        if hit["action"] == "block":
            hit["action"] = "warn"
            hit["note"] = "The rule is still not met, but the turn was allowed to end."


def _never_satisfied(rule: Rule) -> bool:
    return all(
        condition["operator"] == "regex_match"
        and compiled(str(condition["pattern"]), False).search("")
        for condition in rule["conditions"]
    )
