"""Each way in which the command line says what to judge, and by which rules."""

import sys
from collections.abc import Iterable, Iterator

from cc_match.events.call import Call
from cc_match.judgement import Judgement
from cc_match.rulebook import Rulebook, is_rule_set
from cc_match.shapes import Verdict
from cc_match.stream import governed
from cc_match.tally import Tally
from cc_rules.discovery import working_directory
from cc_rules.lean import read_objects
from cc_rules.problems import printable
from cc_rules.ruleset import origins_of, read_rule_set
from cc_rules.shapes import Json

Judged = Iterator[tuple[Judgement, Rulebook]]


def given_rules(places: list[str]) -> Rulebook | None:
    if not places:
        return None
    books = [_rules_at(place) for place in places]
    rules = [rule for book in books for rule in book.all_rules]
    problems = [found for book in books for found in book.problems]
    return Rulebook({"v": 1, "rules": rules, "problems": problems})


def _rules_at(place: str) -> Rulebook:
    if place == "-":
        return _first_rule_set(sys.stdin.buffer, "stdin")
    if place.endswith(".json") or place.startswith(("/dev/fd/", "/proc/self/fd/")):
        with open(place, "rb") as file:
            return _first_rule_set(file, place)
    if not (origins := origins_of([place])):
        print(printable(f"cc-match: {place} holds no hookify.NAME.local.md file"), file=sys.stderr)
    return Rulebook(read_rule_set(origins))


def required_rules(given: Rulebook | None, tally: Tally) -> Rulebook:
    """The rules for a run that would pass for the wrong reason without any."""
    rulebook = given or Rulebook.discovered(working_directory())
    tally.meet(rulebook)
    if not rulebook.rules:
        raise ValueError(
            "found no enabled rule. If .gitignore has *.local.md, commit the rule files with "
            "`git add -f .claude/hookify.*.local.md`, or name their folder with --rules"
        )
    return rulebook


def from_stdin(given: Rulebook | None, tally: Tally, explain: bool) -> Judged:
    if sys.stdin.isatty():
        raise ValueError("nothing to judge; pipe in a payload, or see cc-match --help")
    if last := given:
        tally.meet(given)
    for payload, live, rulebook in governed(sys.stdin.buffer, given):
        if rulebook is not last:
            tally.meet(last := rulebook)
        yield _judge(Call(payload, live), rulebook, explain)


def from_text(
    command: str | None, prompt: str | None, given: Rulebook | None, tally: Tally, explain: bool
) -> Judged:
    rulebook = given or Rulebook.discovered(working_directory())
    tally.meet(rulebook)
    payloads = [command_payload(command)] if command is not None else []
    for payload in payloads + ([prompt_payload(prompt)] if prompt is not None else []):
        yield _judge(Call(payload), rulebook, explain)


def from_files(
    paths: list[str],
    staged: bool,
    revision: str | None,
    given: Rulebook | None,
    tally: Tally,
    ask_model: bool,
    explain: bool,
) -> Judged:
    from cc_match.gate import changed_files, judge_files, whole_files

    rulebook = required_rules(given, tally)
    entries = (
        changed_files(revision, paths) if staged or revision is not None else whole_files(paths)
    )
    return (
        (judgement, rulebook) for judgement in judge_files(entries, rulebook, ask_model, explain)
    )


def verdicts(judged: Judged, explain: bool) -> Iterator[Verdict]:
    for judgement, rulebook in judged:
        judgement.ask_model()
        judgement.problems += rulebook.problems
        verdict = judgement.verdict()
        if explain:
            from cc_match.explanation import explanation

            verdict["explanation"] = explanation(judgement, rulebook)
        yield verdict


def command_payload(command: str) -> Json:
    call = {"tool_name": "Bash", "tool_input": {"command": command}}
    return {"hook_event_name": "PreToolUse", "cwd": working_directory(), **call}


def prompt_payload(prompt: str) -> Json:
    return {"hook_event_name": "UserPromptSubmit", "cwd": working_directory(), "prompt": prompt}


def _judge(call: Call, rulebook: Rulebook, explain: bool) -> tuple[Judgement, Rulebook]:
    judgement = Judgement(call, explain)
    judgement.judge_call(rulebook)
    return judgement, rulebook


def _first_rule_set(lines: Iterable[bytes], place: str) -> Rulebook:
    value, _ = next(read_objects(lines), ({}, ""))
    if not is_rule_set(value):
        raise ValueError(f"{place} does not start with a rule set; give `cc-rules parse` output")
    return Rulebook(value)
