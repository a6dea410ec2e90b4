"""The operators that leave the answer to another program."""

import os
from collections.abc import Iterator

from cc_match.events.event import Event
from cc_match.events.forms import Finding, Form
from cc_match.operators.pattern import Pattern
from cc_match.system.limits import SHELL_CHECK_SECONDS, CheckFailed, NotJudged, StandsAside
from cc_match.system.processes import run_process
from cc_rules.rule import may_run_shell

_OUTPUT_CHARACTERS = 2000


def shell_check(form: Form, pattern: Pattern, event: Event) -> Iterator[Finding]:
    """Run the pattern as a command, with the field on stdin. Exit code 1 is a finding."""
    call = event.call
    if not may_run_shell(pattern.rule, pattern.text):
        raise NotJudged("`cc-rules trust`, or CC_ENFORCER_ALLOW_SHELL=1")
    call.need_disk()
    done = run_process(
        "its command",
        ["sh", "-c", pattern.text],
        form.text,
        folder if os.path.isdir(folder := pattern.rule["scope"] or call.root) else "/",
        min(SHELL_CHECK_SECONDS, call.seconds_left()),
        {"CC_ENFORCER_FILE": event.path},
    )
    output = (done.stdout + done.stderr).strip()[:_OUTPUT_CHARACTERS]
    if done.returncode == 1:
        yield Finding("", offset=None, note=output)
    elif done.returncode:
        raise CheckFailed(
            f"its command exited {done.returncode} ({' '.join(output.split())[:200]})"
        )


def llm_evaluate(form: Form, pattern: Pattern, event: Event) -> Iterator[Finding]:
    """Finds nothing yet: a call's questions are asked side by side, once all else is known."""
    if event.kind == "stop":
        raise StandsAside
    if not event.call.ask_model:
        raise NotJudged("a model")
    return iter(())
