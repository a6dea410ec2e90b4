"""`frontend/` must not import from `backend/`."""

import re

from cc_rules.instructions.clauses import things_in
from cc_rules.instructions.grammar import Draft, Line, Refusal, Slots, Template
from cc_rules.instructions.lexicon import KEYWORDS, LANGUAGES
from cc_rules.instructions.scopes import Scope, globs_in, read_scope
from cc_rules.instructions.tokens import is_library

_READ_ENDINGS = "ts py pyi js jsx mjs cjs tsx mts cts"  # the languages that `imports` reads
_IMPORT = r"(?:imports?|depends? on|requires?)(?: anything| code| directly)?(?: from)?"
_WHAT = r"<what:places>(?: (?:library|code|directly))?"


def _ban(slots: Slots, line: Line) -> list[Draft]:
    names, where = things_in(slots["what"]), slots.get("scope", "")
    if where.startswith(" from "):
        # "`a` from `b`" is a name in a module, unless `a` is a module and `b` a folder.
        modules = all("/" in name or is_library(name) for name in names)
        if not modules or not all(place.endswith(("/", "*")) for place in things_in(where)):
            raise Refusal("a ban can cover a whole module, but not one name in it")
    for name in names:
        if name in KEYWORDS or re.fullmatch(r"(?:\w+\.)*[a-z]*[A-Z]\w*", name):
            raise Refusal(f"`{name}` is not plainly a module")
    scope = read_scope(re.sub(r"^ (into|from) ", " in ", where))
    if importers := slots.get("importers"):
        scope = scope._replace(globs=globs_in(importers))
    if "directly" in line.text and not scope.globs:
        raise Refusal.qualifier("directly")  # some file must be the go-between
    return ban_imports(names, scope, line)


def ban_imports(names: list[str], scope: Scope, line: Line) -> list[Draft]:
    if not all(re.fullmatch(r"[@~]?[\w./*:-]*\w[\w./*-]*", name) for name in names):
        return []
    if any(name.startswith("../") for name in names):
        return []
    if not {*scope.endings.split()} <= {*_READ_ENDINGS.split()} or _is_foreign(names, scope, line):
        raise Refusal("imports can be checked in Python, JavaScript and TypeScript only")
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


def _is_foreign(names: list[str], scope: Scope, line: Line) -> bool:
    """Whether the names, the files or the heading belong to a language whose imports go unread."""
    languages = [LANGUAGES[word] for word in line.setting.split() if word in LANGUAGES]
    endings = " ".join(languages).split()
    endings += [found[1] for glob in scope.globs if (found := re.search(r"\*\.(\w+)$", glob))]
    module = r"\w+\.(?:com|org|io|in)/|.*::|(?:java|javax|android)\.|(?:io|net|encoding)/\w"
    unread = bool(endings) and {*endings}.isdisjoint(_READ_ENDINGS.split())
    return unread or any(re.match(module, name) for name in names)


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
