"""Judge changes that could not be foreseen, and deferred rules, once the change is on disk."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cc_match.events.baselines import Baseline, checkouts_of
from cc_match.events.difference import event_of
from cc_match.events.event import Event
from cc_match.git.diffs import Diff
from cc_match.judgement import Hit, Judgement
from cc_match.judgement.moves import Moves
from cc_match.modes.exceptions import apply_allowances, slipped_in
from cc_match.rulebook import Rulebook
from cc_match.system.files import discard, paths_in
from cc_match.system.limits import CheckFailed, StandsDown
from cc_rules.paths import absolute, is_inside, relative

_NOTE = "This is in the file now. Fix it there, and keep the rest of the change."
_UNCHECKED = "not all of this turn's changes are checked"
_RESERVE_SECONDS = 2  # for wording the reply


def take_baselines(judgement: Judgement, rulebook: Rulebook, events: list[Event]) -> list[str]:
    """At the prompt that begins a turn, and on first meeting a checkout. Returns those taken."""
    call, taken = judgement.call, []
    if not call.log or call.kind in ("start", "read", "stop", "other"):
        return []
    is_needed = any(book.looks_back for book in (rulebook, *judgement.rulebooks))
    if not is_needed and not (call.kind == "prompt" and call.session.looks_back):
        return []
    is_new_turn = call.kind == "prompt" and call.session.is_between_turns
    baselines = [Baseline(root, call) for root in sorted(checkouts_of(call, events))]
    if is_new_turn:
        for file in paths_in(os.path.dirname(Baseline("", call).file)):
            if all(file != absolute(baseline.file) for baseline in baselines):
                discard(file)
    for baseline in baselines:
        if is_new_turn or not (
            os.path.exists(baseline.file) or baseline.root in call.session.baselines
        ):
            taken.append(baseline.root)
            with _telling(judgement):
                baseline.take(is_new=call.kind == "result" and bool(call.session.baselines))
    return taken


def look_back(judgement: Judgement, rulebook: Rulebook) -> None:
    """At a stop, and after an MCP call that names files."""
    call = judgement.call
    named = call.named_files() if call.kind == "result" and call.tool.startswith("mcp__") else []
    if not call.log or not (named or call.kind == "stop"):
        return
    if not rulebook.looks_back and not call.session.baselines:
        return
    with _telling(judgement):
        call.history()  # which stands down if the log cannot be trusted
        for root in sorted(call.session.baselines) if named or call.session.turn_tools else ():
            paths = [relative(path, root) for path in named if is_inside(path, root)]
            if (paths or not named) and os.path.exists(f"{root}/.git"):
                with _telling(judgement), Baseline(root, call) as baseline:
                    _judge_changes(judgement, rulebook, baseline.diffs(paths))


@contextmanager
def _telling(judgement: Judgement) -> Iterator[None]:
    try:
        yield
    except StandsDown as why:
        judgement.stand_down(("", 1), _UNCHECKED, why)
    except (CheckFailed, OSError) as error:
        judgement.notice(("", 1), f"{_UNCHECKED}: {error}", "run `cc-match --diff HEAD`")


def _judge_changes(judgement: Judgement, rulebook: Rulebook, diffs: list[Diff]) -> None:
    """A hit counts if it is new against every state in which its line was not the turn's."""
    call = judgement.call
    for words, (path, waiver) in slipped_in(diffs, call, rulebook).items():
        judgement.slipped.add(words)
        cause = f'the waiver "{words}" was added without your approval, so it does not count'
        judgement.notice((path, waiver.line), cause, "you will be asked if Claude commits it")
    deltas = [{delta.name: delta for delta in diff} for diff in diffs]
    judges = [_judge_of(judgement, rulebook, diff) for diff in diffs]
    names = [name for name in deltas[0] if all(name in others for others in deltas)]
    crowds = Counter(name.partition("/")[0] for name in names)  # a vast new folder comes last
    for name in sorted(names, key=lambda name: crowds[name.partition("/")[0]]):
        if call.seconds_left() < _RESERVE_SECONDS:
            raise CheckFailed("there are too many to check in time")
        hits = judges[0](event_of(diffs[0], deltas[0][name], call))
        for judge, diff, others in list(zip(judges, diffs, deltas, strict=True))[1:]:
            also = judge(event_of(diff, others[name], call)) if hits else []
            hits = [hit for hit in hits if hit in also]
        judgement.add([_as_correction(hit) for hit in hits if _is_news(hit, judgement)])


def _judge_of(judgement: Judgement, rulebook: Rulebook, diff: Diff) -> Callable[[Event], list[Hit]]:
    call = judgement.call
    moves = Moves(lambda: (event_of(diff, delta, call) for delta in diff.losing()), rulebook)

    def judge(event: Event) -> list[Hit]:
        trial = Judgement(call)
        trial.slipped = judgement.slipped | call.session.slipped
        trial.judge_events([event], rulebook)
        moves.excuse(trial, event)
        apply_allowances(trial)
        trial.ask_model()
        judgement.waived += [each for each in trial.waived if each not in judgement.waived]
        judgement.problems += [p for p in trial.problems if p not in judgement.problems]
        judgement.answers |= trial.answers
        return trial.hits

    return judge


def _is_news(hit: Hit, judgement: Judgement) -> bool:
    """A block stands until it is fixed. Anything else is said once."""
    call = judgement.call
    repeats = call.kind == "stop" and hit["action"] == "block"
    return repeats or (hit["rule"], hit["path"]) not in call.session.turn_hits


def _as_correction(hit: Hit) -> Hit:
    note = "\n".join(filter(None, (_NOTE, hit.get("note"))))
    return hit | {"action": "block" if hit["action"] == "block" else "warn", "note": note}
