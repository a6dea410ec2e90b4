"""Which hits a waiver excuses, and which waivers are the user's to grant first."""

from collections import Counter
from collections.abc import Collection, Iterator

from cc_log.secrets import masked
from cc_match.code.waivers import Waiver
from cc_match.events.change import Change
from cc_match.events.event import Event
from cc_match.judgement.verdict import Hit
from cc_match.rulebook import Rulebook
from cc_match.rulebook.ready_rule import ReadyRule
from cc_rules.problems import suggest
from cc_rules.vocabulary import PROTECT_RULES, Trait


def waiver_for(hit: Hit, ready: ReadyRule, event: Event) -> Waiver | None:
    """A finding about the text as a whole takes a waiver from anywhere in the file."""
    if not event.change or not ready.has(Trait.CONTENT):
        return None
    named = [w for w in event.change.waivers if w.rule == hit["rule"] and w.target >= 0]
    placed = [w for w in named if w.target == hit.get("line", w.target)]
    return min(placed, key=lambda waiver: bool(waiver.flaw()), default=None)


def flaw_of(waiver: Waiver, is_waivable: bool) -> tuple[str, str] | None:
    flaw = waiver.flaw() if is_waivable else ("names a rule that takes none", "remove it")
    return flaw and (f'the waiver for "{waiver.rule}" {flaw[0]}', flaw[1])


def misnamed(waiver: Waiver, names: Collection[str]) -> tuple[str, str] | None:
    cause = f'the waiver for "{waiver.rule}" names no rule'
    return None if waiver.rule in names else (cause, suggest(waiver.rule, sorted(names)))


def is_reused(waiver: Waiver, change: Change) -> bool:
    """Whether a foreseen change puts other code under a waiver that was there already."""
    old = [each.code for each in change.old_waivers if each.words == waiver.words]
    return bool(old) and waiver.code not in old


def added_by(change: Change, rulebook: Rulebook) -> Iterator[Waiver]:
    """Those that would count. One with nothing to excuse yet could excuse the next edit."""
    left = Counter(waiver.words for waiver in change.old_waivers)
    for waiver in change.waivers:
        left[waiver.words] -= 1
        if left[waiver.words] < 0 and waiver.rule in rulebook.waivable and not waiver.flaw():
            yield waiver


def request(waiver: Waiver, path: str, message: str) -> Hit:
    """The question to the user."""
    hit: Hit = {
        "rule": PROTECT_RULES,
        "source": "built-in",
        "action": "ask",
        "message": f'Only the user can waive rule "{waiver.rule}". It says: {message}',
        "matched": masked(waiver.code[:200]),
        "path": path,
        "waiver": waiver.words,
        "note": masked(f"The reason given: {waiver.reason}"),
    }
    return hit | {"line": waiver.target} if waiver.target > 0 else hit
