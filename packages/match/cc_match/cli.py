"""The command line of cc-match."""

import json
import os
import sys
from collections.abc import Iterable, Iterator
from enum import Enum
from typing import Annotated

import typer

from cc_match.events.call import Call, prompt_payload, tool_payload
from cc_match.judgement import Judgement, Verdict
from cc_match.judgement.explanation import explanation
from cc_match.modes.examples import as_text, has_failed, run_examples
from cc_match.modes.gate import Gate
from cc_match.modes.given_rules import given_rules
from cc_match.modes.hook import hook as run_hook
from cc_match.modes.revisions import (
    judge_for_pre_commit,
    judge_last,
    judge_since,
    judge_staged,
    message_in,
    pull_request,
)
from cc_match.modes.stream import calls_in
from cc_match.reports import REPORTS
from cc_match.reports.progress import with_progress
from cc_match.reports.tally import Tally
from cc_match.rulebook import Rulebook
from cc_match.system.limits import CheckFailed, StandsDown
from cc_rules import __version__
from cc_rules.agents import AGENTS
from cc_rules.paths import working_directory
from cc_rules.stream import Stream
from cc_rules.vocabulary import PROTECT_RULES

Judged = Iterable[tuple[Judgement, Rulebook]]

app = typer.Typer(
    pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}
)


class Format(str, Enum):
    json = "json"
    text = "text"
    summary = "summary"
    github = "github"
    sarif = "sarif"


class Action(str, Enum):
    block = "block"
    ask = "ask"
    warn = "warn"


_GIT, _CALLS, _RULES, _OUTPUT = "Judge changes", "Judge calls", "Rules", "Output"
_GET_RULES = "Get some with `cc-rules init`, or name their folder with --rules."
_EXAMPLES = (
    "cc-match --command 'git push --force' --explain",
    "cc-match --diff origin/main --format github",
    "cc-log read | cc-match --summary",
)


def _flag(group: str, name: str, text: str, metavar: str | None = None) -> object:
    return typer.Option(name, help=text, metavar=metavar, rich_help_panel=group)


def _value(group: str, metavar: str, text: str) -> object:
    return typer.Option(metavar=metavar, help=text, rich_help_panel=group)


