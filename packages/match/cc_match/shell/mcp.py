"""What an MCP tool would read, write or run, going by its name and its input."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from cc_match.shell.touches import Touch
from cc_rules.paths import absolute
from cc_rules.tables import read_table

_WORDS = read_table("mcp")


def command_of(tool: str, given: dict[str, Any]) -> str | None:
    return next(iter(_texts(given, "command")), None) if _kind(tool) == "run" else None


def touches(tool: str, given: dict[str, Any], root: str) -> Iterator[Touch]:
    kind = _kind(tool)
    if kind in ("", "run") or given.keys() & set(_WORDS["remote"]) or given.get("dryRun") is True:
        return
    kind = "read" if given.get("command") == "view" else kind
    paths, sources, targets = (
        [absolute(name, root) for name in _texts(given, keys) if name and name.isprintable()]
        for keys in ("path", "source", "destination")
    )
    if kind == "move" and sources and targets:
        yield Touch("write", targets[0], source=sources[0], method="copy")
        yield from [Touch("delete", sources[0])] * ("copy" not in tool.lower())
    elif kind == "read" or (kind == "delete" and not re.search("lines|symbol", tool)):
        yield from (Touch(kind, path) for path in paths)
    else:
        listed = given["edits"] if isinstance(given.get("edits"), list) else []
        edits = [edit for edit in listed if isinstance(edit, dict)]
        whole = _texts(given, "whole text")
        is_whole = whole and re.search("write|create|save", tool) and given.get("mode") != "append"
        parts = [*whole, *(text for each in (given, *edits) for text in _texts(each, "new text"))]
        yield from (
            Touch("write" if is_whole else "edit", path, "\n".join(parts) if parts else None)
            for path in paths
        )


@lru_cache(maxsize=256)
def _kind(tool: str) -> str:
    name = tool.rpartition("__")[2] if tool.startswith("mcp__") else ""
    words = {word.lower() for word in re.findall(r"[A-Z]?[a-z]+", name)}
    if words & set(_WORDS["nouns of commands"]) and (words & set(_WORDS["run"]) or len(words) == 1):
        return "run"
    if not words & set(_WORDS["nouns of files"]) or words & set(_WORDS["not content"]):
        return ""
    return next(
        (kind for kind in ("move", "write", "delete", "read") if words & set(_WORDS[kind])), ""
    )


def _texts(given: dict[str, Any], keys: str) -> list[str]:
    values = (given.get(key) for key in _WORDS[keys])
    listed = (each for value in values for each in (value if isinstance(value, list) else [value]))
    return [each for each in listed if isinstance(each, str)]
