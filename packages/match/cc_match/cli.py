"""The command line of cc-match."""

import json
import sys
from collections.abc import Iterator
from enum import Enum
from typing import Annotated

import typer

from cc_match import sources
from cc_match.examples import as_text, has_failed, run_examples
from cc_match.hook import hook as run_hook
from cc_match.lean import load
from cc_match.limits import CheckFailed
from cc_match.progress import with_progress
from cc_match.rulebook import Rulebook
from cc_match.shapes import Verdict
from cc_match.tally import Tally
from cc_rules import __version__

app = typer.Typer(
    pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}
)


class Format(str, Enum):
    """Each names a module in cc_match.reports."""

    json = "json"
    text = "text"
    summary = "summary"
    github = "github"
    sarif = "sarif"


class Action(str, Enum):
    block = "block"
    ask = "ask"
    warn = "warn"


def _flag(name: str, text: str) -> object:
    return typer.Option(name, help=text)


def _value(metavar: str, text: str) -> object:
    return typer.Option(metavar=metavar, help=text)


@app.command()
def match(
    files: Annotated[
        list[str] | None, typer.Argument(metavar="FILE", help="Judge these files or folders.")
    ] = None,
    staged: Annotated[bool, _flag("--staged", "Judge what is staged.")] = False,
    diff: Annotated[str | None, _value("REV", "Judge what was added since the merge base.")] = None,
    command: Annotated[str | None, _value("TEXT", "Judge this shell command.")] = None,
    prompt: Annotated[str | None, _value("TEXT", "Judge this prompt.")] = None,
    examples: Annotated[bool, _flag("--examples", "Run each rule's examples.")] = False,
    strict: Annotated[bool, _flag("--strict", "With --examples: fail a rule with none.")] = False,
    rules: Annotated[list[str] | None, _value("FILE|DIR|-", "Default: the rules in force.")] = None,
    output: Annotated[
        Format | None, _flag("--format", "Default: text on a terminal and for files, else json.")
    ] = None,
    summary: Annotated[bool, _flag("--summary", "Count each rule's hits, with samples.")] = False,
    explain: Annotated[bool, _flag("--explain", "Show what decided each rule.")] = False,
    fail_on: Annotated[Action, _flag("--fail-on", "The mildest hit that exits 1.")] = Action.ask,
    ask_model: Annotated[
        bool, _flag("--ask-model", "Run llm_evaluate on files and examples too.")
    ] = False,
    hook: Annotated[bool, _flag("--hook", "Add the reply for Claude Code, and exit 0.")] = False,
    version: Annotated[bool, _flag("--version", "Print the version.")] = False,
) -> None:
    """Judge hook payloads or log records on stdin, a command, a prompt, files or a diff."""
    if version:
        return print(f"cc-match {__version__}")
    files = [file for file in files or [] if file != "-"]
    is_gate = bool(files or staged or diff is not None)
    is_text = command is not None or prompt is not None
    if is_gate + is_text + hook + examples > 1 or (staged and diff is not None):
        raise ValueError("give only one of files, --staged, --diff, --command, --examples, --hook")
    if examples and output not in (None, Format.text, Format.json):
        raise ValueError("--examples prints text or json")
    if strict and not examples:
        raise ValueError("--strict goes with --examples; for warnings, use --fail-on warn")
    given = sources.given_rules(rules or [])
    if hook:
        return run_hook(given)
    tally = Tally(fail_on.value)
    if examples:
        passed = _examples(sources.required_rules(given, tally), output, strict, ask_model)
        raise typer.Exit(tally.exit_code or int(not passed))
    default = Format.text if is_gate or sys.stdout.isatty() else Format.json
    output = Format.summary if summary else output or default
    if is_gate:
        judged = sources.from_files(files, staged, diff, given, tally, ask_model, explain)
    elif is_text:
        judged = sources.from_text(command, prompt, given, tally, explain)
    else:
        judged = sources.from_stdin(given, tally, explain)
    streams_to_terminal = sys.stdout.isatty() and (
        explain or output not in (Format.text, Format.summary)
    )
    verdicts = sources.verdicts(judged, explain)
    _print(verdicts if is_text or streams_to_terminal else with_progress(verdicts), output, tally)
    raise typer.Exit(tally.exit_code)


def _examples(rulebook: Rulebook, output: Format | None, strict: bool, ask_model: bool) -> bool:
    reports = list(run_examples(rulebook, ask_model))
    print("\n".join(map(json.dumps, reports) if output is Format.json else as_text(reports)))
    failed = any(has_failed(result) for report in reports for result in report["results"])
    return not failed and not (strict and any(not report["results"] for report in reports))


def _print(verdicts: Iterator[Verdict], output: Format, tally: Tally) -> None:
    try:
        for line in load(f"reports.{output.value}", "report")(tally.watch(verdicts), tally):
            print(line, flush=True)
    except CheckFailed as error:  # git itself, before any rule was tested
        raise ValueError(str(error)) from None
    except BrokenPipeError:
        sys.stdout = None
