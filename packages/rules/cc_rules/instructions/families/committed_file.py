"""Never commit a file."""

from cc_rules.instructions.grammar import Draft, Line, Slots, Template
from cc_rules.instructions.scopes import globs_in, sample_path, without_others


def _ban(slots: Slots, line: Line) -> list[Draft]:
    globs = globs_in(slots["paths"])
    conditions = [("staged", "glob_match", without_others(globs, line.others))]
    hit = [{"staged": sample_path(glob)} for glob in globs]
    return [Draft("commit", conditions, hit, [{"staged": "unrelated"}])]


TEMPLATES = [
    Template(
        r"never (?:commit|check in|check(?= .* in)|stage) <paths:places>"
        r"(?: in)?(?: (?:to|into|in) <repository>)?",
        _ban,
    ),
    Template(r"never add <paths:places> to <repository>", _ban),
]
