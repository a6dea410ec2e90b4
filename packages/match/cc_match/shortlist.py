"""Set aside at a glance the rules whose regex needs a word that the call lacks.

Most calls match no rule, so with many rules or many records this is where the time would go.
"""

from __future__ import annotations

from cc_match.forms import Form

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cc_match.events.event import Event
    from cc_match.ready_rule import ReadyRule
    from cc_rules.shapes import Rule

# For each kind of event, the fields that are in the payload and hold its main text.
_MAIN_TEXT = {"bash": ("command",), "file": ("new_text", "content"), "prompt": ("user_prompt",)}


class Shortlist:
    def __init__(self, rules: list[ReadyRule], kind: str) -> None:
        self.fields = _MAIN_TEXT.get(kind, ())
        self.rules = [(ready, self._words(ready.rule)) for ready in rules]

    def of(self, event: Event) -> list[ReadyRule]:
        forms = list(event.forms(self.fields[0]) or ()) if self.fields else []
        text = forms[0] if len(forms) == 1 else Form("\n".join(form.text for form in forms))
        return [ready for ready, words in self.rules if not words or text.may_hold(words)]

    def _words(self, rule: Rule) -> list[list[str]]:
        if rule["ignore_mentions"] or rule["defer"]:
            return []
        return [
            group
            for condition in rule["conditions"]
            if condition["operator"] == "regex_match" and condition["field"] in self.fields
            for group in rule["prepared"].get(f"regex_match {condition['pattern']}", ())
        ]
