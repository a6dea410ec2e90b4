"""The command line of cc-rules."""

import json
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from enum import Enum
from itertools import chain
from typing import Annotated, TypeVar

import typer

from cc_rules import __version__
from cc_rules.agents import AGENTS
from cc_rules.agents.install import install, uninstall
from cc_rules.attach import attach
from cc_rules.checkout import git_root
from cc_rules.checkup import check_up
from cc_rules.compile_report import compile_report
from cc_rules.copies import pack_supply, remove, update
from cc_rules.coverage import SKIPPED_NAME, as_text, coverage
from cc_rules.discovery import Origin, default_project_folder, personal_folder, rule_folders
from cc_rules.export import export
from cc_rules.fetch import remote_of
from cc_rules.lock import write_lock
from cc_rules.nested import discover_all
from cc_rules.new_files import save_rule
from cc_rules.overview import overview, read_hit_counts
from cc_rules.packs import PACKS, rules_of
from cc_rules.paths import working_directory
from cc_rules.problems import describe, printable, short_path
from cc_rules.proposals import proposals
from cc_rules.ruleset import origins_of, read_rule_set
from cc_rules.settings import settings_problems
from cc_rules.shapes import RuleSet
from cc_rules.shared_sets import add_set, is_url, remove_set, update_sets
from cc_rules.toggle import toggle
from cc_rules.trust import commands_in, trust

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Command = TypeVar("Command", bound=Callable[..., None])
_START, _KEEP = "Get rules", "Manage rules"
_ELSEWHERE, _PIPES = "Other agents", "Pipelines and diagnosis"

# An argument is hidden from typer's table, which would show its Python type. The docstring says it.
Paths = Annotated[list[str] | None, typer.Argument(metavar="[PATH]...", hidden=True)]
Sources = Annotated[list[str], typer.Argument(metavar="PACK|URL[@REV]...", hidden=True)]
AgentName = Annotated[str, typer.Argument(metavar="|".join(AGENTS), hidden=True)]
Personal = Annotated[
    bool, typer.Option("--personal", help="For all your projects, instead of this one.")
]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do it without asking.")]
Within = Annotated[
    str, typer.Option("--path", metavar="DIR", help="With a URL: the folder that holds its rules.")
]


class Format(str, Enum):
    json = "json"
    text = "text"


class State(str, Enum):
    on = "on"
    off = "off"


class Source(str, Enum):
    project = "project"
    personal = "personal"
    local = "local"


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"cc-rules {__version__}")
        raise typer.Exit


def _command(name: str, group: str, example: str = "") -> Callable[[Command], Command]:
    return app.command(name, rich_help_panel=group, epilog=f"Example: cc-rules {name} {example}")


@app.callback()
def options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    """Read, check, switch and make Hookify rule files."""


@_command("init", _START, "--yes")
def init(yes: Yes = False) -> None:
    """Propose packs that suit this project, and rules for its CLAUDE.md. Overwrites nothing."""
    folder, origins = default_project_folder(working_directory()), _origins()
    found = list(proposals(folder, origins, read_rule_set(origins)["rules"]))
    for what, files in found:
        print(printable(what), *(f"    {name}" for name in files), sep="\n")
    count = sum(len(files) for _, files in found)
    if not found:
        print("Nothing to add.")
    elif _agreed(f"Write these {count} rules to {short_path(folder)}?", yes):
        for name, text in (item for _, files in found for item in files.items()):
            save_rule(folder, name, text)
        print(f"Wrote {count} rules. Try them on past work: cc-match --commits 50 --summary")
    print("To draft rules for your other instructions, run /cc-enforcer-init in Claude Code.")


@_command("packs", _START)
def packs_command() -> None:
    """List the packs of ready-made rules."""
    for pack, about in PACKS.items():
        print(f"{pack}: {about}", *(f"    {name}" for name in rules_of(pack)), sep="\n")


