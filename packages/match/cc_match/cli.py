"""The command line of cc-match."""

import sys
from collections.abc import Iterable, Iterator
from enum import Enum
from typing import Annotated

import typer

from cc_match.events.call import Call
from cc_match.explanation import explain
from cc_match.hook import hook as run_hook
from cc_match.judgement import Judgement
from cc_match.lean import load
from cc_match.progress import with_progress
from cc_match.rulebook import Rulebook, is_rule_set
from cc_match.shapes import Verdict
from cc_match.stream import governed
from cc_match.tally import Tally
from cc_rules import __version__
from cc_rules.discovery import working_directory
from cc_rules.lean import read_objects
from cc_rules.ruleset import origins_of, read_rule_set
from cc_rules.shapes import Json

app = typer.Typer(pretty_exceptions_enable=False)


class Format(str, Enum):
    """Each names a module in cc_match.reports."""

    json = "json"
    text = "text"
    summary = "summary"


class Action(str, Enum):
    block = "block"
    ask = "ask"
    warn = "warn"


@app.command()
def match(
    rules: Annotated[
        str | None,
        typer.Option(metavar="FILE|DIR|-", help="The rules to use. Default: those in force."),
    ] = None,
    command: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Judge this shell command.")
    ] = None,
    prompt: Annotated[str | None, typer.Option(metavar="TEXT", help="Judge this prompt.")] = None,
    output: Annotated[
        Format | None,
        typer.Option("--format", help="Default: text on a terminal and for files, else json."),
    ] = None,
    summary: Annotated[
        bool, typer.Option("--summary", help="Hits and samples for each rule: --format summary.")
    ] = False,
    explaining: Annotated[
        bool, typer.Option("--explain", help="Show what decided each rule.")
    ] = False,
    fail_on: Annotated[Action, typer.Option(help="The mildest hit that exits 1.")] = Action.ask,
    hook: Annotated[
        bool, typer.Option("--hook", help="Add the reply for Claude Code, and exit 0.")
    ] = False,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Judge hook payloads or log records on stdin, a command or a prompt against the rules."""
    if version:
        return print(f"cc-match {__version__}")
    built = _payloads(command, prompt)
    given = _given_rules(rules)
    if hook:
        return run_hook(given)
    tally = Tally(fail_on.value)
    if built:
        given = given or Rulebook.discovered(working_directory())
        verdicts = _verdicts(((payload, True, given) for payload in built), tally, explaining)
    elif sys.stdin.isatty():
        raise ValueError("nothing to judge; pipe in a payload, or see cc-match --help")
    else:
        verdicts = _verdicts(governed(sys.stdin.buffer, given), tally, explaining)
    if given:
        tally.meet(given)
    default = Format.text if sys.stdout.isatty() else Format.json
    output = Format.summary if summary else output or default
    if not built and not (sys.stdout.isatty() and (explaining or output is Format.json)):
        verdicts = with_progress(verdicts, "judged")
    for line in load(f"reports.{output.value}", "report")(tally.watch(verdicts), tally):
        print(line, flush=True)
    raise typer.Exit(tally.exit_code)


def _payloads(command: str | None, prompt: str | None) -> list[Json]:
    payloads: list[Json] = []
    if command is not None:
        call = {"tool_name": "Bash", "tool_input": {"command": command}}
        payloads.append({"hook_event_name": "PreToolUse", **call})
    if prompt is not None:
        payloads.append({"hook_event_name": "UserPromptSubmit", "prompt": prompt})
    return [payload | {"cwd": working_directory()} for payload in payloads]


def _given_rules(rules: str | None) -> Rulebook | None:
    if rules is None:
        return None
    if rules == "-":
        return _first_rule_set(sys.stdin.buffer, "stdin")
    if rules.endswith(".json") or rules.startswith(("/dev/", "/proc/")):
        with open(rules, "rb") as file:
            return _first_rule_set(file, rules)
    return Rulebook(read_rule_set(origins_of([rules])))


def _first_rule_set(lines: Iterable[bytes], place: str) -> Rulebook:
    value, _ = next(read_objects(lines), ({}, ""))
    if not is_rule_set(value):
        raise ValueError(f"{place} does not start with a rule set; give `cc-rules parse` output")
    return Rulebook(value)


def _verdicts(
    calls: Iterable[tuple[Json, bool, Rulebook]], tally: Tally, explaining: bool
) -> Iterator[Verdict]:
    last_rulebook = None
    for payload, live, rulebook in calls:
        if rulebook is not last_rulebook:
            tally.meet(last_rulebook := rulebook)
        judgement = Judgement(Call(payload, live), explaining)
        judgement.judge_call(rulebook)
        judgement.ask_model()
        judgement.problems += rulebook.problems
        verdict = judgement.verdict()
        if explaining:
            verdict["explanation"] = explain(judgement, rulebook)
        yield verdict
