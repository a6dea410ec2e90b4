"""What came of one rule and one event."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from cc_log.secrets import masked, masked_part
from cc_match.events.event import Event
from cc_match.events.forms import Finding
from cc_match.judgement.verdict import Hit
from cc_match.rulebook.check import Check
from cc_match.rulebook.ready_rule import ReadyRule
from cc_match.system.limits import MATCHED_CHARACTERS, CheckFailed, NotJudged
from cc_rules.vocabulary import Trait


class Outcome(NamedTuple):
    ready: ReadyRule
    event: Event
    held: Sequence[tuple[Check, list[Finding]]] = ()
    decider: Check | None = None  # the check that failed, or that met the obstacle
    obstacle: CheckFailed | NotJudged | None = None
    skipped: str = ""  # why the rule passed over the event

    def hits(self) -> list[Hit]:
        """One hit for each finding of the condition that says most."""
        rule, event = self.ready.rule, self.event
        said = {"action": rule["action"], "message": rule["message"], "matched": ""}
        hit = cast("Hit", self.ready.name | said)
        if event.path:
            hit["path"] = hit["matched"] = event.shown_path()
        telling = [found for check, found in self.held if found and Trait.SCOPE not in check.traits]
        telling = [found for found in telling if found[0].text or found[0].line]
        most = max(telling, key=lambda found: found[0].line is not None, default=[])
        hits = []
        for finding in most or [Finding("")]:
            own = hit | {"matched": _quoted(finding) or hit["matched"]}
            noted = (finding if found is most else found[0] for _, found in self.held if found)
            if notes := [each.note for each in noted if each.note]:
                own["note"] = masked("\n".join(notes))
            hits.append(own if finding.line is None else own | {"line": finding.line})
        return hits


def _quoted(finding: Finding) -> str:
    """Masked in its setting, since a part of a secret has no telling shape."""
    text, start = finding.text[:MATCHED_CHARACTERS], finding.offset or 0
    if finding.source.startswith(text, start):
        return masked_part(finding.source, start, start + len(text))
    return masked_part(finding.text, 0, len(text))
