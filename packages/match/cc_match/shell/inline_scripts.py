"""Plain writes in a script that is given on the command line: `python -c`, `node -e`, a heredoc."""

import re
from collections.abc import Iterator

from cc_match.shell.command import Command
from cc_match.shell.touches import Touch, each

_STRING = r"""(?s:'{3}.*?'{3}|"{3}.*?"{3}|`[^`]*`)|"""
_STRING += r"""'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|(?<!\S)(?:#|//)[^\n]*"""
_PATH = r"(?:(?:pathlib\.)?Path\()?(?P<path>\0\d+\0|\b\w+)"
# These read the script with each string replaced by its number between NULs.
_CALLS = {
    rf"(?<![\w.])open\({_PATH}\)?, ?(?:mode=)?(?P<mode>\0\d+\0)": "write",
    rf"{_PATH}\)?\.write_(?:text|bytes)\(": "write",
    rf"{_PATH}\)?\.unlink\(": "delete",
    rf"\b(?:os\.remove|os\.unlink|shutil\.rmtree|unlinkSync|rmSync)\({_PATH}\)?[,)]": "delete",
    rf"\b(?:writeFile(?:Sync)?|writeTextFile(?:Sync)?|Bun\.write)\({_PATH},": "write",
    rf"\bappendFile(?:Sync)?\({_PATH},": "append",
}


def scripts(command: Command) -> Iterator[Touch]:
    given = command.arguments.values("-c", "-e", "--eval", "-p")
    reads_stdin = command.arguments.operands[:1] in ([], ["-"]) and not command.arguments.has("-m")
    text = "".join(given[:1]) or (command.stdin or "") * reads_stdin
    if not text or "chdir" in text:
        return
    strings: list[str] = []

    def numbered(string: re.Match[str]) -> str:
        strings.append(string[0][1:-1])
        return f"\0{len(strings) - 1}\0"

    code = re.sub(_STRING, numbered, text.replace("\0", ""))
    for shape, verb in _CALLS.items():
        for call in re.finditer(shape, code):
            mode = strings[int(call["mode"].strip("\0"))] if "mode" in call.groupdict() else "w"
            is_joined = re.search(
                r"[/+\w.,]\s*$", code[max(call.start() - 3, 0) : call.start()].split("\n")[-1]
            )
            number = _literal(call["path"], code[: call.start()])
            if (
                number is not None
                and set(mode) & set("wax+")
                and not (is_joined and call.start() == call.start("path"))
            ):
                yield from each("append" if "a" in mode else verb, [strings[number]], command)


def _literal(path: str, before: str) -> int | None:
    """The string itself, or the one that a variable was last plainly set to."""
    if not path.startswith("\0"):
        values = re.findall(rf"(?<![\w.]){path} ?=(?!=) ?([^;\n]*)|\bfor\b[^\n]*\b{path}\b", before)
        plain = (
            re.fullmatch(r"(?:(?:pathlib\.)?Path\()?(\0\d+\0)\)?\s*", values[-1])
            if values
            else None
        )
        path = plain[1] if plain else ""
    return int(path.strip("\0")) if path else None
