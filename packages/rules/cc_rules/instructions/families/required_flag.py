"""`cargo build` must be run with `--locked`."""

from cc_rules.instructions.backticks import is_command, is_flag, plain_command, runs_pattern
from cc_rules.instructions.clauses import things_in
from cc_rules.instructions.grammar import Draft, Line, Slots, Template

_FLAGS = r"<the>(?P<flags><thing>(?: and <thing>)*)(?: (?:flags?|options?))?"


def _require(slots: Slots, line: Line) -> list[Draft]:
    commands, flags = things_in(slots["commands"]), things_in(slots["flags"])
    commands = commands or [f"git {slots['commands']}"]
    if not all(is_command(c, said_to_run=True) for c in commands) or not all(map(is_flag, flags)):
        return []
    return [_draft(plain_command(command), flag) for command in commands for flag in flags]


def _draft(command: str, flag: str) -> Draft:
    spellings = dict.fromkeys((flag, flag.replace(" ", "="), "--help|--version"))
    conditions = [("command", "runs", runs_pattern(command))]
    conditions += [("command", "not_runs", runs_pattern(f"{command} {s}")) for s in spellings]
    return Draft("bash", conditions, [{"command": command}], [{"command": f"{command} {flag}"}])


TEMPLATES = [
    Template(rf"(?:always|only) <run> <commands:things> with {_FLAGS}", _require),
    Template(rf"always (?P<commands>commit|push|pull) with {_FLAGS}", _require),
    Template(rf"<run> <commands:things> (?:only |always )?with {_FLAGS}", _require),
    Template(rf"never (?:<run> )?<commands:things> without {_FLAGS}", _require),
    Template(
        rf"always (?:pass|add|use|include) {_FLAGS} (?:to|with|for|on|when (?:you )?<run>) "
        r"<the><commands:things>(?: commands?)?",
        _require,
    ),
    Template(
        r"<commands:things> (?:(?:must|should)(?: always)? (?:be (?:run|called|used|invoked) with"
        rf"|run with|use|include|have|get)|(?:always )?(?:needs|requires)) {_FLAGS}",
        _require,
    ),
]
