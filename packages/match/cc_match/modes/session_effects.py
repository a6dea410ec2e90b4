"""What a prompt or a result adds to the session's history."""

from contextlib import suppress

from cc_match.events.call import Call
from cc_match.events.effects import effects_of
from cc_match.events.event import Event
from cc_match.events.forms import Form
from cc_match.events.of_call import mentioned_files
from cc_match.events.unforeseen import note_checkout, unforeseen_edits
from cc_match.fields.history import command_forms
from cc_match.judgement import Judgement
from cc_match.rulebook import Rulebook
from cc_match.session.history import Effect
from cc_match.system.limits import CheckFailed, NotJudged


def of_prompt(judgement: Judgement, rulebook: Rulebook) -> list[Effect]:
    """A file that the user pulls in with @ is read without a call. They are told, not refused."""
    call, mentions = judgement.call, Judgement(judgement.call)
    mentions.judge_events(events := mentioned_files(call), rulebook)
    for hit in mentions.hits:
        cause = f'your prompt sends {hit["path"]} to the model, which rule "{hit["rule"]}" guards'
        judgement.notice(("", 1), cause, "to only name a file, leave out the @")
    skill = call.prompt[1:].split(maxsplit=1)[:1] if call.prompt.startswith("/") else []
    return [*(("used", s.rpartition(":")[2]) for s in skill), *(("read", e.path) for e in events)]


def of_result(call: Call, rulebook: Rulebook) -> list[Effect]:
    """After a run that some rule waits for, the checkout is noted, so that any later edit shows."""
    effects = effects_of(call)
    with suppress(CheckFailed, NotJudged, OSError):  # the rule meets the same, and tells of it
        if _is_awaited(effects, call, rulebook):
            return [*unforeseen_edits(call), *effects, *note_checkout(call)]
    return effects


def _is_awaited(effects: list[Effect], call: Call, rulebook: Rulebook) -> bool:
    books = rulebook.divide([Event("bash" if call.command else "tool", call)]) if effects else []
    for check in (check for book, _ in books for check in book.since_edit_checks):
        for verb, entry, *_ in effects:
            if check.name.startswith(f"{verb}_") and not check.is_external:
                (form,) = command_forms(entry) if verb == "ran" else [Form(entry)]
                if next(check.find(form, check, Event("bash", call)), None):
                    return True
    return False
