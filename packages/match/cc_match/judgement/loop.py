"""Test each rule against each event, and gather what they say into the verdict."""

from collections.abc import Iterable

from cc_match.events.call import Call
from cc_match.events.event import Event
from cc_match.events.forms import Finding
from cc_match.events.of_call import events_of
from cc_match.judgement.outcome import Outcome
from cc_match.judgement.steps import steps_for
from cc_match.judgement.verdict import Hit, Verdict
from cc_match.model.questions import key_of, llm_evaluate
from cc_match.rulebook import Rulebook
from cc_match.rulebook.check import Check
from cc_match.rulebook.ready_rule import ReadyRule
from cc_match.system.limits import MATCHED_CHARACTERS, CheckFailed, NotInstalled, NotJudged
from cc_rules.problems import problem
from cc_rules.shapes import Json, Problem
from cc_rules.vocabulary import ACTIONS


def judge(payload: Json, rulebook: Rulebook) -> Verdict:
    """The verdict on one hook payload, as `cc-match` prints it."""
    judgement = Judgement(Call(payload))
    judgement.judge_call(rulebook)
    return judgement.conclude(rulebook)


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

    def judge_call(self, rulebook: Rulebook) -> None:
        self.judge_events(events_of(self.call), rulebook)

    def judge_events(self, events: list[Event], rulebook: Rulebook) -> None:
        for governing, governed in rulebook.divide(events):
            by_kind: dict[str, list[Event]] = {}
            for event in governed:
                by_kind.setdefault(event.kind, []).append(event)
            for kind, of_kind in by_kind.items():
                self.judge(of_kind, governing.covering(kind, self.call.tool))

    def judge(self, events: list[Event], rules: Iterable[ReadyRule]) -> None:
        """The one loop."""
        for ready in rules:
            for event in events:
                if skipped := (event.change or event.step) and ready.passes_over(event):
                    self._record(Outcome(ready, event, skipped=skipped))
                elif lacking := ready.may_lack and ready.lacks(event):
                    self._take(Outcome(ready, event, obstacle=NotJudged(lacking)))
                elif not event.failure:
                    (self._test_steps if ready.varies_by_step else self._test)(ready, event)
                elif not ready.passes_over(event):
                    self._take(Outcome(ready, event, obstacle=event.failure))

    def _test_steps(self, ready: ReadyRule, event: Event) -> None:
        try:
            for step in steps_for(ready, event) if event.kind == "bash" else [event]:
                self._test(ready, step)
        except CheckFailed as error:
            self._take(Outcome(ready, event, obstacle=error))

    def _test(self, ready: ReadyRule, event: Event) -> None:
        held: list[tuple[Check, list[Finding]]] = []
        decider = obstacle = None
        for check in ready.checks:
            try:
                findings = check.test(event)
            except (CheckFailed, NotJudged) as error:
                if not obstacle:  # it matters only if no other condition fails
                    decider, obstacle = check, error
                continue
            if findings is None:
                if self.outcomes is not None:
                    self.outcomes.append(Outcome(ready, event, held, check))
                return
            held.append((check, findings))
        self._take(Outcome(ready, event, held, decider, obstacle))

    def _record(self, outcome: Outcome) -> None:
        if self.outcomes is not None:
            self.outcomes.append(outcome)

    def _take(self, outcome: Outcome) -> None:
        """Of a rule that no condition has ruled out."""
        self._record(outcome)
        ready, obstacle = outcome.ready, outcome.obstacle
        place = (ready.rule["path"], ready.rule["line"])
        if isinstance(obstacle, NotJudged):
            entry = ready.name | {"needs": str(obstacle)}
            self.not_judged += [] if entry in self.not_judged else [entry]
            if isinstance(obstacle, NotInstalled):
                cause = f'rule "{entry["rule"]}" is not applied, as {obstacle} is not installed'
                self.notice(place, cause, "use a Python that it has a wheel for")
        elif obstacle:
            self.fail(outcome.hits()[0], place, str(obstacle))
        elif ready.asks_model:
            asks = [
                check.question_about(outcome.event) for check in ready.checks if check.asks_model
            ]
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

    def notice(self, place: tuple[str, int], cause: str, fix: str) -> None:
        found = problem("notice", *place, cause, fix)
        self.problems += [] if found in self.problems else [found]

    def fail(self, hit: Hit, place: tuple[str, int], why: str) -> None:
        """A check could not finish. That stops the call, unless the rule only warns."""
        cause = f'rule "{hit["rule"]}" could not be checked: {why}'
        self.notice(place, cause, "mend that, or switch the rule off")
        if hit["action"] != "warn" and self.call.kind not in ("stop", "result"):
            self.add([hit | {"action": "block", "failure": why}])

    def ask_model(self, actions: tuple[str, ...] = ACTIONS) -> None:
        """Settle the questions of rules with these actions, and leave the rest waiting."""
        now = [entry for entry in self.questions if entry["hits"][0]["action"] in actions]
        if not now:
            return
        self.questions = [entry for entry in self.questions if entry not in now]
        known = self.call.session.answers
        new = {key_of(a): a for entry in now for a in entry["asks"] if key_of(a) not in known}
        fresh = dict(zip(new, llm_evaluate(new.values(), self.call.deadline), strict=True))
        self.answers |= {key: answer for key, answer in fresh.items() if "yes" in answer}
        for entry in now:
            self._settle(entry, [(known | fresh)[key_of(ask)] for ask in entry["asks"]])

    def _settle(self, entry: Json, answers: list[Json]) -> None:
        """The entry's `hits` count if all that it `asks` holds."""
        pairs = zip(answers, entry["asks"], strict=True)
        if any(answer.get("yes") == ask["negated"] for answer, ask in pairs):
            return
        if failures := [answer["failure"] for answer in answers if "failure" in answer]:
            self.fail(entry["hits"][0], entry["place"], failures[0])
        else:
            reason = " ".join(answer["reason"] for answer in answers)
            self.add([hit | {"reason": reason} for hit in entry["hits"]])

    def conclude(self, rulebook: Rulebook) -> Verdict:
        """The verdict, once every question is answered, with the rules' own problems."""
        self.ask_model()
        self.problems += rulebook.problems
        return self.verdict()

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
