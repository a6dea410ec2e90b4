"""Watch verdicts go by: tell each problem once on stderr, and work out the exit code."""

import sys
from collections.abc import Iterable, Iterator

from cc_match.judgement.verdict import RuleKey, Verdict, key_of
from cc_match.rulebook import Rulebook
from cc_rules.problems import describe, printable, short_path
from cc_rules.shapes import Json, Problem, Rule
from cc_rules.vocabulary import ACTIONS


class Tally:
    def __init__(self, fail_on: str, in_gate: bool = False, by_commit: bool = False) -> None:
        self.in_gate, self.by_commit = in_gate, by_commit
        self.failing = ACTIONS[ACTIONS.index(fail_on) :]
        self.exit_code = 0
        self.rules: dict[RuleKey, Rule] = {}
        self._told: set[str] = set()
        self._unjudged: set[tuple[str, str]] = set()  # each rule, with what it needs

    def watch(self, verdicts: Iterable[Verdict]) -> Iterator[Verdict]:
        for verdict in verdicts:
            if verdict["decision"] in self.failing:
                self.exit_code = max(self.exit_code, 1)
            if verdict["problems"]:
                self._note(verdict["problems"])
            if "not_judged" in verdict:
                self._name_unjudged(verdict["not_judged"])
            yield verdict

    def meet(self, rulebook: Rulebook) -> None:
        self.rules |= {key_of(r.name): r.rule for r in rulebook.rules if r.rule["path"]}
        self._note(rulebook.problems)
        for rule in (rule for rule in rulebook.all_rules if rule["off_locally"]):
            self._tell(printable(f"not judged: {rule['name']} is switched off locally"))

    def qualifier(self, key: RuleKey) -> str:
        """What tells a rule from the others of its name, if there are any."""
        name, source, place = key
        is_shared = any(other[0] == name and other != key for other in self.rules)
        return short_path(place) or (source if is_shared else "")

    def _name_unjudged(self, entries: list[Json]) -> None:
        """One line for each cause, since a git hook prints them on every commit."""
        causes: dict[str, list[str]] = {}
        for entry in entries:
            if (key := (entry["rule"], entry["needs"])) not in self._unjudged:
                self._unjudged.add(key)
                causes.setdefault(entry["needs"], []).append(entry["rule"])
        for needs, names in causes.items():
            verb = "need" if names[1:] else "needs"
            why = f"{verb} {needs}" + " (`where: agent`)" * (needs == "an agent")
            self._tell(printable(f"not judged: {', '.join(names)} {why}"))

    def _note(self, problems: Iterable[Problem]) -> None:
        for found in problems:
            self._tell(describe(found))
            if found["level"] == "invalid":
                self.exit_code = 2

    def _tell(self, line: str) -> None:
        if line not in self._told:
            self._told.add(line)
            print(line, file=sys.stderr)
