"""What a Python file imports, and which project files those are."""

import glob
import os
from collections.abc import Iterator
from functools import cache

from cc_match.code.trees import Node
from cc_match.system.files import paths_in
from cc_match.system.per_call import per_call
from cc_rules.paths import absolute, is_inside, upwards

_SOURCE_FOLDERS = (
    "",
    "src",
    "lib",
    "*/src",
    "packages/*",
    "packages/*/src",
    "libs/*",
    "libs/*/src",
)


def imports_in(tree: Node, path: str, root: str) -> Iterator[tuple[Node, list[str], str | None]]:
    """Yield each import's node, its names as written, and its file if that is in the project."""
    for node in tree.find_all(
        any=[{"kind": "import_statement"}, {"kind": "import_from_statement"}]
    ):
        names = [(name.field("name") or name).text() for name in node.field_children("name")]
        source = node.field("module_name")
        if source is None:
            yield from ((node, _with_parents(n), _module_file(n, path, root)) for n in names)
            continue
        module = source.text()
        for name in names or ["*"]:
            member = f"{module}{'' if module.endswith('.') else '.'}{name}"
            file = _module_file(member, path, root)
            if not file or not (os.path.exists(file) or file.endswith("/__init__.py")):
                file = _module_file(module, path, root)
            yield node, [*_with_parents(module), member], file


def _with_parents(module: str) -> list[str]:
    parts = [module] if module.startswith(".") else module.split(".")
    return [".".join(parts[:count]) for count in range(len(parts), 0, -1)]


def _module_file(module: str, importer: str, root: str) -> str | None:
    dotted = module.lstrip(".")
    if level := len(module) - len(dotted):
        base = absolute("../" * level, importer)
    else:
        top = dotted.partition(".")[0]
        beside = (f for f in upwards(os.path.dirname(importer)) if is_inside(f, root))
        bases = [
            *(f for f in beside if not os.path.exists(f"{f}/__init__.py")),
            *_source_folders(root),
        ]
        base = next((f for f in bases if _is_module(f"{f}/{top}")), "")
    if not base:
        return None
    stem = absolute(dotted.replace(".", "/"), base)
    is_package = not dotted or (os.path.isdir(stem) and not os.path.exists(f"{stem}.py"))

    return f"{stem}/__init__.py" if is_package else f"{stem}.py"


def _is_module(stem: str) -> bool:
    """A folder counts only if it holds Python, so that ./redis/ of configs is not `redis`."""
    patterns = (f"{glob.escape(stem)}{end}" for end in (".py", "/*.py", "/*/*.py"))
    return any(next(glob.iglob(pattern), None) for pattern in patterns)


@per_call
@cache
def _source_folders(root: str) -> list[str]:
    return [folder for pattern in _SOURCE_FOLDERS for folder in sorted(paths_in(root, pattern))]