@app.command(epilog="\n\n".join(f"Example: {line}" for line in _EXAMPLES))
def match(
    files: Annotated[list[str] | None, typer.Argument(metavar="[FILE]...", hidden=True)] = None,
    staged: Annotated[bool, _flag(_GIT, "--staged", "Judge what the next commit adds.")] = False,
    message_file: Annotated[
        str | None,
        _value(_GIT, "FILE", "With --staged: the commit's message, as in a commit-msg hook."),
    ] = None,
    diff: Annotated[
        str | None, _value(_GIT, "REV", "Judge what was added since you branched from REV.")
    ] = None,
    pr_title: Annotated[
        str | None, _value(_GIT, "TEXT", "With --diff: the pull request's title.")
    ] = None,
    pr_body: Annotated[str | None, _value(_GIT, "TEXT", "With --diff: its description.")] = None,
    commits: Annotated[
        int | None, _value(_GIT, "N", "Judge each of the last N commits as it was.")
    ] = None,
    pre_commit: Annotated[
        bool, _flag(_GIT, "--pre-commit", "For the pre-commit tool, which passes the FILEs.")
    ] = False,
    command: Annotated[str | None, _value(_CALLS, "TEXT", "Judge this shell command.")] = None,
    prompt: Annotated[str | None, _value(_CALLS, "TEXT", "Judge this prompt.")] = None,
    examples: Annotated[bool, _flag(_RULES, "--examples", "Run each rule's examples.")] = False,
    strict: Annotated[
        bool, _flag(_RULES, "--strict", "With --examples: fail if a rule has none.")
    ] = False,
    rules: Annotated[
        list[str] | None,
        _value(_RULES, "PATH", "Use only this rule file or folder; - is stdin."),
    ] = None,
    output: Annotated[
        Format | None,
        _flag(
            _OUTPUT,
            "--format",
            "text, json, summary, github or sarif. Default: text, but json for calls in a pipe.",
            "FORMAT",
        ),
    ] = None,
    summary: Annotated[
        bool, _flag(_OUTPUT, "--summary", "Count each rule's hits, with samples.")
    ] = False,
    explain: Annotated[
        bool, _flag(_OUTPUT, "--explain", "Say why each rule hit or did not.")
    ] = False,
    fail_on: Annotated[
        Action,
        _flag(_OUTPUT, "--fail-on", "The mildest hit that exits 1: warn, ask or block.", "ACTION"),
    ] = Action.ask,
    ask_model: Annotated[
        bool, _flag(_RULES, "--ask-model", "Let llm_evaluate ask a model about files and examples.")
    ] = False,
    hook: Annotated[
        bool, _flag(_CALLS, "--hook", "Act as a hook: add the agent's reply, and exit 0.")
    ] = False,
    agent: Annotated[
        str, _value(_CALLS, "NAME", f"With --hook: one of {', '.join(AGENTS)}.")
    ] = "claude",
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Judge files, changes or an agent's calls against the rules.

    FILE is a file or a folder, and every line of it is checked. With nothing
    named, it reads hook payloads or log records on stdin. It never runs what it
    judges. It exits 1 on a hit, and 2 if it could not do the job.
    """
    if version:
        return print(f"cc-match {__version__}")
    if commits is not None and commits < 1:
        raise ValueError("--commits takes 1 or more")
    files = [file for file in files or [] if file != "-"]
    is_gate = bool(files or staged or pre_commit or commits or diff is not None)
    is_text = command is not None or prompt is not None
    if is_gate + is_text + hook + examples > 1 or staged + (diff is not None) + bool(commits) > 1:
        raise ValueError(
            "give only one of files, --staged, --diff, --commits, --command, --examples, --hook"
        )
    if examples and output not in (None, Format.text, Format.json):
        raise ValueError("--examples prints text or json")
    if commits and files:
        raise ValueError(
            "--commits judges whole commits; to narrow it, name the rules with --rules"
        )
    if (pr_title, pr_body) != (None, None) and diff is None:
        raise ValueError("--pr-title and --pr-body go with --diff")
    if message_file and not staged:
        raise ValueError("--message-file goes with --staged")
    if agent != "claude" and not hook:
        raise ValueError("--agent goes with --hook")
    if strict and not examples:
        raise ValueError("--strict goes with --examples; for warnings, use --fail-on warn")
    given = given_rules(rules or [])
    if hook:
        raise typer.Exit(run_hook(given, agent))
    tally = Tally(fail_on.value, is_gate, by_commit=bool(commits))
    if examples:
        passed = _examples(_required_rules(given, tally), output, strict, ask_model)
        raise typer.Exit(tally.exit_code or int(not passed))
    if given:
        tally.meet(given)
    default = Format.text if is_gate or sys.stdout.isatty() else Format.json
    output = Format.summary if summary else output or default
    stream = Stream("cc-match", sys.stdin.buffer if sys.stdin else ())
    judged: Judged
    if is_gate:
        project = _required_rules(given, tally)
        rulebook = given or Rulebook.discovered(working_directory())
        gate = Gate(rulebook, ask_model, explain, project)
        if pre_commit:
            judgements = judge_for_pre_commit(gate, files)
        elif staged:
            judgements = judge_staged(gate, files, message_file and message_in(message_file))
        elif diff is not None:
            judgements = judge_since(gate, diff, files, pull_request(pr_title, pr_body))
        else:
            judgements = judge_last(gate, commits) if commits else gate.whole_files(files)
        judged = ((judgement, rulebook) for judgement in judgements)
    elif is_text:
        rulebook = given or Rulebook.discovered(working_directory())
        has_files = given or rulebook.all_rules or rulebook.problems
        if not (has_files or Rulebook.of_project(working_directory()).all_rules):
            typer.echo(f"cc-match: no rules apply here. {_GET_RULES}", err=True)
        payloads = [tool_payload("Bash", command=command)] if command is not None else []
        payloads += [prompt_payload(prompt)] if prompt is not None else []
        judged = _judge_calls(((Call(payload), rulebook) for payload in payloads), explain)
    elif sys.stdin.isatty():
        raise ValueError("nothing to judge; pipe in a payload, or see cc-match --help")
    else:
        judged = _judge_calls(calls_in(stream, given), explain)
    streams_to_terminal = sys.stdout.isatty() and (
        explain or output not in (Format.text, Format.summary)
    )
    verdicts = _verdicts(judged, tally)
    _print(
        verdicts if is_text or commits or streams_to_terminal else with_progress(verdicts),
        output,
        tally,
    )
    raise typer.Exit(2 if stream.refused else tally.exit_code)


def _required_rules(given: Rulebook | None, tally: Tally) -> Rulebook:
    """The rules for a run that would pass for the wrong reason without any."""
    rulebook = given or Rulebook.of_project(working_directory())
    tally.meet(rulebook)
    rules = (rule for rule in rulebook.all_rules if rule["name"] != PROTECT_RULES)
    if not any(rule["enabled"] or rule["off_locally"] for rule in rules):
        raise ValueError(
            f"found no enabled rule. {_GET_RULES} If .gitignore has *.local.md, commit the rule "
            "files with `git add -f .claude/hookify.*.local.md`"
        )
    return rulebook


def _judge_calls(calls: Iterable[tuple[Call, Rulebook]], explain: bool) -> Judged:
    for call, rulebook in calls:
        judgement = Judgement(call, explain)
        judgement.judge_call(rulebook)
        yield judgement, rulebook


def _verdicts(judged: Judged, tally: Tally) -> Iterator[Verdict]:
    last = None
    for judgement, rulebook in judged:
        if rulebook is not last:
            tally.meet(last := rulebook)
        verdict = judgement.conclude(rulebook)
        if judgement.outcomes is not None:
            verdict["explanation"] = explanation(judgement, rulebook)
        yield verdict


def _examples(rulebook: Rulebook, output: Format | None, strict: bool, ask_model: bool) -> bool:
    reports = list(run_examples(rulebook, ask_model))
    print("\n".join(map(json.dumps, reports) if output is Format.json else as_text(reports)))
    failed = any(has_failed(result) for report in reports for result in report["results"])
    return not failed and not (strict and any(not report["results"] for report in reports))


def _print(verdicts: Iterator[Verdict], output: Format, tally: Tally) -> None:
    try:
        for line in REPORTS[output.value](tally.watch(verdicts), tally):
            print(line, flush=True)
    except CheckFailed as error:  # git itself, before any rule was tested
        raise ValueError(str(error)) from None
    except StandsDown as why:
        raise ValueError(f"{why.cause}; {why.fix}") from None
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # the exit code stands
