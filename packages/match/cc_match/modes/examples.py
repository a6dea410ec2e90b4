"""Run each rule's examples, which are its tests."""

from collections.abc import Iterator

from cc_match.events.call import Call, prompt_payload, stop_payload, tool_payload
from cc_match.events.changeset import Changeset
from cc_match.events.difference import Difference
from cc_match.events.of_call import about, events_of
from cc_match.judgement import Judgement
from cc_match.rulebook import Rulebook
from cc_rules.paths import working_directory
from cc_rules.problems import printable, short_path
from cc_rules.shapes import Json, Rule
from cc_rules.vocabulary import CHANGESETS, EXAMPLE_KEYS

_INSTEAD = {"hit": "it hits", "miss": "it does not", "not judged": "it was not judged"}


def run_examples(rulebook: Rulebook, ask_model: bool) -> Iterator[Json]:
    """For each rule that is a file's or a line's own, how its examples came out."""
    for rule in (r.rule for r in rulebook.rules if "protected" not in r.fields):
        results = [
            {"expected": expected, "got": _outcome(rule, example, ask_model), "example": example}
            for expected, examples in rule["examples"].items()
            for example in examples
        ]
        yield {"rule": rule["name"], "path": rule["path"], "line": rule["line"], "results": results}


def has_failed(result: Json) -> bool:
    return result["got"] not in (result["expected"], "not judged")


def as_text(reports: list[Json]) -> Iterator[str]:
    for report in reports:
        place = f"{short_path(report['path'])}:{report['line']}: {report['rule']}"
        if not report["results"]:
            yield printable(f"{place} has no examples")
        for result in (r for r in report["results"] if r["got"] != r["expected"]):
            example = ", ".join(f"{key}: {value}" for key, value in result["example"].items())
            got = _INSTEAD.get(result["got"], result["got"])
            yield printable(f"{place} should {result['expected']}, but {got}: {example}")
    results = [result for report in reports for result in report["results"]]
    passed = sum(result["got"] == result["expected"] for result in results)
    rules = "1 rule" if len(reports) == 1 else f"{len(reports)} rules"
    yield f"{passed} of {len(results)} examples hold, in {rules}"


def _outcome(rule: Rule, example: Json, ask_model: bool) -> str:
    """An example is judged in a new session, and its file as a new one."""
    payload = _payload(rule, example) | {"cwd": rule["root"] or working_directory()}
    call = Call(payload, ask_model=ask_model)
    call.given = {key: value for key, value in example.items() if key not in EXAMPLE_KEYS}
    events = events_of(call)
    if rule["event"] in CHANGESETS and "command" not in example:
        events = [about(rule["event"], Changeset(), call)]
    if rule["event"] in (
        *CHANGESETS,
        "stop",
    ):  # what the example does not state, it does not change
        call.given = {"changed": "", "diff": ""} | call.given
    if call.kind == "file":
        change, text = example.get("change", "create"), call.input["content"]
        events[0].change = Difference(events[0].path, call, change, str, lambda: text)
    judgement = Judgement(call)
    rulebook = Rulebook(
        {"v": 1, "rules": [rule | {"defer": False, "where": "both", "scope": None}]}
    )
    rulebook.rules = rulebook.rules[:1]  # without protect-rules
    judgement.judge_events(events, rulebook)
    judgement.ask_model()
    if judgement.problems and not judgement.not_judged:
        return judgement.problems[0]["cause"]
    return "hit" if judgement.hits else "not judged" if judgement.not_judged else "miss"


def _payload(rule: Rule, example: Json) -> Json:
    if "command" in example:
        return tool_payload("Bash", command=example["command"])
    if "prompt" in example:
        return prompt_payload(example["prompt"])
    if "tool" in example:
        return tool_payload(example["tool"], content="")
    if rule["event"] in CHANGESETS:
        return tool_payload("Bash", command="")
    if rule["event"] == "stop":
        return stop_payload(example.get("text", ""))
    file = {"file_path": example.get("path", "example.txt"), "content": example.get("text", "")}
    return tool_payload("Read" if rule["event"] == "read" else "Write", **file)
