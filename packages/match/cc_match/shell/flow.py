"""Where a command's output goes, and where the script that it runs comes from."""

import re
from collections.abc import Iterator

from cc_match.shell.command import Command
from cc_match.shell.programs import FILTERS, INTERPRETERS, PRINTERS, QUIET_OPTIONS, SHELLS, WRAPPERS

_DROPS_VALUES = re.compile(
    r"s(.)(?:\[?[=:]\]?|\\?\(.*=\\?\))\s*\.[*+]\$?\1(?!.*&)"
)  # s/=.*/=hidden/
_ONLY_NAMES = re.compile(r"\^?\[\^?[^\]]*\][*+](?:\[[^\]]*\]\*)?=?|\^?\\w[*+]=?")


def is_shown(command: Command) -> bool:
    """Whether what a command reads, or prints by itself, reaches the model."""
    if _hides(command) or any(
        _takes_stdout(operator, target) for operator, target in command.redirects
    ):
        return False
    if taker := command.piped_to:
        return _passes_on(taker) and is_shown(taker)
    if command.is_captured:
        return bool(
            command.within and command.within.program in PRINTERS and is_shown(command.within)
        )
    return not command.within or is_shown(command.within)


def shows_what_it_reads(command: Command) -> bool:
    return (command.program in FILTERS or command.is_git("show", "cat-file")) and is_shown(command)


def script_sources(command: Command, commands: list[Command]) -> Iterator[Command]:
    """The commands whose output this one runs as a script."""
    arguments = command.arguments
    if command.program not in (*SHELLS, *INTERPRETERS, "eval", "source", "."):
        return
    script = "".join((arguments.values("-c", "-e") or arguments.operands)[:1])
    outermost = command
    while outermost.within and outermost.within.program in WRAPPERS:
        outermost = outermost.within
    if script.startswith(("$(", "<(", "`")):
        yield from (
            each
            for each in commands
            if each.within is outermost and each.words[:1] != command.words[:1]
        )
    elif (script in ("", "-", "/dev/stdin") or arguments.has("-s")) and not arguments.has(
        "-m", "-n"
    ):
        source = outermost.piped_from
        while source:
            yield source
            yield from (each for each in commands if each.within is source)
            source = source.piped_from if source.program in ("tee", "cat", "gunzip") else None


def _takes_stdout(operator: str, target: str) -> bool:
    is_terminal = operator.endswith("&") or target in ("/dev/stdout", "/dev/stderr", "/dev/tty")
    return ">" in operator and not operator.startswith("2") and not is_terminal


def _passes_on(command: Command) -> bool:
    return command.program in FILTERS and (command.program != "xargs" or not command.is_wrapper)


def _hides(command: Command) -> bool:
    """Whether it shows at most the names in lines of NAME=value."""
    program, arguments = command.program, command.arguments
    script = "".join((arguments.values("-e") or arguments.operands)[:1])
    if arguments.has(*QUIET_OPTIONS.get(program, ())):
        return True
    if program == "cut":
        return (arguments.values("-d", "--delimiter"), arguments.values("-f", "--fields")) == (
            ["="],
            ["1"],
        )
    if program == "awk":
        return (
            arguments.values("-F") == ["="]
            and "$1" in script
            and not re.search(r"\$[^1]", re.sub(r"length\(.*?\)", "", script))
        )
    if program == "sed":
        return bool(_DROPS_VALUES.search(script))
    if program == "jq":
        return script.strip() in ("keys", "length", "empty")
    return program in ("grep", "rg") and arguments.has("-o") and bool(_ONLY_NAMES.fullmatch(script))
