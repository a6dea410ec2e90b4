"""What a command runs in its turn: `sudo rm`, `sh -c '…'`, `uv run pytest`, `find -exec`."""

from collections.abc import Callable

from cc_match.shell.command import Command, Word, is_assignment
from cc_match.shell.listings import FIND_ACTIONS, listing_of
from cc_match.shell.programs import (
    BUILT_IN,
    REMOTES,
    RUNNERS,
    RUNS_PACKAGES,
    SHELLS,
    WINDOWS_SHELLS,
    WRAPPERS,
)
from cc_rules.tables import Table

Inner = list[str] | str  # a command's words, or the text of a script

_MAY_RUN = {"python", *SHELLS, *RUNS_PACKAGES, *(runner.split()[0] for runner in RUNNERS)}
_MAY_LEAVE = {remote.split()[0] for remote in REMOTES}
_BASH_BUILT_INS = ("test", "set", "export", "cd", "source", "eval", "watch", "env")  # as scripts


def inner_commands(command: Command) -> list[Inner]:
    find = _INNER.get(command.program)
    return find(command) if find else []


def run_by_runner(command: Command) -> list[Inner]:
    if command.program not in _MAY_RUN:
        return []
    arguments, operands = command.arguments, command.arguments.operands
    if command.program in SHELLS and operands and operands[0].endswith(".sh"):
        return [] if arguments.has("-n", "-c") else [_from_operand(command, 0)]
    count, words = _command_in(command, RUNNERS)
    if isinstance(words, str):
        return [words]
    if count is None and command.program in RUNS_PACKAGES and operands:
        named = operands[0] == "run"  # either a script, or a program that is installed
        words = (
            _from_operand(command, named)
            if named or operands[0] not in BUILT_IN[command.program]
            else []
        )
        return [words] if words[1:] and words[0] not in _BASH_BUILT_INS else []
    if count is None and command.program != "python":
        return []
    positions = arguments.positions[count or 0 :]
    for name, value, index in arguments.options:
        if value and (not positions or index < positions[0]) and command.program != "nix":
            if name in ("-m", "--module"):
                return [[value, *command.words[index + 2 :]]]
            if name in ("-c", "--call") and command.program in ("npx", "npm", "mise"):
                return [value]
    words = _skip_assignments(words)
    if words and "@" in words[0][1:]:
        words[0] = words[0].rpartition("@")[0]  # prisma@latest
    return [["yarn", *words] if operands[:1] == ["workspace"] else words] if words else []


def run_elsewhere(command: Command) -> list[Inner]:
    if command.program not in _MAY_LEAVE:
        return []
    count, words = _command_in(command, REMOTES)
    if command.program == "ssh" and count is not None:  # which hands its words to a shell
        return [" ".join(words) or command.stdin or ""]
    return [words]


def _command_in(command: Command, table: Table) -> tuple[int | None, Inner]:
    """How many operands name the runner, and the command that it is given."""
    operands, words = command.arguments.operands, command.words
    names = [" ".join([command.program, *operands[:count]]) for count in range(4)]
    count = next(
        (count for count in (3, 2, 1, 0) if names[count] in table and count <= len(operands)), None
    )
    if count is None:
        return None, []
    if (forms := table[names[count]])[0].isdecimal():
        return count, _from_operand(command, count + int(forms[0]))
    values = command.arguments.values(*forms)
    if values and command.program != "nix":
        return count, values[0]
    start = next((index for index, word in enumerate(words) if word in forms), len(words))
    return count, words[start + 1 :]


def _wrapped(command: Command) -> list[Inner]:
    arguments = command.arguments
    words = _from_operand(command, WRAPPERS[command.program])
    own = len(command.words) - 1 - len(words)
    options = {name: value for name, value, index in arguments.options if index < own}
    if command.program in ("command", "sudo") and options.keys() & {"-v", "-V", "-l"}:
        return []  # it only looks the program up
    if command.program == "env" and (script := options.get("-S")):
        return [" ".join([script, *words])]
    return [_skip_assignments(words[words[:1] == ["proxy"] :])]  # `rtk proxy`


def _shell_script(command: Command) -> list[Inner]:
    arguments = command.arguments
    if command.program == "su":
        return list(arguments.values("-c", "--command"))
    first = arguments.positions[0] if arguments.positions else len(command.words)
    options = {name for name, _, index in arguments.options if index < first}
    if "-c" in options:
        pipefail = "set -o pipefail; " if "pipefail" in arguments.values("-o") else ""
        errexit = "set -e; " if "-e" in options else ""
        return [pipefail + errexit + script for script in arguments.operands[:1]]
    reads_stdin = "-s" in options or arguments.operands in ([], ["-"])
    return [command.stdin] if command.stdin and reads_stdin and "-n" not in options else []


def _windows_script(command: Command) -> list[Inner]:
    """cmd's commands on files are PowerShell's aliases, so its line is read as PowerShell too."""
    for index, word in enumerate(command.words):
        if word.lower() in ("-c", "-command", "/c", "//c"):
            return [" ".join(command.words[index + 1 :])]
    return [command.stdin or ""] if command.arguments.operands in ([], ["-"]) else []


def _with_input(command: Command) -> list[str]:
    words, items = _from_operand(command, 0), (command.stdin or "").split()
    if source := command.piped_from:
        items = [listing] if (listing := listing_of(source)) else items
        items = source.arguments.operands if source.program == "ls" else items
    marker = next(iter(command.arguments.values("-I")), "{}")
    return _fill(words, marker, items) if marker in words else words and [*words, *items]


def _find_actions(command: Command) -> list[Inner]:
    actions: list[Inner] = []
    words = iter(command.words)
    for word in words:
        if word in FIND_ACTIONS:
            action = []
            while (word := next(words, ";")) not in (";", "+"):
                action.append(word)
            actions.append(_fill(action, "{}", list(filter(None, [listing_of(command)]))))
    return actions


def _in_submodules(command: Command) -> list[Inner]:
    is_loop = command.arguments.operands[:2] == ["submodule", "foreach"]
    return [" ".join(_from_operand(command, 2))] if is_loop else []


def _fill(words: list[str], marker: str, items: list[str]) -> list[str]:
    items = items or [Word.of(marker, known=False)]
    return [item for word in words for item in (items if word == marker else [word])]


def _from_operand(command: Command, count: int) -> list[str]:
    positions = command.arguments.positions
    return command.words[1 + positions[count] :] if count < len(positions) else []


def _skip_assignments(words: list[str]) -> list[str]:
    start = next((i for i, w in enumerate(words) if not is_assignment(w) and w != "-"), len(words))
    return words[start:]


_INNER: dict[str, Callable[[Command], list[Inner]]] = {
    **dict.fromkeys((*SHELLS, "su"), _shell_script),
    **dict.fromkeys(WINDOWS_SHELLS, _windows_script),
    **dict.fromkeys(WRAPPERS, _wrapped),
    **dict.fromkeys(("eval", "watch"), lambda command: [" ".join(_from_operand(command, 0))]),
    **dict.fromkeys(("xargs", "parallel"), lambda command: [_with_input(command)]),
    "trap": lambda command: list(command.arguments.operands[:1]),
    "find": _find_actions,
    "git": _in_submodules,
}
RUN_OTHERS = {*_INNER, *_MAY_RUN, *_MAY_LEAVE}
