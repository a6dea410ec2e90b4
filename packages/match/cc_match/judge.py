"""Test rules against the events of one call."""

from __future__ import annotations

from cc_match.limits import MATCHED_CHARACTERS, CheckFailed, NotJudged
from cc_rules.problems import problem
from cc_rules.vocabulary import ACTIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cc_match.checks import Check, ReadyRule
    from cc_match.events.call import Call
    from cc_match.events.event import Event
    from cc_match.forms import Finding
    from cc_match.rulebook import Rulebook
    from cc_match.shapes import Hit, Verdict
    from cc_rules.shapes import Json, Problem, Rule

_JUDGED = ("bash", "file", "read", "tool", "prompt", "stop")


class Judgement:
    """Collects what the rules say of one call."""

    def __init__(self, call: Call) -> None:
        self.call = call
        self.hits: list[Hit] = []
        self.problems: list[Problem] = []
        self.not_judged: list[Json] = []

    def judge_call(self, rulebook: Rulebook) -> None:
        call = self.call
        if call.kind in _JUDGED:
            for ready in rulebook.covering(call.kind, call.tool):
                self.judge(ready, call.event)

    def judge(self, ready: ReadyRule, event: Event) -> None:
        held: list[tuple[Check, list[Finding]]] = []
        obstacle: CheckFailed | NotJudged | None = None
        for check in ready.checks:
            try:
                findings = check.test(event)
            except (CheckFailed, NotJudged) as error:
                obstacle = obstacle or error  # it matters only if no other condition fails
                continue
            if findings is None:
                return
            held.append((check, findings))
        if isinstance(obstacle, NotJudged):
            self.stand_down(ready.rule, str(obstacle))
        elif obstacle:
            self.fail(ready.rule, event, str(obstacle))
        else:
            self.add(_hits(ready.rule, event, held))

    def add(self, hits: list[Hit]) -> None:
        earlier = list(self.hits)
        self.hits += [hit for hit in hits if hit not in earlier]

    def stand_down(self, rule: Rule, needs: str) -> None:
        entry = {"rule": rule["name"], "source": rule["source"], "needs": needs}
        if entry not in self.not_judged:
            self.not_judged.append(entry)

    def fail(self, rule: Rule, event: Event, why: str) -> None:
        cause = f'rule "{rule["name"]}" could not be checked: {why}'
        fix = "simplify the rule or the input, or switch the rule off"
        found = problem("notice", rule["path"], rule["line"], cause, fix)
        if found not in self.problems:
            self.problems.append(found)
        if rule["action"] != "warn" and self.call.kind not in ("stop", "result"):
            hit = _hits(rule, event, [])[0]
            hit["action"], hit["failure"] = "block", why
            self.add([hit])

    def verdict(self) -> Verdict:
        self.hits.sort(key=lambda hit: -ACTIONS.index(hit["action"]))
        verdict: Verdict = {
            "v": 1,
            "event": self.call.kind,
            "decision": self.hits[0]["action"] if self.hits else "pass",
            "hits": self.hits,
            "problems": self.problems,
            "payload": self.call.payload,
        }
        if self.not_judged:
            verdict["not_judged"] = self.not_judged
        return verdict


def _hits(rule: Rule, event: Event, held: list[tuple[Check, list[Finding]]]) -> list[Hit]:
    """One hit for each finding of the condition that says most."""
    hit: Hit = {
        "rule": rule["name"],
        "source": rule["source"],
        "action": rule["action"],
        "message": rule["message"],
        "matched": "",
    }
    if event.path:
        event.rule_root = None
        hit["path"] = hit["matched"] = event.path_forms(event.path)[0].text
    if notes := [f.note for _, findings in held for f in findings[:1] if f.note]:
        hit["note"] = "\n".join(notes)
    telling = [findings for check, findings in held if findings and check.name not in _CONTEXT]
    hits = []
    for finding in max(telling, key=lambda found: found[0].line is not None, default=[]):
        hits.append(hit | {"matched": finding.text[:MATCHED_CHARACTERS]})
        if finding.line is not None:
            hits[-1]["line"] = finding.line
    return hits or [hit]


_CONTEXT = ("file_path", "change", "tracked", "branch", "cwd")
