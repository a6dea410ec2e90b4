"""Payloads and rules in, verdicts out.

There are three steps, kept apart. `events` says what happened, and gathers its `fields` only when
a rule asks. `judge` tests rules against events with the `operators`. `reports` words the verdict.
The hook, the shell and CI all take these same steps, so they agree.
"""
