"""Gather what all the rules say of one call into its verdict."""

from __future__ import annotations

from cc_match.events.selection import events_for
from cc_match.judge import Outcome, judge
from cc_match.limits import MATCHED_CHARACTERS, CheckFailed, NotJudged
from cc_rules.problems import problem
from cc_rules.vocabulary import ACTIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Container

    from cc_match.events.call import Call
    from cc_match.ready_rule import ReadyRule
    from cc_match.rulebook import Rulebook
    from cc_match.shapes import Hit, Verdict
    from cc_rules.shapes import Json, Problem, Rule

_JUDGED = ("bash", "file", "read", "tool", "prompt", "stop")


class Judgement:
    def __init__(self, call: Call, explain: bool = False) -> None:
        self.call = call
        self.hits: list[Hit] = []
        self.problems: list[Problem] = []
        self.not_judged: list[Json] = []
        self.questions: list[Json] = []  # hits that wait for a model's answer
        self.answers: Json = {}
        self.outcomes: list[Outcome] | None = [] if explain else None
        self._seen: set[tuple[object, ...]] = set()

    def judge_call(self, rulebook: Rulebook, leaving_out: Container[str] = ()) -> None:
        """`leaving_out` holds the paths that other rules govern."""
        call = self.call
        if call.kind in _JUDGED:
            explains = self.outcomes is not None
            rules = (
                rulebook.covering(call.kind, call.tool) if explains else rulebook.that_may_hit(call)
            )
            self._judge_each(rules, call.kind)
        if call.kind == "bash" and call.screen.may_write:
            rules = rulebook.covering("file", call.tool)
            self._judge_each(rules, "file", lambda path: path not in leaving_out)
        if call.kind == "bash" and call.screen.may_read:
            self._judge_each(rulebook.covering("read", call.tool), "read")

    def judge_writes(self, rulebook: Rulebook, paths: Container[str]) -> None:
        self._judge_each(rulebook.covering("file", self.call.tool), "file", paths.__contains__)

    def _judge_each(
        self, rules: list[ReadyRule], kind: str, governs: Callable[[str], bool] = lambda path: True
    ) -> None:
        call = self.call
        for ready in rules:
            try:
                for event in events_for(ready, call, kind):
                    if ready.rule["defer"]:
                        self.stand_down(ready.rule, "the end of the turn")
                    elif governs(event.path):
                        self.take(judge(ready, event))
            except CheckFailed as error:
                place = (ready.rule["path"], ready.rule["line"])
                self.fail(Outcome(ready.rule, call.event).hits()[0], place, str(error))

    def take(self, outcome: Outcome) -> None:
        if self.outcomes is not None:
            self.outcomes.append(outcome)
        if outcome.unmet:
            return
        rule = outcome.rule
        place = (rule["path"], rule["line"])
        if outcome.obstacle and isinstance(outcome.obstacle[1], NotJudged):
            self.stand_down(rule, str(outcome.obstacle[1]))
        elif outcome.obstacle:
            self.fail(outcome.hits()[0], place, str(outcome.obstacle[1]))
        elif outcome.for_model:
            asks = [check.question_about(outcome.event) for check in outcome.for_model]
            hits = outcome.hits()
            hits[0]["matched"] = hits[0]["matched"] or asks[0]["text"][:MATCHED_CHARACTERS]
            self.questions.append({"hits": hits, "asks": asks, "place": place})
        else:
            self.add(outcome.hits())

    def add(self, hits: list[Hit]) -> None:
        for hit in hits:
            if (key := tuple(hit.values())) not in self._seen:
                self._seen.add(key)
                self.hits.append(hit)

    def stand_down(self, rule: Rule, needs: str) -> None:
        entry = {"rule": rule["name"], "source": rule["source"], "needs": needs}
        self.not_judged += [] if entry in self.not_judged else [entry]

    def fail(self, hit: Hit, place: tuple[str, int], why: str) -> None:
        """A check could not finish. That stops the call, unless the rule only warns."""
        cause = f'rule "{hit["rule"]}" could not be checked: {why}'
        found = problem("notice", *place, cause, "mend that, or switch the rule off")
        self.problems += [] if found in self.problems else [found]
        if hit["action"] != "warn" and self.call.kind not in ("stop", "result"):
            self.add([hit | {"action": "block", "failure": why}])

    def ask_model(self, actions: tuple[str, ...] = ACTIONS) -> None:
        """Settle the questions of rules with these actions, and leave the rest waiting."""
        now = [entry for entry in self.questions if entry["hits"][0]["action"] in actions]
        if now:
            from cc_match.questions import settle

            self.questions = [entry for entry in self.questions if entry not in now]
            settle(self, now)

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
        if self.questions:
            verdict["questions"] = self.questions
        if self.answers:
            verdict["answers"] = self.answers
        return verdict
