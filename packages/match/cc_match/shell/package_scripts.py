"""The ways in which a package manager runs a script of package.json."""

from cc_match.shell.command import Command

_RUN = {
    "npm": ("run", "run-script", "rum", "urn"),
    "pnpm": ("run", "run-script"),
    "yarn": ("run",),
    "bun": ("run",),
}
_TEST_ALIASES = {"npm": ("t", "tst"), "pnpm": ("t", "tst")}
_NPM_SHORTCUTS = ("test", "start", "stop", "restart")

# The other managers take any word for a script, except their own subcommands.
# `yarn check` is left out: only Yarn 1 has it, and many projects have such a script.
_COMMON = "add audit create exec help info init install link outdated publish remove run unlink why"
_BUILT_IN = {
    "pnpm": f"{_COMMON} access adduser approve-builds bin bugs c cache cat-file cat-index ci "
    "completion config dedupe deploy deprecate dist-tag dlx docs doctor env fetch find-hash get i "
    "ignored-builds import install-test it la licenses list ll ln login logout ls m multi owner "
    "pack patch patch-commit patch-remove ping pkg prefix profile prune rb rebuild recursive repo "
    "rm root run-script search self-update server set setup show store team token un uninstall "
    "unpublish up update upgrade v version view whoami",
    "yarn": f"{_COMMON} autoclean bin cache config constraints dedupe dlx explain "
    "generate-lock-entry global import licenses list login logout node npm owner pack patch "
    "patch-commit plugin policies rebuild search set stage tag team unplug up upgrade "
    "upgrade-interactive version versions workspace workspaces",
    "bun": f"{_COMMON} a build c ci completions i patch patch-commit pm repl rm test uninstall "
    "update upgrade x",
}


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
    return script not in _BUILT_IN[manager].split()
