"""A check is a condition joined to its operator."""

from __future__ import annotations

from cc_match.fields.command import forms_for
from cc_match.forms import Finding
from cc_match.history import Ledger
from cc_match.lean import cached, load
from cc_match.limits import HITS_PER_RULE, NotJudged, StandsAside
from cc_rules.vocabulary import CONTENT_FIELDS, FIELD_ALIASES, FIELDS, OPERATORS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from cc_match.events.event import Event, Forms
    from cc_match.forms import Form
    from cc_rules.shapes import Condition, Json, Rule

    Operator = Callable[[Form, "Check", Event], Iterator[Finding]]

# Fields whose forms are one value spelt in several ways. A model or a command gets the first.
_RESPELT = ("command", "file_path", "cwd", "tool_name", "tool_input", "transcript")


class Check:
    def __init__(self, condition: Condition, rule: Rule) -> None:
        self.rule = rule
        self.condition = condition
        self.field = condition["field"]
        self.name = FIELD_ALIASES.get(self.field, self.field)
        self.pattern = condition["pattern"]
        self.operator = condition["operator"].removeprefix("not_")
        self.negated = self.operator != condition["operator"]
        self.reads_content = self.name in CONTENT_FIELDS
        self.asks_model = self.operator == "llm_evaluate"
        self.cost = OPERATORS[self.operator][1] + (
            FIELDS[self.name][1] if self.name in FIELDS else 1
        )

    @cached
    def prepared(self) -> Any:
        key = f"{self.operator} {self.pattern}"
        if key in self.rule["prepared"]:
            return self.rule["prepared"][key]
        from cc_rules.patterns import prepare  # the rule set was edited on its way here

        return prepare(self.operator, self.pattern)

    @cached
    def find(self) -> Operator:
        operator: Operator = load(f"operators.{OPERATORS[self.operator][0]}", self.operator)
        return operator

    @cached
    def needed_words(self) -> list[list[str]]:
        from cc_match.needed_words import needed_words

        return needed_words(self)

    def forms(self, event: Event) -> Forms:
        if event.kind == "bash" and self.name in ("command", "event_text"):
            return forms_for(self, event)
        forms = event.forms(self.field, self.rule["root"])
        if forms and self.operator in ("shell_check", "llm_evaluate") and self.name in _RESPELT:
            return list(forms)[:1]
        return forms.holding(self.needed_words) if isinstance(forms, Ledger) else forms

    def test(self, event: Event) -> list[Finding] | None:
        """None if the condition fails. Otherwise what was found, which is nothing for `not_`."""
        forms = self.forms(event)
        if forms is None:
            return None
        if self.asks_model:
            return self._leave_to_model(event)
        found: list[Finding] = []
        try:
            for form in forms:
                if form.line is not None and not self.negated:
                    found += self._in_file(form, event)
                elif first := next(self.find(form, self, event), None):
                    return None if self.negated else [first]
        except StandsAside:
            return None
        return self._absence(event) if self.negated else found or None

    def located(self, form: Form, event: Event) -> Iterator[Finding]:
        """The findings in a file's text, each with its line where that is known."""
        breaks = offset = 0
        findings = self.find(form, self, event)
        if self.rule["ignore_mentions"] and self.name == "file_content":
            findings = _in_code(findings, form, event)
        for finding in findings:
            if finding.offset is not None and (first := form.first_line()):
                breaks += form.text.count("\n", offset, finding.offset)
                finding.line, offset = first + breaks, finding.offset
            yield finding

    def question_about(self, event: Event) -> Json:
        texts = [form.text for form in self.forms(event) or ()]
        return {"question": self.pattern, "text": "\n".join(texts), "negated": self.negated}

    def _absence(self, event: Event) -> list[Finding]:
        if self.name not in ("ran", "ran_since_edit"):
            return []
        note = load("fields.history", "why_not_counted")(self, event)
        return [Finding("", note=note)] if note else []

    def _leave_to_model(self, event: Event) -> list[Finding] | None:
        if event.kind == "stop":
            return None
        if not event.call.ask_model:
            raise NotJudged("a model")
        return []

    def _in_file(self, form: Form, event: Event) -> list[Finding]:
        if self.name == "file_content":
            from cc_match.new_findings import new_findings

            return new_findings(self, event, form)
        found: dict[int | None, Finding] = {}
        for finding in self.located(form, event):
            found.setdefault(finding.line, finding)
            if len(found) == HITS_PER_RULE or finding.line is None:
                break
        return list(found.values())


def _in_code(findings: Iterator[Finding], form: Form, event: Event) -> Iterator[Finding]:
    if first := next(findings, None):  # the parser loads only once something is found
        from itertools import chain

        from cc_match.code.mentions import without_mentions

        yield from without_mentions(chain([first], findings), form.text, event.path)
