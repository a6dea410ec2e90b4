"""Test one rule against one event. This only reads: cc_match.judgement keeps the score."""

from __future__ import annotations

from cc_match.limits import MATCHED_CHARACTERS, CheckFailed, NotJudged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cc_match.checks import Check
    from cc_match.events.event import Event
    from cc_match.forms import Finding
    from cc_match.ready_rule import ReadyRule
    from cc_match.shapes import Hit
    from cc_rules.shapes import Rule

# Fields that say where a rule applies, and so make a poor account of what it matched.
_CONTEXT = ("file_path", "change", "tracked", "branch", "cwd")


class Outcome:
    def __init__(self, rule: Rule, event: Event) -> None:
        self.rule = rule
        self.event = event
        self.held: list[tuple[Check, list[Finding]]] = []
        self.unmet: Check | None = None
        self.obstacle: tuple[Check, CheckFailed | NotJudged] | None = None
        self.for_model: list[Check] = []

    def hits(self) -> list[Hit]:
        """One hit for each finding of the condition that says most."""
        rule, event = self.rule, self.event
        hit: Hit = {
            "rule": rule["name"],
            "source": rule["source"],
            "action": rule["action"],
            "message": rule["message"],
            "matched": "",
        }
        if event.path:
            hit["path"] = hit["matched"] = event.shown_path()
        if notes := [f.note for _, findings in self.held for f in findings[:1] if f.note]:
            hit["note"] = "\n".join(notes)
        telling = [found for check, found in self.held if found and check.name not in _CONTEXT]
        telling = [found for found in telling if found[0].text or found[0].line]
        hits = []
        for finding in max(telling, key=lambda found: found[0].line is not None, default=[]):
            hits.append(hit | {"matched": finding.text[:MATCHED_CHARACTERS] or hit["matched"]})
            if finding.line is not None:
                hits[-1]["line"] = finding.line
        return hits or [hit]


def judge(ready: ReadyRule, event: Event) -> Outcome:
    outcome = Outcome(ready.rule, event)
    for check in ready.checks:
        try:
            findings = check.test(event)
        except (CheckFailed, NotJudged) as error:
            outcome.obstacle = outcome.obstacle or (check, error)
            continue  # it matters only if no other condition fails
        if findings is None:
            outcome.unmet = check
            break
        outcome.held.append((check, findings))
        if check.asks_model:
            outcome.for_model.append(check)
    return outcome
