"""Judge changes that could not be foreseen, and deferred rules, once the change is on disk."""

from cc_match.events.event import Event
from cc_match.judgement import Judgement
from cc_match.judgement.verdict import Hit
from cc_match.modes.baseline import changes_since_prompt, record_baseline
from cc_match.rulebook import Rulebook
from cc_match.rulebook.ready_rule import ReadyRule
from cc_match.system.limits import CheckFailed
from cc_rules.vocabulary import Trait

_NOTE = "This is in the file now. Fix it there, and keep the rest of the change."


def look_back(judgement: Judgement, rulebook: Rulebook) -> None:
    """Note the baseline at a prompt; judge against it after an MCP call and at a stop."""
    call = judgement.call
    after_mcp = call.kind == "result" and call.tool.startswith("mcp__")
    if call.kind not in ("prompt", "stop") and not after_mcp:
        return
    rules = [ready for ready in rulebook.covering("file", "") if _takes_part(ready)]
    if not rules or not call.log or not call.session.usable:
        return
    if call.kind == "prompt":
        record_baseline(call)
    elif after_mcp and (files := call.named_files()):
        _judge_changes(judgement, [r for r in rules if not r.rule["defer"]], files)
    elif call.kind == "stop" and call.session.turn_tools:
        unforeseen = call.session.turn_tools & {"bash", "tool"}
        _judge_changes(judgement, [r for r in rules if unforeseen or r.rule["defer"]], None)


def _takes_part(ready: ReadyRule) -> bool:
    """Path rules do not: `uv add` may change the uv.lock that the agent may not."""
    if ready.rule["defer"]:
        return True
    if "old_text" in ready.fields or ready.asks_model:
        return False
    return any(
        Trait.CONTENT in c.traits and (not c.negated or c.name == "file_content")
        for c in ready.checks
    )


def _judge_changes(judgement: Judgement, rules: list[ReadyRule], only: list[str] | None) -> None:
    call = judgement.call
    try:
        for differences in changes_since_prompt(call, only) if rules else ():
            if call.seconds_left() < 0:
                raise CheckFailed("there are too many of them")
            events = [Event("file", call, change.path, change) for change in differences]
            judgement.add([_as_correction(hit) for hit in _hits(judgement, rules, events)])
    except CheckFailed as error:
        cause = f"not all of this turn's changes were checked: {error}"
        judgement.notice(("", 1), cause, "run cc-match --diff HEAD")


def _hits(judgement: Judgement, rules: list[ReadyRule], events: list[Event]) -> list[Hit]:
    """The hits that are new against every earlier state, and that Claude has not heard."""
    call, found = judgement.call, []
    for event in events:
        trial = Judgement(call)
        trial.judge([event], rules)
        trial.ask_model()
        judgement.problems += [p for p in trial.problems if p not in judgement.problems]
        judgement.answers |= trial.answers
        found.append(trial.hits)
    hits = [hit for hit in found[0] if all(hit in others for others in found[1:])]
    repeats = call.kind == "stop"  # a block stands until it is fixed
    return [
        hit
        for hit in hits
        if (hit["rule"], hit["path"]) not in call.session.turn_hits
        or (repeats and hit["action"] == "block")
    ]


def _as_correction(hit: Hit) -> Hit:
    note = "\n".join(filter(None, (_NOTE, hit.get("note"))))
    return hit | {"action": "block" if hit["action"] == "block" else "warn", "note": note}
