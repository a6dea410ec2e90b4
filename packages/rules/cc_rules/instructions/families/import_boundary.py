"""`frontend/` must not import from `backend/`."""

import re

from cc_rules.instructions.clauses import things_in
from cc_rules.instructions.grammar import Draft, Line, Refusal, Slots, Template
from cc_rules.instructions.scopes import Scope, globs_in, read_scope

_READ_ENDINGS = "ts py pyi js jsx mjs cjs tsx mts cts"  # the languages that `imports` reads
_IMPORT = r"(?:imports?|depends? on|requires?)(?: anything| code| directly)?(?: from)?"
_WHAT = r"<what:places>(?: (?:library|code|directly))?"


def _ban(slots: Slots, line: Line) -> list[Draft]:
    scope = read_scope(re.sub(r"^ (into|from) ", " in ", slots.get("scope", "")))
    if importers := slots.get("importers"):
        scope = scope._replace(globs=globs_in(importers))
    if "directly" in line.text and not scope.globs:
        raise Refusal.qualifier("directly")  # some file must be the go-between
    return ban_imports(things_in(slots["what"]), scope, line)


def ban_imports(names: list[str], scope: Scope, line: Line) -> list[Draft]:
    if not all(re.fullmatch(r"[@~]?[\w./*:-]*\w[\w./*-]*", name) for name in names):
        return []
    if any(name.startswith("../") for name in names):
        return []
    if not {*scope.endings.split()} <= {*_READ_ENDINGS.split()}:
        raise Refusal("imports are read only in Python, JavaScript and TypeScript")
    folders = [name for name in names if name.endswith(("/", "/*", "/**"))]
    # A bare name is a package, so it is anchored: `requests` is not src/requests/.
    globs = [name if name in folders or "/" in name else f"/{name}" for name in names]
    # A folder by its name in an import, for when the file imported is yet to be written.
    inner = [folder.rstrip("/*").removeprefix("src/") for folder in folders]
    globs += [
        g for name in inner for g in (f"/{name.replace('/', '.')}", f"@/{name}") if "*" not in g
    ]
    globs += [f"!/{o}" for o in line.others if o.startswith(tuple(f"{n}/" for n in names))]
    scope = scope._replace(exceptions=scope.exceptions + ([] if scope.globs else folders))
    conditions = [*scope.conditions(), ("imports", "glob_match", ", ".join(globs))]
    path, module = scope.sample(_READ_ENDINGS), re.sub(r"/\**$|\*", "/example", names[0])
    in_python = path.endswith((".py", ".pyi"))
    hit = {"path": path, "text": f"import {module}" if in_python else f'import "{module}"'}
    if in_python and not module.replace(".", "").isidentifier():
        hit = {"path": path, "imports": module}
    return [Draft("file", conditions, [hit], [{"path": path, "text": "import unrelated"}])]


TEMPLATES = [
    Template(rf"never {_IMPORT} {_WHAT}(?P<scope> (?:into|from) .+|<scope>)", _ban),
    Template(r"never (?:use|add) (?:direct )?<what:things> imports?<scope:scope>", _ban),
    Template(
        r"<importers:places>(?: code)? (?:(?:must|should|shall|may|can|does|do) (?:not|never)|never"
        rf"|can(?:no|')t|mustn't|shouldn't|is not allowed to) (?:directly )?{_IMPORT} {_WHAT}",
        _ban,
    ),
    Template(
        rf"(?=nothing )<importers:places> (?:(?:may|should|can) )?{_IMPORT} {_WHAT}",
        _ban,
    ),
]
