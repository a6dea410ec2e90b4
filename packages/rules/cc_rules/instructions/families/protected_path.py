"""Never edit, read, create or delete a path."""

import re

from cc_rules.instructions.grammar import Draft, Line, Slots, Template
from cc_rules.instructions.scopes import globs_in, read_scope, sample_path, without_others

_EDITS = "edit|hand-edit|update|write(?: to| in| into)?|make (?:any )?(?:changes|edits) (?:to|in)"
# verbs: the kinds of change that they forbid
_CHANGES = {
    _EDITS: "create modify",
    "modify|touch|change|alter": "create modify delete",
    "delete|remove|move|rename": "delete",
    "overwrite": "modify",
    "create": "create",
}
_MAKES_NEW = re.compile(r"\b(create|add|write|generate|make) (a )?new\b")
_REBUILT = re.compile(r"generated|build|compiled|regenerate|manually|by hand|directly")


def _change(slots: Slots, line: Line) -> list[Draft]:
    verb = slots.get("verb") or "create"
    kinds = next(k for verbs, k in _CHANGES.items() if re.fullmatch(verbs, verb)).split()
    if len(kinds) > 1 and (slots.get("existing") or _MAKES_NEW.search(line.text)):
        kinds.remove("create")
    if len(kinds) > 1 and "delete" in kinds and _REBUILT.search(line.text):
        kinds.remove("delete")  # clearing build output is no edit of it
    globs = globs_in(slots["paths"])
    samples = list(map(sample_path, globs))
    if kinds == ["delete"]:
        globs = [glob.removesuffix("/") for glob in globs]  # the folder itself too
    scope = read_scope(slots["scope"])
    if scope.globs or scope.endings:
        samples = [f"{scope.sample().rpartition('/')[0]}/{s}".lstrip("/") for s in samples]
    conditions = [("file_path", "glob_match", without_others(globs, line.others))]
    conditions += scope.conditions()
    if kinds != ["create", "modify"]:
        conditions.append(("change", "regex_match", "|".join(kinds)))
    hit = [{"path": path, "change": kinds[0]} for path in samples]
    return [Draft("file", conditions, hit, [{"path": "unrelated"}])]


def _read(slots: Slots, line: Line) -> list[Draft]:
    globs = globs_in(slots["paths"])
    pattern = without_others([glob.removesuffix("/") for glob in globs], line.others)
    hit = [{"path": sample_path(glob)} for glob in globs]
    return [Draft("read", [("file_path", "glob_match", pattern)], hit, [{"path": "unrelated"}])]


TEMPLATES = [
    Template(
        rf"never (?P<verb>{'|'.join(_CHANGES)}) <the>(?P<existing>existing |applied |old )?"
        r"(?:(?:auto-?)?generated |(?<=create )new )?<paths:places>(?: <by_hand>)?<scope:scope>",
        _change,
    ),
    Template(
        r"never (?:add|put|use) (?:new )?(?=<files> |<things> files)<paths:places><scope:scope>",
        _change,
    ),
    Template(
        r"never (?:read|open|view|access|cat|print|look (?:at|in|inside)|read from)"
        r"(?: the contents of)? <paths:places>",
        _read,
    ),
]