@_command("add", _START, "git-safety secrets")
def add(sources: Sources, personal: Personal = False, path: Within = "") -> None:
    """Copy in ready-made rules, or a team's. Overwrites nothing of yours.

    PACK is one that `cc-rules packs` lists. URL is a git repository of rule
    files, and REV a branch, a tag or a commit of it.
    """
    folder = _folder(personal)
    packs = [source for source in sources if not is_url(source)]
    for name, text in {name: text for p in packs for name, text in rules_of(p).items()}.items():
        print(printable(save_rule(folder, name, text)))
    for url in filter(is_url, sources):
        _say(add_set(folder, remote_of(url, path)))


@_command("compile", _START, "CLAUDE.md --write")
def compile_command(
    files: Annotated[list[str] | None, typer.Argument(metavar="[FILE]...", hidden=True)] = None,
    write: Annotated[bool, typer.Option("--write", help="Save the rules as files.")] = False,
) -> None:
    """Show the rule that each line of CLAUDE.md or AGENTS.md would become, or why not.

    Without a FILE, it reads the instruction files that apply here.
    """
    files = files or [path for path, source, _ in _origins() if source.startswith("instructions")]
    if not files:
        raise ValueError("found no CLAUDE.md or AGENTS.md here; name the file to compile")
    for line in compile_report(files, write):
        print(printable(line))


@_command("coverage", _START, "--format text")
def coverage_command(
    drafts: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="Also count the unsaved rules and skip list in DIR."),
    ] = None,
    output: Annotated[
        Format | None,
        typer.Option("--format", metavar="json|text", help="Default: text on a terminal."),
    ] = None,
) -> None:
    """Show which directives of CLAUDE.md a rule enforces, and which are still open."""
    origins = _origins()
    rules = read_rule_set(origins + origins_of([drafts] if drafts else []))["rules"]
    folders = filter(None, (default_project_folder(working_directory()), drafts))
    rows = coverage(origins, rules, [f"{folder}/{SKIPPED_NAME}" for folder in folders], _project())
    is_text = output is Format.text or (output is None and sys.stdout.isatty())
    for line in as_text(rows) if is_text else map(json.dumps, rows):
        print(line)


@_command("list", _KEEP)
def list_command(
    hits: Annotated[
        typer.FileBinaryRead | None,
        typer.Option(metavar="FILE", help="Add the counts that `cc-log hits` prints; - is stdin."),
    ] = None,
) -> None:
    """Show the rules in force, then any files with problems."""
    counts = read_hit_counts(hits) if hits else {}
    print("\n".join(overview(_read(None), counts, working_directory())))


@_command("check", _KEEP, "--strict")
def check(
    paths: Paths = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Also exit 1 on a notice, such as a mistyped tag.")
    ] = False,
) -> None:
    """Report every problem with its file, line and fix. Exits 1 if a rule is invalid.

    PATH is a rule file or a folder. Without one, it checks the rules in force.
    To run the rules' own tests, use `cc-match --examples`.
    """
    rule_set = _read(paths)
    found = check_up(rule_set, _project())
    for problem in found.problems:
        print(describe(problem))
    typer.echo(f"{found.valid} valid, {found.invalid} invalid", err=True)
    if not (rule_set["rules"] or found.problems):
        typer.echo("A rule file must be named .claude/hookify.NAME.local.md.", err=True)
    raise typer.Exit(1 if found.invalid or (strict and not found.is_clean) else 0)


@_command("toggle", _KEEP, "no-force-push off local")
def toggle_command(
    name: Annotated[str, typer.Argument(metavar="NAME", hidden=True)],
    state: Annotated[State, typer.Argument(metavar="on|off", case_sensitive=False, hidden=True)],
    source: Annotated[
        Source | None,
        typer.Argument(metavar="[project|personal|local]", case_sensitive=False, hidden=True),
    ] = None,
) -> None:
    """Switch a rule on or off.

    This changes `enabled` in the rule's file. If two rules have that NAME, add
    `project` or `personal`. With `local` no file changes: the rule is off only
    for you, in this repository.
    """
    folder = source.value if source else None
    print(printable(toggle(name, state is State.on, folder, working_directory())))


@_command("update", _KEEP, "--personal")
def update_command(personal: Personal = False) -> None:
    """Bring the rules that `add` copied up to date. Keeps your edits."""
    folder = _folder(personal)
    packs = (update(folder, pack_supply(pack)) for pack in PACKS)
    _say(chain(*packs, update_sets(folder)), "All copied rules are up to date.")


