"""The ways in which a package manager runs a script of package.json."""

from cc_match.shell.command import Command
from cc_match.shell.programs import BUILT_IN

_RUN = {
    "npm": ("run", "run-script", "rum", "urn"),
    "pnpm": ("run", "run-script"),
    "yarn": ("run",),
    "bun": ("run",),
}
_TEST_ALIASES = {"npm": ("t", "tst"), "pnpm": ("t", "tst")}
_NPM_SHORTCUTS = ("test", "start", "stop", "restart")


def script_spellings(command: Command) -> list[Command]:
    """Every way to write a command that runs a script. Empty for any other command."""
    manager = command.program
    if manager not in _RUN or not (operands := command.arguments.operands):
        return []
    aliases = _TEST_ALIASES.get(manager, ())
    if operands[0] in _RUN[manager]:
        if len(operands) < 2:
            return []
        script, places = operands[1], command.arguments.positions[:2]
    else:
        script = "test" if operands[0] in aliases else operands[0]
        places = command.arguments.positions[:1]
        if not _has_shortcut(manager, script):
            return []
    spellings = [[run, script] for run in _RUN[manager]]
    if _has_shortcut(manager, script) and script not in aliases:
        spellings += [[name] for name in (script, *(aliases if script == "test" else ()))]
    first, last = places[0] + 1, places[-1] + 1
    before = command.words[:first] + command.words[first + 1 : last]
    return [Command([*before, *words, *command.words[last + 1 :]]) for words in spellings]


def _has_shortcut(manager: str, script: str) -> bool:
    if manager == "npm":
        return script in _NPM_SHORTCUTS
    return script not in BUILT_IN[manager]
