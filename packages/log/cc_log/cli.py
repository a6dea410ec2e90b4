"""The command line of cc-log."""

import sys
from collections.abc import Iterable
from datetime import datetime
from enum import Enum
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from cc_log.allow import allow, log_to_allow_in
from cc_log.append import append
from cc_log.audit import as_text, audit
from cc_log.boundary import printable
from cc_log.chain import breaks
from cc_log.json_lines import dumps
from cc_log.period import start_of
from cc_log.query import Selection, describe_session, hit_counts, records
from cc_log.rule_names import enabled_in, names_at
from cc_log.secrets import redacted
from cc_log.stats import as_table, stats

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


class Format(str, Enum):
    json = "json"
    text = "text"


def _show_version(context: typer.Context, wanted: bool) -> None:
    if wanted:
        print(context.info_name, version("cc-enforcer"))
        raise typer.Exit


Version = Annotated[
    bool, typer.Option("--version", callback=_show_version, help="Print the version.")
]
Session = Annotated[str | None, typer.Option(metavar="ID", help="Only this session.")]
Project = Annotated[
    str | None, typer.Option(metavar="DIR", help="Only sessions started in this folder.")
]
Output = Annotated[
    Format | None, typer.Option("--format", help="Default: text on a terminal, else json.")
]
Since = Annotated[
    str | None, typer.Option(metavar="PERIOD", help='Only since, say, "last week" or 2026-01-01.')
]


@app.callback()
def options(version: Version = False) -> None:
    """Store and read the logs of agents' sessions."""


@app.command(
    "append",
    rich_help_panel="For pipelines",
    epilog="Example: cc-log append --reply <verdicts.jsonl",
)
def append_command(
    reply: Annotated[bool, typer.Option("--reply", help="Print only each reply.")] = False,
) -> None:
    """Store each verdict on stdin, and pass it on."""
    raise typer.Exit(append(reply_only=reply))


@app.command("read", rich_help_panel="For pipelines", epilog="Example: cc-log read --hits --redact")
def read(
    session: Session = None,
    project: Project = None,
    since: Since = None,
    hits: Annotated[bool, typer.Option("--hits", help="Only records with a hit.")] = False,
    redact: Annotated[
        bool, typer.Option("--redact", help="Mask what looks like a secret.")
    ] = False,
) -> None:
    """Print stored records, oldest session first."""
    found = records(_select(session, project, since), hits_only=hits)
    sys.stdout.buffer.writelines(
        dumps(redacted(r)) + b"\n" if redact else line for r, line in found
    )
    sys.stdout.buffer.flush()


@app.command("hits", rich_help_panel="For pipelines", epilog="Example: cc-log hits --since 30d")
def hits_command(session: Session = None, project: Project = None, since: Since = None) -> None:
    """Count the events that each rule hit."""
    found = records(_select(session, project, since), hits_only=True)
    _print(hit_counts(record for record, _ in found))


@app.command(
    "audit", rich_help_panel="For people", epilog='Example: cc-log audit --since "last week"'
)
def audit_command(
    session: Session = None,
    project: Project = None,
    since: Since = None,
    limit: Annotated[int, typer.Option(min=0, help="How many hits to list.")] = 20,
    output: Output = None,
) -> None:
    """Show totals, then the latest hits."""
    found = records(_select(session, project, since), hits_only=True, and_exceptions=True)
    report = audit((record for record, _ in found), limit)
    if output is Format.text or (output is None and sys.stdout.isatty()):
        print("\n".join(as_text(report)))
    else:
        _print([report])


@app.command("allow", rich_help_panel="For people", epilog="Example: cc-log allow no-force-push 1h")
def allow_command(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME [PERIOD]]", help="A rule, and how long it may rest."),
    ] = None,
    session: Annotated[
        str | None, typer.Option(metavar="ID", help="Default: this project's latest session.")
    ] = None,
) -> None:
    """Let the call that was just stopped run once, or let a rule rest in a session."""
    log = log_to_allow_in(session)
    print(printable(allow(log, words or [], names_at)))
    if not session:
        print(f"In session {Path(log).stem}.")


@app.command("stats", rich_help_panel="For people", epilog="Example: cc-log stats --project .")
def stats_command(
    session: Session = None,
    project: Project = None,
    since: Since = None,
    rules: Annotated[
        typer.FileBinaryRead | None,
        typer.Option(
            metavar="FILE", help="From `cc-rules parse`, to list idle rules; - for stdin."
        ),
    ] = None,
    output: Output = None,
) -> None:
    """Say what became of each rule's hits, noisiest rule first."""
    found = (record for record, _ in records(_select(session, project, since)))
    rows = stats(found, enabled_in(rules.read()) if rules else ())
    if output is Format.text or (output is None and sys.stdout.isatty()):
        print("\n".join(as_table(rows)))
    else:
        _print(rows)


@app.command(
    "sessions", rich_help_panel="For people", epilog="Example: cc-log sessions --project ."
)
def sessions(project: Project = None, since: Since = None) -> None:
    """List the stored sessions."""
    _print(map(describe_session, _select(None, project, since).logs()))


@app.command("verify", rich_help_panel="For people", epilog="Example: cc-log verify --project .")
def verify(
    files: Annotated[
        list[str] | None, typer.Argument(metavar="FILE", help="Default: the stored logs.")
    ] = None,
    session: Session = None,
    project: Project = None,
    since: Since = None,
) -> None:
    """Name the first line of each log that was changed, removed or inserted. Exits 1 if any."""
    logs = files or _select(session, project, since).logs()
    if session and not logs:
        raise ValueError(f'session "{session}" has no log; `cc-log sessions` lists those stored')
    broken = set()
    for log in logs:
        with open(sys.stdin.fileno() if log == "-" else log, "rb") as file:
            for number, cause in breaks(file):
                print(printable(f"{log}:{number}: {cause}"), flush=True)
                broken.add(log)
    typer.echo(f"{len(logs) - len(broken)} intact, {len(broken)} broken", err=True)
    raise typer.Exit(1 if broken else 0)


def _select(session: str | None, project: str | None, since: str | None) -> Selection:
    return Selection(
        session, project, start_of(since, datetime.now().astimezone()) if since else None
    )


def _print(values: Iterable[object]) -> None:
    for value in values:
        print(dumps(value).decode(), flush=True)
