"""A check is a condition joined to its field and its operator."""

import re
from collections.abc import Iterator
from heapq import merge

from cc_match.code.mentions import Mentions
from cc_match.events.event import Event
from cc_match.events.forms import Finding, Form, Forms, Parts
from cc_match.fields import forms_of
from cc_match.fields.command import forms_for
from cc_match.fields.history import runs_not_counted
from cc_match.operators import FINDERS
from cc_match.operators.pattern import Pattern
from cc_match.operators.regex import regex_match
from cc_match.rulebook.new_findings import new_findings
from cc_match.system.limits import HITS_PER_RULE, StandsAside, StandsDown
from cc_rules.paths import has_drive
from cc_rules.shapes import Condition, Json, Rule
from cc_rules.vocabulary import FIELD_ALIASES, OPERATORS, Trait, field_named

_ANY_SESSION = ("used", "not_equals", "")
_NEEDS_WHOLE_TEXT = re.compile(
    r"\(\?<?!|\(\?\w*s|\\[AZ]|\[\\s\\S\]|\|\\n\)|^(?!\(\?m).*(?:(?<!\[)\^|\$$)"
)


def _any_item(form: Form, pattern: Pattern, event: Event) -> Iterator[Finding]:
    """The findings of every item of a list, in the order of the text."""
    find = FINDERS[pattern.operator]
    items = (i for i in pattern.items if find is not regex_match or form.may_hold(i.prepared))
    return merge(*(find(form, item, event) for item in items), key=lambda found: found.offset or 0)


class Check(Pattern):
    def __init__(self, condition: Condition, rule: Rule) -> None:
        super().__init__(condition, rule)
        field, operator = field_named(self.field), OPERATORS[self.operator]
        self.name = FIELD_ALIASES.get(self.field, self.field)
        self.traits = field.traits
        self.cost = operator.cost + field.cost
        self.find = (
            _any_item
            if self.items != [self] and self.operator != "runs"
            else FINDERS[self.operator]
        )
        self.asks_model = self.operator == "llm_evaluate"
        self.is_external = operator.family == "external"
        self.literals = self.prepared if self.find is regex_match else ()  # in any match
        self.names_backslashes = self.name in ("file_path", "cwd") and (
            "\\" in self.text if operator.family == "literal" else self._has_only_backslashes()
        )
        self.takes_any_form = not rule["ignore_mentions"] and not self.names_backslashes
        # `used not_equals ""` holds in any session, whatever became of its log.
        self.only_needs_session = (self.name, condition["operator"], self.text) == _ANY_SESSION

    def forms(self, event: Event) -> Forms:
        forms = forms_of(event, self.field, self.rule["root"])
        if not forms or (self.takes_any_form and self.field in event.lone_forms):
            return forms
        if event.kind == "bash" and self.name in ("command", "event_text"):
            if self.is_external or self.operator == "runs":
                return list(forms)[:1]
            return forms_for(self.rule, forms, event)
        if self.name == "transcript" and isinstance(forms, Parts) and not self._works_in_parts():
            cause = f"the transcript is too long for `{self.operator} {self.text}` to see it whole"
            raise StandsDown("a shorter transcript", cause, "use `contains`, or a plainer regex")
        if self.names_backslashes and has_drive(event.call.cwd):
            return [*forms, *(Form(form.text.replace("/", "\\")) for form in forms)]
        return list(forms)[:1] if self.is_external and Trait.RESPELT in self.traits else forms

    def test(self, event: Event) -> list[Finding] | None:
        """None if the condition fails. Otherwise what was found, which is nothing for `not_`."""
        lone = event.lone_forms.get(self.field) if self.takes_any_form else None
        if lone and self.literals and not self.negated and not lone.may_hold(self.literals):
            return None
        if self.only_needs_session:
            return []
        if (forms := [lone] if lone else self.forms(event)) is None:
            return None
        found: list[Finding] = []
        try:
            for form in forms:
                if self.literals and not form.may_hold(self.literals):
                    continue
                if form.line is not None and not self.negated:
                    found += self._in_file(form, event)
                elif first := next(self.find(form, self, event), None):
                    first.source = form.text
                    return None if self.negated else [first]
        except StandsAside:
            return None
        if self.asks_model:
            return []
        return self._absence(event) if self.negated else found or None

    def question_about(self, event: Event) -> Json:
        texts = [form.text for form in self.forms(event) or ()]
        return {"question": self.text, "text": "\n".join(texts), "negated": self.negated}

    def _has_only_backslashes(self) -> bool:
        """Whether a regex on a path was written for Windows alone."""
        return self.operator == "regex_match" and "\\\\" in self.text and "/" not in self.text

    def _works_in_parts(self) -> bool:
        is_plain_regex = self.operator == "regex_match" and not _NEEDS_WHOLE_TEXT.search(self.text)
        return is_plain_regex or self.operator == "contains"

    def _absence(self, event: Event) -> list[Finding]:
        """Without such a note Claude would run `pytest | tail` again and again."""
        for form, why in (
            runs_not_counted(event)
            if self.name.startswith("ran") and Trait.SESSION in self.traits
            else ()
        ):
            if next(self.find(form, self, event), None):
                return [Finding("", note=f"`{form.text}` did not count: {why}.")]
        return []

    def _in_file(self, form: Form, event: Event) -> list[Finding]:
        if self.name == "file_content":
            return new_findings(lambda text: self._located(text, event), event, form)
        found: dict[int | None, Finding] = {}
        for finding in self._located(form, event):
            found.setdefault(finding.line, finding)
            if len(found) == HITS_PER_RULE or finding.line is None:
                break
        return list(found.values())

    def _located(self, form: Form, event: Event) -> Iterator[Finding]:
        """The findings in a file's text, each with its line where that is known."""
        breaks = offset = 0
        in_code = self.rule["ignore_mentions"] and self.name == "file_content"
        mentions = Mentions(form.text, event.path) if in_code else ()
        for finding in self.find(form, self, event):
            if finding.offset in mentions:
                continue
            finding.source = form.text
            if finding.offset is not None and (first := form.first_line()):
                breaks += form.text.count("\n", offset, finding.offset)
                finding.line, offset = first + breaks, finding.offset
            yield finding
