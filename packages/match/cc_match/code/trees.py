"""Parse source code with ast-grep, in the language that its file name says."""

import os
from functools import lru_cache
from typing import Any

from cc_match.system.deadlines import apart, is_long
from cc_match.system.limits import CODE_CHARACTERS, CheckFailed, StandsDown
from cc_match.system.per_call import per_call

Node = Any  # ast-grep's, which some platforms lack

# ast-grep panics on a language that it lacks, so only these are ever named to it.
_EXTENSIONS = {
    "python": "py pyi",
    "javascript": "js jsx mjs cjs",
    "typescript": "ts mts cts",
    "tsx": "tsx",
    "bash": "sh bash",
    "c": "c h",
    "cpp": "cc cpp cxx hh hpp",
    "csharp": "cs",
    "css": "css",
    "dart": "dart",
    "elixir": "ex exs",
    "go": "go",
    "haskell": "hs",
    "hcl": "hcl tf",
    "html": "html htm",
    "java": "java",
    "json": "json",
    "kotlin": "kt kts",
    "lua": "lua",
    "nix": "nix",
    "php": "php",
    "ruby": "rb",
    "rust": "rs",
    "scala": "scala",
    "solidity": "sol",
    "swift": "swift",
    "yaml": "yaml yml",
}
LANGUAGES = {f".{end}": language for language, ends in _EXTENSIONS.items() for end in ends.split()}


def language_of(path: str) -> str | None:
    return LANGUAGES.get(os.path.splitext(path)[1].lower())


@per_call
@lru_cache(maxsize=2)  # a file before and after its edit, for every rule
def parse_code(text: str, language: str) -> Node:
    if len(text) > CODE_CHARACTERS:
        raise CheckFailed(
            f"the file is longer than the {CODE_CHARACTERS:,} characters that are parsed"
        )
    try:
        from ast_grep_py import SgRoot
    except ImportError:
        raise StandsDown(
            "ast-grep-py", "ast-grep-py is not installed", "use a Python that it has a wheel for"
        ) from None
    source = text.encode(errors="replace").decode()
    if is_long(source):  # a tree cannot leave the child, so this only shows that parsing ends
        apart("parsing the file", lambda: bool(SgRoot(source, language)))
    return SgRoot(source, language).root()
