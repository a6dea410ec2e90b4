"""What a command runs in its turn: `sudo rm`, `sh -c '…'`, `uv run pytest`, `find -exec`."""

from cc_match.shell.command import Command, Word, is_assignment
from cc_match.shell.programs import RUNNERS, SHELLS, WRAPPERS

Inner = list[str] | str  # a command's words, or the text of a script

_MAY_RUN = {"python", *SHELLS, *(runner.split()[0] for runner in RUNNERS)}
_FIND_ACTIONS = ("-exec", "-execdir", "-ok", "-okdir")
_FIND_HARMLESS = (*_FIND_ACTIONS, "-name", "-type", "-delete", "-print", "-depth")


def inner_commands(command: Command) -> list[Inner]:
    program = command.program
    if program in WRAPPERS:
        return _wrapped(command)
    if program in SHELLS or program == "su":
        return _shell_script(command)
    if program in ("eval", "watch"):
        return [" ".join(_from_operand(command, 0))]
    if program == "trap":
        return list(command.arguments.operands[:1])
    if program in ("xargs", "parallel"):
        return [_with_input(command)]
    if program == "find":
        return _find_actions(command)
    if command.is_git("submodule") and command.arguments.operands[1:2] == ["foreach"]:
        return [" ".join(_from_operand(command, 2))]
    return []


def run_by_runner(command: Command) -> list[Inner]:
    if command.program not in _MAY_RUN:
        return []
    operands = command.arguments.operands
    if command.program in SHELLS and operands and operands[0].endswith(".sh"):
        return [] if command.arguments.has("-n", "-c") else [_from_operand(command, 0)]
    names = [" ".join([command.program, *operands[:count]]) for count in range(3)]
    count = next((count for count, name in enumerate(names) if name in RUNNERS), None)
    if count is None and command.program != "python":
        return []
    positions = command.arguments.positions[count or 0 :]
    for name, value, index in command.arguments.options:
        if value and (not positions or index < positions[0]):
            if name in ("-m", "--module"):
                return [[value, *command.words[index + 2 :]]]
            if name in ("-c", "--call") and count is not None:
                return [value]
    words = _skip_assignments(_from_operand(command, count)) if count is not None else []
    if command.program in ("mise", "aws-vault") and "--" in command.words:
        words = command.words[command.words.index("--") + 1 :]
    if words and "@" in words[0][1:]:
        words[0] = words[0].rpartition("@")[0]  # prisma@latest
    return [words] if words else []


def found_files(command: Command) -> list[str]:
    """Globs for what a `find` selects, if its tests are simple enough to tell."""
    words = command.words[1:]
    action = next((i for i, word in enumerate(words) if word in _FIND_ACTIONS), len(words))
    first = next((i for i, word in enumerate(words) if word.startswith(("-", "(", "!"))), action)
    tests = [word for word in words[first:action] if word.startswith(("-", "!"))]
    if any(test not in _FIND_HARMLESS for test in tests) or tests.count("-name") > 1:
        return []
    starts = words[:first] or ["."]
    if "-name" not in words[first : action - 1]:
        return list(starts)
    name = words[words.index("-name") + 1]
    return [Word.of(f"{start}/**/{name}", is_glob=True) for start in starts]


def _wrapped(command: Command) -> list[Inner]:
    arguments = command.arguments
    words = _from_operand(command, WRAPPERS[command.program])
    own = len(command.words) - 1 - len(words)
    options = {name: value for name, value, index in arguments.options if index < own}
    if command.program in ("command", "sudo") and options.keys() & {"-v", "-V", "-l"}:
        return []  # it only looks the program up
    if command.program == "env" and (script := options.get("-S")):
        return [" ".join([script, *words])]
    return [_skip_assignments(words)]


def _shell_script(command: Command) -> list[Inner]:
    arguments = command.arguments
    if command.program == "su":
        return list(arguments.values("-c", "--command"))
    first = arguments.positions[0] if arguments.positions else len(command.words)
    options = {name for name, _, index in arguments.options if index < first}
    if "-c" in options or "-Command" in command.words:
        pipefail = "set -o pipefail; " if "pipefail" in arguments.values("-o") else ""
        errexit = "set -e; " if "-e" in options else ""
        return [pipefail + errexit + script for script in arguments.operands[:1]]
    reads_stdin = "-s" in options or arguments.operands in ([], ["-"])
    return [command.stdin] if command.stdin and reads_stdin and "-n" not in options else []


def _with_input(command: Command) -> list[str]:
    words, items = _from_operand(command, 0), (command.stdin or "").split()
    if source := command.piped_from:
        items = found_files(source) if source.program == "find" else items
        items = source.arguments.operands if source.program == "ls" else items
    marker = next(iter(command.arguments.values("-I")), "{}")
    return _fill(words, marker, items) if marker in words else words and [*words, *items]


def _find_actions(command: Command) -> list[Inner]:
    actions: list[Inner] = []
    words = iter(command.words)
    for word in words:
        if word in _FIND_ACTIONS:
            action = []
            while (word := next(words, ";")) not in (";", "+"):
                action.append(word)
            actions.append(_fill(action, "{}", found_files(command)))
    return actions


def _fill(words: list[str], marker: str, items: list[str]) -> list[str]:
    items = items or [Word.of(marker, known=False)]
    return [item for word in words for item in (items if word == marker else [word])]


def _from_operand(command: Command, count: int) -> list[str]:
    positions = command.arguments.positions
    return command.words[1 + positions[count] :] if count < len(positions) else []


def _skip_assignments(words: list[str]) -> list[str]:
    start = next((i for i, w in enumerate(words) if not is_assignment(w) and w != "-"), len(words))
    return words[start:]