@_command("remove", _KEEP, "secrets")
def remove_command(sources: Sources, personal: Personal = False, path: Within = "") -> None:
    """Remove the rules that `add` copied, except any that you edited."""
    folder = _folder(personal)
    packs = [remove(folder, pack_supply(pack)) for pack in sources if not is_url(pack)]
    sets = [remove_set(folder, remote_of(url, path)) for url in filter(is_url, sources)]
    _say(chain(*packs, *sets), f"No such rules are in {short_path(folder)}.")


@_command("trust", _KEEP)
def trust_command(yes: Yes = False) -> None:
    """Review the commands that the project's shell_check rules run, and allow them."""
    commands = commands_in(_origins())
    for path, command in commands:
        print(printable(short_path(path)), f"    {printable(command)}", sep="\n")
    if not commands:
        print("No rule of this project runs a command.")
    elif _agreed("Let these run, with your rights, whenever their rule is tested?", yes):
        trust(commands)
        print("Trusted. A command that changes must be trusted again.")


@_command("lock", _KEEP)
def lock() -> None:
    """Record the project's rules as reviewed. A later change then fails `check` and CI."""
    print(printable(write_lock(default_project_folder(working_directory()), _origins())))


@_command("install", _ELSEWHERE, "codex")
def install_command(agent: AgentName, personal: Personal = False) -> None:
    """Write an agent's hook settings, so that the rules hold there too. Safe to repeat."""
    _say(iter(install(agent, None if personal else _project()).splitlines()))
    if not shutil.which("cc-hook"):
        print("cc-hook is not on your PATH. Until it is, the agent's calls are refused.")


@_command("uninstall", _ELSEWHERE, "codex")
def uninstall_command(agent: AgentName, personal: Personal = False) -> None:
    """Remove cc-enforcer's hooks from an agent's settings, and leave the rest."""
    print(printable(uninstall(agent, None if personal else _project())))


@_command("export", _ELSEWHERE, ".claude/exported")
def export_command(
    folder: Annotated[str, typer.Argument(metavar="DIR", hidden=True)],
) -> None:
    """Write the project's rules as Claude Code hooks that need only bash and jq.

    DIR must be new, empty or an earlier export.
    """
    project = os.path.dirname(_folder(personal=False))
    _say(export(_read(None), folder, project))


@_command("parse", _PIPES, "| jq .rules")
def parse(paths: Paths = None) -> None:
    """Print the rules as one line of JSON, a rule set.

    PATH is a rule file or a folder. Without one, it prints the rules in force.
    """
    print(json.dumps(_read(paths), separators=(",", ":")))


@_command("attach", _PIPES, "<payload.json | cc-match --hook")
def attach_command() -> None:
    """For each hook payload on stdin, print its rule set, then the payload."""
    raise typer.Exit(attach())


@_command("folders", _PIPES)
def folders() -> None:
    """Print the folders that rules are read from here."""
    for source, folder in rule_folders(working_directory()):
        print(printable(f"{source:9} {folder}"))


@_command("settings", _PIPES)
def settings() -> None:
    """Report Claude Code settings that double or disable the rules. Exits 1 if there are any."""
    problems = settings_problems(working_directory())
    for found in problems:
        print(describe(found))
    raise typer.Exit(1 if problems else 0)


def _say(lines: Iterator[str], otherwise: str = "") -> None:
    for line in chain([next(lines, otherwise)], lines):
        print(printable(line))


def _agreed(question: str, yes: bool) -> bool:
    if yes or sys.stdin.isatty():
        return yes or typer.confirm(printable(question))
    print("Nothing was changed. To agree, run this again with --yes.")
    return False


def _folder(personal: bool) -> str:
    return personal_folder() if personal else default_project_folder(working_directory())


def _origins() -> list[Origin]:
    return discover_all(working_directory())


def _project() -> str:
    return git_root(working_directory()) or working_directory()


def _read(paths: list[str] | None) -> RuleSet:
    return read_rule_set(origins_of(paths) if paths else _origins())
