"""Test each rule against each event, and gather what they say into the verdict."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from cc_log.secrets import masked
from cc_match.events.call import Call
from cc_match.events.change import Change
from cc_match.events.changeset import Changeset
from cc_match.events.event import Event
from cc_match.events.forms import Finding
from cc_match.events.of_call import events_of
from cc_match.judgement.outcome import Outcome
from cc_match.judgement.verdict import Hit, Verdict, Waived, waived
from cc_match.judgement.views import views_of
from cc_match.judgement.waivers import added_by, flaw_of, is_reused, misnamed, request, waiver_for
from cc_match.model.questions import answers_to, key_of
from cc_match.rulebook import Rulebook
from cc_match.rulebook.check import Check
from cc_match.rulebook.ready_rule import ReadyRule
from cc_match.system.limits import MATCHED_CHARACTERS, CheckFailed, NotJudged, StandsDown
from cc_rules.problems import problem
from cc_rules.shapes import Json, Problem
from cc_rules.vocabulary import ACTIONS


def judge(payload: Json, rulebook: Rulebook) -> Verdict:
    """The verdict on one hook payload, as `cc-match` prints it."""
    judgement = Judgement(Call(payload))
    judgement.judge_call(rulebook)
    return judgement.conclude(rulebook)


def _strictest_first(hit: Hit) -> int:
    return -ACTIONS.index(hit["action"])


class Judgement:
    def __init__(self, call: Call, explain: bool = False) -> None:
        self.call = call
        self.hits: list[Hit] = []
        self.rulebooks: list[Rulebook] = []  # that governed any of its events
        self.waived: list[Waived] = []
        self.slipped: set[str] = set()  # waivers that do not count, as the user never saw them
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
            if governing not in self.rulebooks:
                self.rulebooks.append(governing)
                self.problems += governing.problems if governing is not rulebook else []
            alike: dict[tuple[str, str], list[Event]] = {}
            for event in governed:
                alike.setdefault((event.kind, event.tool), []).append(event)
            for (kind, tool), group in alike.items():
                self.judge(group, governing.covering(kind, tool, self.call.in_gate))
            for event in governed:
                if (change := event.change) and not change.is_made and change.waivers:
                    self._ask_about_waivers(change, event.shown_path(), governing)

        if self.call.lacks_parser:
            cause = "tree-sitter is not installed, so rules see only a command's plain words"
            self.notice(
                ("", 1), cause, "install tree-sitter beside cc-enforcer; it needs a C compiler"
            )

    def _ask_about_waivers(self, change: Change, path: str, rulebook: Rulebook) -> None:
        for waiver in added_by(change, rulebook):
            self.add([request(waiver, path, rulebook.waivable[waiver.rule])])

    def judge(self, events: list[Event], rules: Iterable[ReadyRule]) -> None:
        """The one loop."""
        kind = self.call.kind
        for ready in rules:
            for event in events:
                if skipped := (event.change or event.kind != kind) and ready.passes_over(event):
                    self._record(Outcome(ready, event, skipped=skipped))
                elif lacking := ready.may_lack and ready.lacks(event):
                    self._take(Outcome(ready, event, obstacle=NotJudged(lacking)))
                elif event.failure:
                    if not ready.passes_over(event):
                        self._take(Outcome(ready, event, obstacle=event.failure))
                elif ready.has_views or (event.change and event.change.source):
                    self._test_views(ready, event)
                else:
                    self._test(ready, event)

    def _test_views(self, ready: ReadyRule, event: Event) -> None:
        try:
            for view in views_of(event, ready):
                self._test(ready, view)
        except (CheckFailed, NotJudged) as error:
            self._take(Outcome(ready, event, obstacle=error))

    def _test(self, ready: ReadyRule, event: Event) -> None:
        held: tuple[tuple[Check, list[Finding]], ...] = ()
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
            held += ((check, findings),)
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
            if isinstance(obstacle, StandsDown):
                self.stand_down(place, f'rule "{entry["rule"]}" was not checked', obstacle)
        elif obstacle:
            self.fail(outcome.hits()[0], place, str(obstacle))
        elif not (hits := [hit for hit in outcome.hits() if not self._waive(hit, outcome)]):
            return
        elif ready.asks_model:
            asks = [
                check.question_about(outcome.event) for check in ready.checks if check.asks_model
            ]
            hits[0]["matched"] = (
                hits[0]["matched"] or masked(asks[0]["text"][:1000])[:MATCHED_CHARACTERS]
            )
            self.questions.append({"hits": hits, "asks": asks, "place": place})
        else:
            self.add(hits)

    def _waive(self, hit: Hit, outcome: Outcome) -> bool:
        ready, event = outcome.ready, outcome.event
        if event.changeset:
            return self._waive_by_trailer(hit, ready, event.changeset)
        if not event.change:
            return False
        if not (waiver := waiver_for(hit, ready, event)):
            for other in (w for w in event.change.waivers if w.target == hit.get("line")):
                names = {rule["name"] for book in self.rulebooks for rule in book.all_rules}
                if typo := misnamed(other, names):
                    self.notice((event.path, other.line), *typo)
            return False
        if flaw := flaw_of(waiver, ready.rule["waivable"]):
            self.notice((event.path, waiver.line), *flaw)
            return False
        if event.change.is_made and waiver.words in self.slipped:
            return False
        is_unseen = not event.change.is_made and waiver.words in self.call.session.slipped
        if is_unseen or (not event.change.is_made and is_reused(waiver, event.change)):
            self.add([request(waiver, hit["path"], hit["message"])])
        self.waived.append(waived(hit, "waiver", waiver.reason))
        return True

    def _waive_by_trailer(self, hit: Hit, ready: ReadyRule, changeset: Changeset) -> bool:
        with suppress(CheckFailed, NotJudged):
            for trailer in (each for each in changeset.trailers() if each.rule == hit["rule"]):
                if not (flaw := flaw_of(trailer, ready.rule["waivable"])):
                    self.waived.append(waived(hit, "trailer", trailer.reason))
                    return True
                self.notice(("", 1), f"in a commit message, {flaw[0]}", flaw[1])
        return False

    def excuse(self, by: str, reason_for: Callable[[Hit], str | None]) -> None:
        """Waive each hit that has a reason."""
        reasons = [(hit, reason_for(hit)) for hit in self.hits]
        self.waived += [waived(hit, by, reason) for hit, reason in reasons if reason]
        self.hits = [hit for hit, reason in reasons if not reason]

    def add(self, hits: list[Hit]) -> None:
        for hit in hits:
            if (key := tuple(hit.values())) not in self._seen:
                self._seen.add(key)
                self.hits.append(hit)

    def notice(self, place: tuple[str, int], cause: str, fix: str) -> None:
        found = problem("notice", *place, masked(cause), fix)
        self.problems += [] if found in self.problems else [found]

    def stand_down(self, place: tuple[str, int], what: str, why: StandsDown) -> None:
        self.notice(place, f"{what}: {why.cause}", why.fix)

    def fail(self, hit: Hit, place: tuple[str, int], why: str) -> None:
        """A check could not finish. That stops the call, unless the rule only warns."""
        why = masked(why)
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
        fresh = dict(zip(new, answers_to(new.values(), self.call.deadline), strict=True))
        self.answers |= {key: answer for key, answer in fresh.items() if "yes" in answer}
        for entry in now:
            self._settle(entry, [(known | fresh)[key_of(ask)] for ask in entry["asks"]])

    def _settle(self, entry: Json, answers: list[Json]) -> None:
        """The entry's `hits` count if all that it `asks` holds."""
        pairs = zip(answers, entry["asks"], strict=True)
        if any(answer.get("yes") == ask["negated"] for answer, ask in pairs):
            return
        if fix := next((answer["fix"] for answer in answers if "fix" in answer), None):
            name = {key: entry["hits"][0][key] for key in ("rule", "source")}
            self.not_judged.append(name | {"needs": "a login"})
            cause = (
                f'rule "{name["rule"]}" was not checked: the model cannot be asked without a login'
            )
            self.notice(entry["place"], cause, fix)
        elif failures := [answer["failure"] for answer in answers if "failure" in answer]:
            self.fail(entry["hits"][0], entry["place"], failures[0])
        else:
            reason = " ".join(answer["reason"] for answer in answers)
            self.add([hit | {"reason": reason} for hit in entry["hits"]])

    def conclude(self, rulebook: Rulebook) -> Verdict:
        """The verdict, once every question is answered, with the rules' own problems."""
        if self.questions:
            self.ask_model()
        self.problems += rulebook.problems
        return self.verdict()

    def verdict(self) -> Verdict:
        self.hits.sort(key=_strictest_first)
        verdict: Verdict = {
            "v": 1,
            "event": self.call.kind,
            "decision": self.hits[0]["action"] if self.hits else "pass",
            "hits": self.hits,
            "problems": self.problems,
            "payload": self.call.payload,
        }
        if self.waived:
            verdict["waived"] = self.waived
        if self.not_judged:
            verdict["not_judged"] = self.not_judged
        if self.questions:
            verdict["questions"] = self.questions
        if self.call.inherited is not None:
            verdict["inherited"] = self.call.inherited
        if self.answers:
            verdict["answers"] = self.answers
        return verdict
