"""Run X before committing, pushing, finishing or another command."""

import re

from cc_rules.instructions.backticks import is_command, plain_command, runs_pattern
from cc_rules.instructions.clauses import things_in
from cc_rules.instructions.grammar import AND, Draft, Line, Slots, Template, phrase

_FINISH = (
    r"(?:finish(?:ing)?|stop(?:ping)?|complet(?:e|ing)|end(?:ing)?|hand(?:ing)? (?:back|off|over)"
    r"|(?:are|'re) (?:done|finished)|(?:mark|consider|declar|call|claim|report|say)\w*)"
    r"(?: (?:a|any|the|your|that|it|is|you|are|you're|as|up|task|work|turn|change|done|complete"
    r"|finished))*"
)
# The moments that a line may name, with their commands.
_MOMENTS = {
    "<committing>": "git commit",
    r"<the>push(?:es| code| <the>changes)?": "git push",
    r"(?:open|create|submit(?:ting)?|raising) <the>(?:prs?|pull requests?)": "gh pr create",
}
_MOMENT = rf"(?:you ?)?(?:{'|'.join(_MOMENTS)}|{_FINISH}|(?:run )?<the><thing>)"
_WHEN = rf"(?P<moments>{_MOMENT}(?:{AND}(?:before )?{_MOMENT})*)"
_WHAT = (
    r"(?:both )?(?P<what><thing>(?:(?:,? and(?: then)?|,? then|,) <thing>)*"
    r"|<the>(?:the )?(?:full )?(?:tests|test suite))(?: locally)?"
)
_PASSES = (
    r"(?:pass(?:es)?|succeeds?|be (?:run|clean|green)|(?:is|are) (?:clean|green))(?: cleanly)?"
)
_ANY_TEST_RUN = (
    r"^\S*(test|spec|jest|mocha|tox|nox|phpunit)\w*(\.sh)?( |$)"
    r"|^(?!(git|cat|ls|cd|rg|grep|sed|echo|mkdir|find|rm|cp|mv|head|tail|wc|touch) )"
    r".* [\w:-]*(test|check|verify)[\w:-]*( |$)"
)


def _require(slots: Slots, line: Line) -> list[Draft]:
    needed = [part.strip() for text in things_in(slots["what"]) for part in text.split("&&")]
    gated = things_in(slots["moments"])
    if not all(is_command(command, said_to_run=True) for command in needed + gated):
        return []
    gated += [c for words, c in _MOMENTS.items() if phrase(words).search(slots["moments"])]
    drafts = []
    for command in map(plain_command, needed or [""]):
        drafts += [_before(command, plain_command(moment)) for moment in gated]
        if re.search(rf"\b{_FINISH}", slots["moments"]):
            conditions = [("edited", "glob_match", "**"), *_not_run(command, "ran_since_edit")]
            turn = {"text": "Done.", "edited": "example.txt"}
            miss = turn | {"ran_since_edit": command or "pytest"}
            drafts.append(Draft("stop", conditions, [turn], [miss]))
    return drafts


def _before(command: str, moment: str) -> Draft:
    # A check goes stale with the next edit. A step such as `npm install` does not.
    ships = moment.startswith(("git commit", "git push", "gh pr"))
    conditions = [("command", "runs", runs_pattern(moment))]
    conditions += _not_run(command, "ran_since_edit" if ships else "ran")
    miss = {"command": f"{command or 'pytest'} && {moment}"}
    return Draft("bash", conditions, [{"command": moment}], [miss])


def _not_run(command: str, field: str) -> list[tuple[str, str, str]]:
    if not command:
        return [(field, "not_regex_match", _ANY_TEST_RUN)]
    spellings = [command.removesuffix(" .")]
    if re.match(r"npm (?:build|check|format|lint|typecheck)\b", command):
        spellings.append(command.replace("npm", "npm run", 1))  # as written, it could never pass
    return [(field, "not_runs", runs_pattern(spelling)) for spelling in spellings]


TEMPLATES = [
    Template(rf"(?:always )?run {_WHAT}(?: first)? (?:before|prior to) {_WHEN}", _require),
    Template(rf"before {_WHEN},? (?:you must )?(?:always )?run {_WHAT}(?: first)?", _require),
    Template(rf"{_WHAT} (?:must|should|has to|needs? to) {_PASSES} before {_WHEN}", _require),
    Template(
        rf"(?:always )?(?:make sure|ensure) (?:that )?{_WHAT} {_PASSES} before {_WHEN}", _require
    ),
    Template(rf"never {_WHEN} (?:without|before) (?:first )?run {_WHAT}(?: first)?", _require),
    Template(rf"never {_WHEN} (?:unless|until) {_WHAT} {_PASSES}", _require),
]
