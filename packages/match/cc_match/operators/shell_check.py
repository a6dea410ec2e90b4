"""Run the pattern as a command, with the field on stdin. Exit code 1 is a finding."""

import os
from collections.abc import Iterator

from cc_match.checks import Check
from cc_match.events.event import Event
from cc_match.forms import Finding, Form
from cc_match.limits import SHELL_CHECK_SECONDS, CheckFailed, NotJudged
from cc_match.process import run_process
from cc_rules.rule import may_run_shell

_OUTPUT_CHARACTERS = 2000


def shell_check(form: Form, check: Check, event: Event) -> Iterator[Finding]:
    call = event.call
    if not may_run_shell(check.rule):
        raise NotJudged("CC_ENFORCER_ALLOW_SHELL=1")
    call.need_disk()
    done = run_process(
        "its command",
        ["sh", "-c", check.pattern],
        form.text,
        call.root if os.path.isdir(call.root) else os.sep,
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
